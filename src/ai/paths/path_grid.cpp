#include "grid_cache.hpp"

#include <weft/ai/path_grid.hpp>
#include <weft/core/codec.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {

PathGrid::CacheHandle::CacheHandle() : shared(std::make_shared<detail::GridCache>()) {}

PathGrid::PathGrid() = default;

PathGrid::PathGrid(IVec2 size, Vec2 size_of_cell, Vec2 top_left) : cell_size(size_of_cell), origin(top_left) {
    if (size.x < 0 || size.y < 0 || size.x > max_side || size.y > max_side)
        throw Error(
            concat("a PathGrid cannot be ", size.x, " by ", size.y, " cells; each side is from 0 to ", max_side));
    const Shared<Row> open_row(Row{std::vector<std::uint8_t>(static_cast<std::size_t>(size.x), 1)});
    rows_.write().assign(static_cast<std::size_t>(size.y), open_row);
}

IVec2 PathGrid::size() const {
    if (rows_->empty()) return {};
    return {static_cast<int>(rows_->front()->costs.size()),
            static_cast<int>(std::min<std::size_t>(rows_->size(), max_side))};
}

bool PathGrid::contains(IVec2 cell) const {
    const IVec2 extent = size();
    return cell.x >= 0 && cell.y >= 0 && cell.x < extent.x && cell.y < extent.y;
}

int PathGrid::cost(IVec2 cell) const {
    const std::span<const std::uint8_t> costs = row(cell.y);
    const auto x = static_cast<std::size_t>(cell.x);
    return x < costs.size() ? costs[x] : blocked;
}

std::span<const std::uint8_t> PathGrid::row(int y) const {
    const IVec2 extent = size();
    if (y < 0 || y >= extent.y) return {};
    const std::vector<std::uint8_t>& costs = (*rows_)[static_cast<std::size_t>(y)]->costs;
    return {costs.data(), std::min(costs.size(), static_cast<std::size_t>(extent.x))};
}

void PathGrid::set_cost(IVec2 cell, int cost) {
    fill(cell, cell, cost);
}

void PathGrid::fill(IVec2 first, IVec2 last, int cost) {
    if (cost < blocked || cost > max_cost)
        throw Error(concat("a cell of a PathGrid cannot cost ", cost, "; give 1 to 255, or 0 to block it"));
    if (last.x < first.x || last.y < first.y) return;
    for (const IVec2 corner : {first, last}) {
        if (contains(corner)) continue;
        throw Error(concat("cell (", corner.x, ", ", corner.y, ") is off a PathGrid of ", size().x, " by ", size().y));
    }
    const auto begin = static_cast<std::size_t>(first.x);
    const auto end = static_cast<std::size_t>(last.x) + 1;
    for (int y = first.y; y <= last.y; ++y) {
        const std::span<const std::uint8_t> old = row(y);
        if (end <= old.size() &&
            std::ranges::all_of(old.subspan(begin, end - begin), [&](int was) { return was == cost; }))
            continue;
        std::vector<std::uint8_t>& costs = rows_.write()[static_cast<std::size_t>(y)].write().costs;
        if (costs.size() < end) costs.resize(end);
        std::fill(costs.begin() + first.x, costs.begin() + last.x + 1, static_cast<std::uint8_t>(cost));
    }
}

IVec2 PathGrid::cell_at(Vec2 point) const {
    const Vec2 place = (point - origin) / cell_size;
    const bool is_number = math::abs(place.x) >= 0 && math::abs(place.y) >= 0;
    return is_number && cell_size.x > 0 && cell_size.y > 0 ? floor_to_int(place) : IVec2{-1, -1};
}

Vec2 PathGrid::center_of(IVec2 cell) const {
    return origin + (to_vec2(cell) + Vec2{0.5F, 0.5F}) * cell_size;
}

Rect PathGrid::box_of(IVec2 cell) const {
    return {origin + to_vec2(cell) * cell_size, cell_size};
}

bool PathGrid::connected(IVec2 one, IVec2 other) const {
    if (is_blocked(one) || is_blocked(other)) return false;
    return detail::GridCache::Lease(*this).index().joined(detail::Spot::of(one), detail::Spot::of(other));
}

void PathGrid::prepare() const {
    const detail::GridCache::Lease lease(*this);
}

std::uint64_t PathGrid::fingerprint() const {
    const std::array<Vec2, 2> placement{cell_size, origin};
    return hash_combine(hash_value(value_of(rows_)), hash_value(value_of(placement)));
}

void PathGrid::describe(Describe<PathGrid>& type) {
    type.field("cell_size", &PathGrid::cell_size).field("origin", &PathGrid::origin);
    type.field("store_jumps", &PathGrid::store_jumps).field("rows", &PathGrid::rows_);
}

} // namespace weft
