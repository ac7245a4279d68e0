#pragma once

#include <shooter/enemies.hpp>
#include <shooter/game.hpp>
#include <shooter/match.hpp>
#include <shooter/player.hpp>
#include <shooter/waves.hpp>

#include <gmock/gmock.h>

namespace shooter {

using weft::Key;

/// The whole game, played through its devices a tick at a time.
class GameTest : public testing::Test {
protected:
    GameTest() {
        app.assets().add_root(SHOOTER_ASSETS);
        add_game(app, settings);
        app.step();
    }

    void hold(Key key, bool held = true) { app.inject(weft::KeyEvent{.key = key, .down = held}); }

    void tap(Key key) {
        hold(key);
        app.step();
        hold(key, false);
        app.step(3);
    }

    void tap(weft::PadButton button, int pad = 0) {
        app.inject(weft::PadButtonEvent{.pad = pad, .button = button});
        app.step();
        app.inject(weft::PadButtonEvent{.pad = pad, .button = button, .down = false});
        app.step(3);
    }

    void click(std::string_view button) {
        const Vec2 where = app.view().resource<weft::Ui>().find(button).value().center();
        app.inject(weft::MouseButtonEvent{.position = where});
        app.inject(weft::MouseButtonEvent{.down = false, .position = where});
        app.step(4);
    }

    void wait(float seconds) { app.step(math::round_to_int(seconds * 60)); }

    /// Begins a game with no waves, and waits until the ships can be hurt.
    void begin_in_peace(std::string_view choice = "One player") {
        click(choice);
        world.destroy(world.query<const Wave>().single());
        wait(3);
    }

    Entity put(AssetId file, Vec2 where) {
        return app.prefabs().spawn(world, file, Transform{.position = where}, Velocity{});
    }

    void drop_on_ship(AssetId file, int player = 0) {
        put(file, position(player));
        app.step();
    }

    void destroy_ship(int player = 0) {
        ship(player) = {.player = player, .hull = 1};
        drop_on_ship("bullets/orb.json", player);
    }

    void lose_every_life(int player = 0) {
        pilot(player).lives = 1;
        destroy_ship(player);
        app.step(2);
    }

    template <class Component>
    std::size_t count() {
        return world.query<With<Component>>().count();
    }

    Screen screen() { return world.resource<weft::State<Screen>>().current; }
    Progress& progress() { return world.resource<Progress>(); }
    Pilot& pilot(int player = 0) { return world.resource<Crew>().pilot(player); }
    Ship& ship(int player = 0) { return world.get<Ship>(pilot(player).ship); }
    Vec2 position(int player = 0) { return world.get<Transform>(pilot(player).ship).position; }

    Settings settings;
    weft::App app{[&] {
        weft::AppOptions options = app_options(settings);
        options.headless = true;
        options.threads = 1;
        return options;
    }()};
    weft::World& world = app.world();
};

} // namespace shooter
