#include "distances.hpp"

#include <platformer/blocks.hpp>
#include <platformer/journey.hpp>
#include <platformer/props.hpp>

namespace platformer::bot {
namespace {

using Cell = std::pair<int, int>;

constexpr std::array<IVec2, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
constexpr int cells_in_a_jump = 4;
constexpr int steps_to_fly_up = 10;
constexpr float unreachable = 50'000;

/// The cells into which a jump from a tile, a platform or a bat rises, or a spring throws.
std::set<Cell> within_reach(weft::World& world, const weft::TileGrid& grid) {
    std::set<Cell> cells;
    const auto add_above = [&](IVec2 cell, int height) {
        for (int up = 0; up <= height; ++up)
            for (const int aside : {-1, 0, 1}) cells.emplace(cell.x + aside, cell.y - up);
    };
    grid.each(grid.first_cell(), grid.last_cell(), [&](IVec2 cell, weft::Tile tile) {
        if (grid.shape(tile.id) != nullptr && !grid.get(cell - IVec2{0, 1})) add_above(cell, cells_in_a_jump);
    });
    for (auto [entity, spring, at] : world.query<const Spring, const Transform>())
        add_above(grid.cell_at(at.position), math::to_int(spring.height / grid.cell_size.y));
    for (auto [entity, mover] : world.query<const Mover>()) {
        if (!world.has<weft::Outline>(mover.route)) continue;
        const Route route(world.get<const weft::Outline>(mover.route), world.get<const Transform>(mover.route));
        for (int along = 0; along <= math::to_int(route.length()); along += 8)
            add_above(grid.cell_at(route.at(static_cast<float>(along))), cells_in_a_jump);
    }
    return cells;
}

} // namespace

Distances::Distances(weft::World& world, Vec2 place) {
    const Entity ground = world.query<With<Ground>>().single();
    const Rect bounds = world.get<const weft::LoadedLevel>(world.resource<Stage>().level).bounds;
    grid_ = world.get<const weft::TileGrid>(ground);
    const std::set<Cell> reach = within_reach(world, grid_);
    const auto open = [&](IVec2 cell) {
        const weft::Tile tile = grid_.get(cell);
        const weft::TileShape* shape = grid_.shape(tile.id);
        const weft::TileNote* note = world.get<const weft::TileNotes>(ground).find(tile);
        if (note != nullptr && (note->type == "Brick" || note->type == "Crumble")) return true;
        return bounds.contains(grid_.box_of(cell).center()) && (shape == nullptr || shape->one_way);
    };

    // Dijkstra's search, backwards from the place.
    const IVec2 last = grid_.cell_at(place);
    std::set<std::pair<int, Cell>> frontier{{0, {last.x, last.y}}};
    while (!frontier.empty()) {
        const auto [steps, cell] = frontier.extract(frontier.begin()).value();
        if (!steps_.emplace(cell, steps).second) continue;
        for (const IVec2 side : sides) {
            const IVec2 before = IVec2{cell.first, cell.second} + side;
            const bool flies_up = side.y > 0 && !reach.contains(cell);
            if (open(before)) frontier.insert({steps + (flies_up ? steps_to_fly_up : 1), {before.x, before.y}});
        }
    }
}

float Distances::from(Vec2 point) const {
    const IVec2 cell = grid_.cell_at(point);
    const auto steps_at = [&](IVec2 side) {
        const auto found = steps_.find({cell.x + side.x, cell.y + side.y});
        return found == steps_.end() ? unreachable : static_cast<float>(found->second) * grid_.cell_size.x;
    };
    float least = unreachable;
    for (const IVec2 side : {IVec2{-1, 0}, IVec2{0, 0}, IVec2{1, 0}})
        least = math::min(least, steps_at(side) + math::abs(point.x - grid_.box_of(cell + side).center().x));
    return least;
}

} // namespace platformer::bot
