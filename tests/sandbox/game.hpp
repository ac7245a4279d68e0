#pragma once

#include <voxels/bodies.hpp>
#include <voxels/flags.hpp>
#include <voxels/hotbar.hpp>
#include <voxels/player.hpp>
#include <voxels/view.hpp>

#include <gmock/gmock.h>

namespace voxels {

using weft::MouseButton;

inline const Block stone("stone");
inline const Block planks("planks");
inline const Block torch("torch");
inline const Block water("water");

/// Of a `plain`.
inline constexpr int floor_y = 8;

/// Level ground, with the player in the middle of a cell and facing -z. Creatures come only to grass.
inline Settings plain(Block top = stone, IVec2 place = {}) {
    std::vector<Block> layers(floor_y, stone);
    layers.front() = Block("bedrock");
    layers.back() = top;
    return {.land = {.terrain = {.height = 32, .sea_level = 1}, .generator = voxel::flat_land(layers)},
            .beginning = Beginning{.screen = Screen::Playing, .feet = foot_of({place.x, floor_y, place.y})},
            .quality = Quality::Low};
}

/// The whole game, played through its devices a tick at a time.
struct Game {
    explicit Game(const Settings& settings = plain(), std::vector<const char*> arguments = {"voxels"},
                  std::size_t rewind_budget = 4'000'000)
        : app(
              [&] {
                  weft::AppOptions options = app_options(flags);
                  options.rewind_budget = rewind_budget;
                  options.devtools.enabled = false;
                  options.headless = true;
                  options.threads = 1;
                  return options;
              }(),
              static_cast<int>(arguments.size()), arguments.data()) {
        app.assets().add_root(VOXELS_ASSETS);
        add_game(app, settings);
        app.step(3);
    }

    void press(Key key, bool down = true) { app.inject(weft::KeyEvent{.key = key, .down = down}); }
    void press(MouseButton button, bool down = true) {
        app.inject(weft::MouseButtonEvent{.button = button, .down = down, .position = {640, 200}});
    }

    template <class Button>
    void hold(Button button, int ticks) {
        press(button);
        app.step(ticks);
        press(button, false);
    }
    template <class Button>
    void tap(Button button) {
        hold(button, 1);
        app.step(2);
    }

    void click(std::string_view widget) {
        const std::optional<Rect> found = view<Ui>().find(widget);
        if (!found) throw weft::Error(concat("there is no '", widget, "' on the screen"));
        for (const bool down : {true, false})
            app.inject(weft::MouseButtonEvent{.down = down, .position = found->center()});
        app.step(4);
    }

    void look_at(DVec3 point) {
        const Vec3 line = weft::to_vec3(point - raised(feet(), player<FirstPerson>().eye.y));
        player<FirstPerson>().yaw = yaw_of(line);
        player<FirstPerson>().pitch = math::atan2(line.y, weft::length(level(line)));
    }

    /// On the floor of that cell.
    void place(Block block, IVec3 cell) {
        player<Hotbar>().take(block);
        look_at(foot_of(cell));
        tap(MouseButton::Right);
    }

    template <class Component>
    Component& player() {
        return world.get<Component>(world.query<With<Player>>().single());
    }
    template <class Resource>
    Resource& view() {
        return app.view().resource<Resource>();
    }
    DVec3 feet() { return player<Transform3>().position; }
    Voxels land() { return Voxels(app.simulation()); }
    Screen screen() { return world.resource<State<Screen>>().current; }

    Flags flags;
    weft::App app;
    World& world = app.world();
};

} // namespace voxels
