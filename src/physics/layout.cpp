// Which parts a world has, and their order.

#include "layout.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/physics/character.hpp>
#include <weft/scene/motion.hpp>

#include <bit>
#include <cstring>

namespace weft::detail::physics {
namespace {

constexpr std::size_t rows_laid_out_at_once = 256;

const Collider& collider_of_bare_grid() {
    static const Collider collider{Tiles{}};
    return collider;
}

bool has_shapes(const TileGrid& grid) {
    static const TileGrid plain;
    return !grid.shares_shapes_with(plain);
}

template <class T>
const T* from_row(std::span<const T> column, std::size_t row) {
    return column.empty() ? nullptr : &column[row];
}

} // namespace

std::size_t Layout::Rows::count_colliders(std::size_t row) const {
    const std::size_t named = (colliders != nullptr ? 1 : 0) + (compounds != nullptr ? compounds[row].parts.size() : 0);
    if (grids == nullptr || !has_shapes(grids[row])) return named;
    for (std::size_t number = 0; number < named; ++number)
        if (std::holds_alternative<Tiles>(part(row, number).shape)) return named;
    return named + 1;
}

const Collider& Layout::Rows::part(std::size_t row, std::size_t number) const {
    if (colliders != nullptr && number-- == 0) return colliders[row];
    if (compounds != nullptr && number < compounds[row].parts.size()) return compounds[row].parts[number];
    return collider_of_bare_grid();
}

void Layout::read(const World& world, Faults& faults) {
    Team alone;
    read(world, faults, alone);
}

void Layout::read(const World& world, Faults& faults, Team& team) {
    list_rows(world);
    trace_outlines(world);
    number_parts();
    form_data_used_ = 0;
    left_out_.clear();
    given_.clear();
    place(world, faults, team, true);
    if (!left_out_.empty()) close_gaps();
    thinnest_mover_ = max_coordinate;
    for (const Rows& rows : rows_)
        if (rows.movable || rows.children)
            thinnest_mover_ = math::min(thinnest_mover_, rows.unfinished ? 0 : rows.thinnest);
    has_triggers_ = std::ranges::any_of(rows_, &Rows::has_triggers);
    std::ranges::sort(given_, {}, [&](PartIndex index) { return std::pair(parts_[index].owner, index); });
}

void Layout::follow(const World& world, Faults& faults, Team& team) {
    list_rows(world);
    std::erase_if(rows_, [](const Rows& rows) { return !rows.movable && !rows.children; });
    place(world, faults, team, false);
}

void Layout::put(PartIndex index, const Pose& pose) {
    parts_[index].form.pose = pose;
    bounds_[index] = bounds_of(parts_[index].form);
}

void Layout::list_rows(const World& world) {
    rows_.clear();
    const auto list = [&]<class... Terms>() {
        world
            .query<const Transform, Maybe<const Collider>, Maybe<const Compound>, Maybe<const TileGrid>,
                   Maybe<const Outline>, Terms...>()
            .each_batch([&](std::span<const Entity> entities, std::span<const Transform> transforms,
                            std::span<const Collider> colliders, std::span<const Compound> compounds,
                            std::span<const TileGrid> grids, std::span<const Outline> outlines) {
                if (!outlines.empty() && std::ranges::none_of(colliders, is_shapeless)) outlines = {};
                for (std::size_t row = 0; row < entities.size(); row += rows_laid_out_at_once) {
                    rows_.push_back({entities.subspan(row, std::min(rows_laid_out_at_once, entities.size() - row)),
                                     &transforms[row], from_row(colliders, row), from_row(compounds, row),
                                     from_row(grids, row), from_row(outlines, row), world.has<Parent>(entities[0]),
                                     world.has<Velocity>(entities[0]), world.has<Character>(entities[0])});
                }
            });
    };
    list.operator()<With<Collider>>();
    list.operator()<With<Compound>, Without<Collider>>();
    list.operator()<With<TileGrid>, Without<Compound>, Without<Collider>>();
}

void Layout::trace_outlines(const World& world) {
    places_.forget();
    for (const Rows& rows : rows_) {
        for (std::size_t row = 0; rows.outlines != nullptr && row < rows.entities.size(); ++row) {
            if (!rows.is_traced(row)) continue;
            const Entity entity = rows.entities[row];
            const Entity owner = rows.children ? places_.of(world, entity).owner : entity;
            const Body* body = owner ? world.try_get<Body>(owner) : nullptr;
            const bool convex = !rows.colliders[row].trigger &&
                                (world.has<Character>(owner) || (body != nullptr && body->type == BodyType::Dynamic));
            if (entity.index() >= tracings_.size()) tracings_.resize(entity.index() + std::size_t{1});
            std::unique_ptr<Tracing>& tracing = tracings_[entity.index()];
            if (tracing == nullptr || !tracing->is_of(rows.outlines[row], convex))
                tracing = std::make_unique<Tracing>(rows.outlines[row], convex);
        }
    }
}

/// An outline's first form is part 0, and its others come last, so that a compound's parts keep their numbers.
std::size_t Layout::count_parts(const Rows& rows, std::size_t row) const {
    const std::size_t forms = rows.is_traced(row) ? tracings_[rows.entities[row].index()]->forms().size() : 0;
    return rows.count_colliders(row) + (forms > 1 ? forms - 1 : 0);
}

/// Returns whether it has changed, as in most steps it has not.
bool Layout::update_roll() {
    std::size_t length = 0;
    bool changed = false;
    const auto call = [&](std::span<const std::byte> bytes) {
        const std::size_t at = std::exchange(length, length + bytes.size());
        changed = changed || length > roll_.size() || std::memcmp(&roll_[at], bytes.data(), bytes.size()) != 0;
        if (!changed) return;
        roll_.resize(at);
        roll_.insert(roll_.end(), bytes.begin(), bytes.end());
    };
    for (const Rows& rows : rows_) {
        call(std::as_bytes(rows.entities));
        if (rows.single()) continue;
        for (std::size_t row = 0; row < rows.entities.size(); ++row) {
            const std::array<std::uint64_t, 1> count{count_parts(rows, row)};
            call(std::as_bytes(std::span(count)));
        }
    }
    changed = changed || length != roll_.size();
    roll_.resize(length);
    return changed;
}

void Layout::number_parts() {
    if (!update_roll() && left_out_.empty()) return;
    std::ranges::fill(present_, 0);
    for (const Rows& rows : rows_) {
        const bool single = rows.single();
        for (std::size_t row = 0; row < rows.entities.size(); ++row) {
            const std::size_t index = rows.entities[row].index();
            if (index >= extents_.size()) {
                extents_.resize(2 * index + 1);
                present_.resize(extents_.size() / 64 + 1);
            }
            extents_[index].count = single ? 1 : static_cast<std::uint32_t>(count_parts(rows, row));
            present_[index / 64] |= std::uint64_t{1} << index % 64;
        }
    }
    PartIndex next = 0;
    for (std::size_t word = 0; word < present_.size(); ++word) {
        for (std::uint64_t bits = present_[word]; bits != 0; bits &= bits - 1) {
            Extent& extent = extents_[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))];
            extent.first = std::exchange(next, next + extent.count);
        }
    }
    parts_.resize(next);
    bounds_.resize(next);
}

void Layout::close_gaps() {
    std::ranges::sort(left_out_);
    for (const Entity entity : left_out_) extents_[entity.index()].count = 0;
    given_.clear();
    PartIndex kept = 0;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        Extent& extent = extents_[part.entity.index()];
        if (extent.count == 0) continue;
        if (part.number == 0) extent.first = kept;
        if (part.owner != part.entity) given_.push_back(kept);
        bounds_[kept] = bounds_[index];
        parts_[kept++] = part;
    }
    parts_.resize(kept);
    bounds_.resize(kept);
}

std::span<const PartIndex> Layout::parts_given_to(Entity owner) const {
    if (given_.empty()) return {};
    return std::ranges::equal_range(given_, owner, {}, [&](PartIndex index) { return parts_[index].owner; });
}

} // namespace weft::detail::physics
