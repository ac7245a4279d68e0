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
            const bool plain = !rows.children && rows.single();
            if (count == 0 || (plain && parts_[first].owner)) continue;
            std::string fault = place_row(world, rows, row, first_time);
            if (fault.empty()) {
                for (const Part& part : std::span(parts_).subspan(first, count)) {
                    rows.has_triggers |= part.trigger;
                    if (part.form.kind == FormKind::Tiles && !part.form.data->solids.problem.empty())
                        faults.report_part(entity, part.form.data->solids.problem);
                }
                continue;
            }
            faults.report(entity, std::move(fault));
            if (first_time) left_out_.push_back(entity);
        }
    }
}

/// Places the commonest kind: a root with one simple shape. Any other is left with no owner.
void Layout::place_plain_rows(Rows& rows) {
    rows.unfinished = rows.children || !rows.single();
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
             (!needs_data(collider.shape) && make_form(collider.shape, pose, nullptr, nullptr, part.form).empty()));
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
    const Tracing* tracing = rows.is_traced(row) ? tracings_[entity.index()].get() : nullptr;
    if (tracing != nullptr && !tracing->fault().empty()) return tracing->fault();
    const std::size_t colliders = tracing != nullptr ? rows.count_colliders(row) : count;
    for (std::uint32_t number = 0; number < count; ++number) {
        const Collider& collider = rows.part(row, number < colliders ? number : 0);
        Part& part = parts_[first + number];
        std::string fault;
        if (const char* material_fault = fault_of_material(collider)) {
            fault = material_fault;
        } else if (tracing != nullptr && (number == 0 || number >= colliders)) {
            part.form = tracing->forms()[number == 0 ? 0 : number - colliders + 1];
            part.form.pose = pose.to_world(part.form.pose);
        } else {
            FormData* data = nullptr;
            if (needs_data(collider.shape)) {
                if (first_time && form_data_used_ == form_data_.size()) form_data_.emplace_back();
                data = first_time ? &form_data_[form_data_used_++] : const_cast<FormData*>(part.form.data);
            }
            fault =
                make_form(collider.shape, pose, rows.grids != nullptr ? &rows.grids[row] : nullptr, data, part.form);
        }
        if (!fault.empty()) return count > 1 ? concat(fault, " (part ", number, ")") : fault;
        part.number = static_cast<std::uint16_t>(number);
        copy_settings(collider, pose, part);
        bounds_[first + number] = bounds_of(part.form);
        if (first_time && part.owner != entity) given_.push_back(first + number);
    }
    return {};
}

} // namespace weft::detail::physics
