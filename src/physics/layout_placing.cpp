// From colliders to parts.

#include "layout.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/world.hpp>
#include <weft/physics/character.hpp>

namespace weft::detail::physics {
namespace {

const char* fault_of_material(const Collider& collider) {
    const auto sound = [](float value) { return value >= 0 && value <= max_coordinate; };
    if (!sound(collider.density)) return "its collider's density is negative, NaN or above 1e9";
    if (!sound(collider.friction)) return "its collider's friction is negative, NaN or above 1e9";
    if (!sound(collider.restitution)) return "its collider's restitution is negative, NaN or above 1e9";
    return nullptr;
}

void copy_settings(const Collider& collider, const Pose& pose, Part& part) {
    part.layer = collider.layer;
    part.mask = collider.mask;
    part.density = collider.density;
    part.friction = collider.friction;
    part.restitution = collider.restitution;
    part.up = {pose.turn.y, -pose.turn.x};
    part.trigger = collider.trigger;
    part.one_way = collider.one_way;
    part.events = collider.events;
}

} // namespace

void Layout::place(const World& world, Faults& faults, Team& team, bool first_time) {
    team.each(rows_.size(), [&](std::size_t index) { place_plain_rows(rows_[index]); });
    places_.forget();
    for (Rows& rows : rows_) {
        for (std::size_t row = 0; rows.unfinished && row < rows.entities.size(); ++row) {
            const Entity entity = rows.entities[row];
            const auto [first, count] = extents_[entity.index()];
            const bool plain = !rows.children && rows.compounds == nullptr && rows.grids == nullptr;
            if (count == 0 || (plain && parts_[first].owner)) continue;
            std::string fault = place_row(world, rows, row, first_time);
            if (fault.empty()) {
                rows.has_triggers |= std::ranges::any_of(std::span(parts_).subspan(first, count), &Part::trigger);
                continue;
            }
            faults.report(entity, std::move(fault));
            if (first_time) left_out_.push_back(entity);
        }
    }
}

/// Places the commonest kind: a root with one simple shape. Any other is left with no owner.
void Layout::place_plain_rows(Rows& rows) {
    rows.unfinished = rows.children || rows.compounds != nullptr || rows.grids != nullptr;
    if (rows.unfinished) return;
    const std::span<const Entity> entities = rows.entities;
    const Collider* colliders = rows.colliders;
    const Transform* transforms = rows.transforms;
    const Extent* extents = extents_.data();
    Part* parts = parts_.data();
    Bounds* bounds = bounds_.data();
    const bool characters = rows.characters;
    bool has_triggers = false;
    float thinnest = rows.thinnest;
    for (std::size_t row = 0; row < entities.size(); ++row) {
        const auto [index, count] = extents[entities[row].index()];
        if (count == 0) continue;
        const Collider& collider = colliders[row];
        const Transform& transform = transforms[row];
        Part& part = parts[index];
        bool placed = fault_of_place(transform) == nullptr && fault_of_material(collider) == nullptr;
        const Pose pose{transform.position, placed ? turn_of(transform.rotation) : Vec2{}};
        placed =
            placed &&
            (make_plain_form(collider.shape, pose, part.form) ||
             (!needs_outline(collider.shape) && make_form(collider.shape, pose, nullptr, nullptr, part.form).empty()));
        if (!placed) {
            part.owner = {};
            rows.unfinished = true;
            continue;
        }
        bounds[index] = bounds_of(part.form);
        thinnest = math::min(thinnest, math::min(part.form.half.x, part.form.half.y) + part.form.radius);
        part.entity = part.owner = entities[row];
        part.number = 0;
        part.of_character = characters;
        copy_settings(collider, pose, part);
        has_triggers |= collider.trigger;
    }
    rows.has_triggers = has_triggers;
    rows.thinnest = thinnest;
}

std::string Layout::place_row(const World& world, const Rows& rows, std::size_t row, bool first_time) {
    const Entity entity = rows.entities[row];
    const auto [first, count] = extents_[entity.index()];
    const Place place = rows.children ? places_.of(world, entity) : Place{rows.transforms[row]};
    for (Part& part : std::span(parts_).subspan(first, count)) {
        part.entity = entity;
        part.owner = place.owner ? place.owner : entity;
        part.of_character = world.has<Character>(part.owner);
    }
    if (count > Compound::max_parts) return "it has more than 65,535 colliders";
    if (const char* fault = fault_of_place(place.transform)) return fault;

    const Pose pose{place.transform.position, turn_of(place.transform.rotation)};
    for (std::uint32_t number = 0; number < count; ++number) {
        const Collider& collider = rows.part(row, number);
        Part& part = parts_[first + number];
        Outline* outline = nullptr;
        if (needs_outline(collider.shape)) {
            if (first_time && outlines_used_ == outlines_.size()) outlines_.emplace_back();
            outline = first_time ? &outlines_[outlines_used_++] : const_cast<Outline*>(part.form.outline);
        }
        const char* material_fault = fault_of_material(collider);
        std::string fault = material_fault != nullptr
                                ? material_fault
                                : make_form(collider.shape, pose, rows.grids != nullptr ? &rows.grids[row] : nullptr,
                                            outline, part.form);
        if (!fault.empty()) return count > 1 ? concat(fault, " (part ", number, ")") : fault;
        part.number = static_cast<std::uint16_t>(number);
        copy_settings(collider, pose, part);
        bounds_[first + number] = bounds_of(part.form);
        if (first_time && part.owner != entity) given_.push_back(first + number);
    }
    return {};
}

} // namespace weft::detail::physics
