#include "flow_cells.hpp"

#include <bit>

namespace weft {
namespace detail::flow {
namespace {

/// Of steps that are equally good, the first clockwise from the right.
std::size_t first_way(std::uint8_t ways) {
    return static_cast<std::size_t>(std::countr_zero(ways));
}

/// For each set of ways, the first, averaged with any of them beside it. In the open, that gives sixteen directions.
constexpr std::array<Vec2, 256> headings = [] {
    const auto unit = [](std::size_t way) { return to_vec2(steps[way]) * (way % 2 == 0 ? 1 : 0.70710678F); };
    std::array<Vec2, 256> table{};
    for (unsigned ways = 1; ways < table.size(); ++ways) {
        const auto first = static_cast<std::size_t>(std::countr_zero(ways));
        Vec2 sum;
        float count = 0;
        for (const std::size_t way : {(first + 7) % 8, first, (first + 1) % 8}) {
            if ((ways >> way & 1U) == 0) continue;
            sum += unit(way);
            ++count;
        }
        table[ways] = sum / count;
    }
    return table;
}();

Vec2 in_cells(const FlowMap& map, Vec2 position) {
    return (position - map.origin) / map.cell_size;
}

Bearing within_goal_cell(const FlowField& field, IVec2 cell, Vec2 position) {
    const FlowMap& map = *field.memory.finished;
    // The middle stands in for a goal that has left since the build.
    Vec2 nearest = map.origin + (to_vec2(cell) + Vec2{0.5F, 0.5F}) * map.cell_size;
    float least = math::infinity;
    for (const Vec2 goal : field.goals) {
        const float away = distance_squared(position, goal);
        if (!(away < least) || floor_to_int(in_cells(map, goal)) != cell) continue;
        least = away;
        nearest = goal;
    }
    return {normalize(nearest - position), distance(position, nearest)};
}

/// Mixes the four cells whose centres surround a place. `offset` is from the centre of its own, in cells.
Vec2 blend(const FlowMap& map, IVec2 cell, std::uint8_t ways, Vec2 offset) {
    const Vec2 own = headings[ways];
    const IVec2 next = steps[first_way(ways)];
    const auto advice = [&](IVec2 step, Cell other) {
        // A wall pushes sideways, and never back.
        if (!other.reached()) return own - perpendicular(own) * (1.5F * math::sign(cross(own, to_vec2(step))));
        // A cell over a watershed has nothing to say about this side of it.
        const Vec2 theirs = headings[other.ways];
        return dot(own, theirs) > 0.5F || (step == next && other.ways != 0) ? theirs : own;
    };
    const IVec2 side{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1};
    const Cell beside = read(map, cell + IVec2{side.x, 0});
    const Cell over = read(map, cell + IVec2{0, side.y});
    const Cell corner = beside.reached() || over.reached() ? read(map, cell + side) : Cell{};
    const float across = math::abs(offset.x);
    return lerp(lerp(own, advice({side.x, 0}, beside), across),
                lerp(advice({0, side.y}, over), advice(side, corner), across), math::abs(offset.y));
}

} // namespace

Bearing bearing_at(const FlowField& field, Vec2 position) {
    const FlowMap& map = *field.memory.finished;
    const Vec2 place = in_cells(map, position);
    if (!(place.x >= 0 && place.y >= 0)) return {};
    const IVec2 cell = floor_to_int(place);
    const Cell here = read(map, cell);
    if (!here.reached()) return {};
    if (here.ways == 0) return within_goal_cell(field, cell, position);

    const Vec2 way = blend(map, cell, here.ways, place - to_vec2(cell) - Vec2{0.5F, 0.5F});
    const float cells_left = static_cast<float>(here.cost) / one_cell - 0.5F;
    return {normalize(way * map.cell_size), cells_left * math::min(map.cell_size.x, map.cell_size.y)};
}

} // namespace detail::flow

std::optional<double> FlowField::cost_from(IVec2 cell) const {
    const detail::flow::Cell here = detail::flow::read(*memory.finished, cell);
    if (!here.reached()) return std::nullopt;
    return static_cast<double>(here.cost - detail::flow::goal_cost) / detail::flow::one_cell;
}

std::optional<IVec2> FlowField::next_cell(IVec2 cell) const {
    const detail::flow::Cell here = detail::flow::read(*memory.finished, cell);
    if (!here.reached() || here.ways == 0) return std::nullopt;
    return cell + detail::flow::steps[detail::flow::first_way(here.ways)];
}

Vec2 FlowField::direction_at(Vec2 position) const {
    return detail::flow::bearing_at(*this, position).direction;
}

} // namespace weft
