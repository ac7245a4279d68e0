// A Tiled map to dig and build in with the mouse. Edit assets/level/hill.tmx as it runs: your holes stay.
#include <weft/physics.hpp>
#include <weft/tilemap.hpp>
#include <weft/weft.hpp>

using weft::Phase, weft::Transform;

enum class Action { Point, Dig, Build };

// The map's objects of class "Gem" get this, and a property "spin" fills its field. Those of class "Crate" are
// prefabs/crate.json.
struct Gem {
    float spin = 2;
};

void load_hill(weft::World& world, const weft::Levels& levels) {
    const weft::Entity level = levels.spawn(world, "hill.tmx");
    const weft::LoadedLevel hill = world.get<weft::LoadedLevel>(level);
    world.spawn(Transform{hill.bounds.center()},
                weft::Camera{.zoom = 3, .pixel_art = true, .background = hill.background});
}

// Only the view knows where the pointer is. As an action, it is in replays.
void point(const weft::Devices& devices, const weft::Canvas& canvas, weft::Actions& actions) {
    actions.set(Action::Point, canvas.screen_to_world(devices.pointer()));
}

void edit_tiles(weft::Query<weft::TileGrid, const weft::WorldTransform> layers, const weft::Input& input) {
    constexpr weft::Tile brick{4};
    if (!input.held(Action::Dig) && !input.held(Action::Build)) return;
    for (auto [entity, grid, place] : layers)
        grid.set(grid.cell_at(input.axis2(Action::Point) - place.position),
                 input.held(Action::Build) ? brick : weft::Tile{});
}

void spin_gems(weft::Query<Transform, const Gem> gems, const weft::Time& time) {
    for (auto [entity, transform, gem] : gems) transform.rotation += gem.spin * time.dt;
}

int main(int argc, char** argv) {
    weft::App app({.title = "Level", .size = {960, 528}}, argc, argv);
    weft::add_levels(app);
    weft::add_physics(app, {.gravity = {0, 400}, .length_scale = 16});
    app.bind(Action::Dig, weft::MouseButton::Left);
    app.bind(Action::Build, weft::MouseButton::Right);
    app.add_system<load_hill>(Phase::Start);
    app.add_system<point>(Phase::Controls);
    app.add_system<edit_tiles>(Phase::Update);
    app.add_system<spin_gems>(Phase::Update);
    return app.run();
}
