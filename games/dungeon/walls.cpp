#include "walls.hpp"

#include <weft/tilemap/levels.hpp>

namespace dungeon {
namespace {

void mark(PathGrid& grid, Rect box, int cost) {
    const IVec2 first = grid.cell_at(box.grown(-1).position);
    const IVec2 last = grid.cell_at(box.grown(-1).bottom_right());
    if (grid.contains(first) && grid.contains(last)) grid.fill(first, last, cost);
}

void follow_the_editor(EventReader<weft::LevelReloaded> reloads, Commands commands) {
    if (!reloads.empty()) commands.call(survey);
}

/// Paths and the flow field notice by themselves that the grid has changed.
void place_obstacles(Query<Obstacle, const Transform> obstacles, PathGrid& ground, Sight& sight) {
    for (auto [entity, obstacle, transform] : obstacles) {
        if (obstacle.placed == obstacle.solid) continue;
        obstacle.placed = obstacle.solid;
        const int cost = obstacle.solid ? PathGrid::blocked : 1;
        mark(ground, obstacle.box_at(transform.position), cost);
        if (obstacle.opaque) mark(sight.grid, obstacle.box_at(transform.position), cost);
    }
}

} // namespace

void survey(World& world) {
    PathGrid ground;
    for (auto [entity, level] : world.query<const weft::LoadedLevel>())
        ground = PathGrid(weft::floor_to_int(level.bounds.size / 16), {16, 16}, level.bounds.position);
    PathGrid sight = ground;

    for (auto [entity, tiles, notes] : world.query<const weft::TileGrid, const weft::TileNotes, With<Terrain>>()) {
        tiles.each({}, ground.size() - IVec2{1, 1}, [&, &known = notes](IVec2 cell, weft::Tile tile) {
            const weft::TileNote* note = known.find(tile);
            if (note == nullptr) return;
            if (note->type == "Wall") sight.block(cell);
            if (note->type == "Wall" || note->type == "Pit") ground.block(cell);
            if (note->type == "Water" && !ground.is_blocked(cell)) ground.set_cost(cell, water_cost);
        });
    }
    world.resource<PathGrid>() = ground;
    world.resource<Sight>().grid = sight;
    for (auto [entity, obstacle] : world.query<Obstacle>()) obstacle.placed = false;
}

void add_walls(Simulation& simulation) {
    simulation.world().insert_resource(PathGrid());
    simulation.world().insert_resource(Sight{});
    simulation.add_system<follow_the_editor>(Phase::Input);
    simulation.add_system<place_obstacles>(Phase::Input);
}

} // namespace dungeon
