// A Tiled map, twice over: stones that tumble down slopes and off turned planks, and mines that blow holes in the
// tiles.

#include <determinism/scene.hpp>

#include <weft/physics.hpp>
#include <weft/tilemap.hpp>

namespace quarry {

struct Mine {
    weft::Entity charge; ///< Where the hole will be.
    int reach = 1;
};

namespace {

using weft::Entity, weft::IVec2, weft::World;

void open_pit(weft::Commands commands, const weft::Levels& levels, weft::Vec2 position) {
    levels.spawn(commands, "quarry.tmx", {.position = position, .shapes = {{"Earth", weft::TileShape::solid()}}});
}

void open_first(weft::Commands commands, const weft::Levels& levels) {
    open_pit(commands, levels, {});
}

/// The second comes into a world that has been saved and rolled back, and the first then goes.
void move_on(weft::Query<const weft::LoadedLevel> pits, const weft::Levels& levels, const weft::Time& time,
             weft::Commands commands) {
    if (time.tick == 40) open_pit(commands, levels, {1000.1F, -333.3F});
    for (const auto [entity, pit] : pits)
        if (time.tick == 90 && pit.bounds.left() == 0) commands.destroy(entity);
}

void blow_up(World& world, Entity entity) {
    const Mine mine = world.get<Mine>(entity);
    const Entity ground = weft::find_layer(world, world.get<weft::FromLevel>(entity).level, "ground");
    const weft::Vec2 place =
        weft::world_transform(world, mine.charge).position - weft::world_transform(world, ground).position;
    auto& grid = world.get<weft::TileGrid>(ground);
    const IVec2 reach{mine.reach, mine.reach};
    grid.fill(grid.cell_at(place) - reach, grid.cell_at(place) + reach, {});
    world.destroy(entity);
}

void trip_mines(World& world, weft::EventReader<weft::ContactBegan> contacts,
                weft::EventReader<weft::PhysicsFault> faults) {
    if (!faults.empty()) throw weft::Error(faults.begin()->message);
    for (const auto& [contact] : contacts)
        for (const auto& [mine, other] : {std::pair(contact.a, contact.b), std::pair(contact.b, contact.a)})
            if (world.has<Mine>(mine) && world.has<weft::Body>(other)) blow_up(world, mine);
}

void build(weft::Simulation& simulation) {
    weft::add_levels(simulation);
    weft::add_physics(simulation, {.gravity = {0, 400}, .length_scale = 16});
    simulation.add_system<open_first>(weft::Phase::Start);
    simulation.add_system<move_on>(weft::Phase::Update);
    simulation.add_system<trip_mines>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "quarry", .build = build});

} // namespace
} // namespace quarry
