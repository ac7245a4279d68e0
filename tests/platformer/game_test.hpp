#pragma once

#include <platformer/blocks.hpp>
#include <platformer/enemies.hpp>
#include <platformer/game.hpp>
#include <platformer/hero.hpp>
#include <platformer/journey.hpp>
#include <platformer/props.hpp>

#include <gmock/gmock.h>

namespace platformer {

using weft::Key;

/// The whole game, played through its devices a tick at a time.
struct Game {
    explicit Game(Settings settings = {})
        : app([&] {
              weft::AppOptions options = app_options(settings);
              options.headless = true;
              options.threads = 1;
              return options;
          }()) {
        app.assets().add_root(PLATFORMER_ASSETS);
        add_game(app, settings);
    }

    void hold(Key key, bool held = true) { app.inject(weft::KeyEvent{.key = key, .down = held}); }

    void tap(Key key) {
        hold(key);
        app.step();
        hold(key, false);
        app.step(3);
    }

    void click(std::string_view button) {
        const Vec2 where = app.view().resource<weft::Ui>().find(button).value().center();
        app.inject(weft::MouseButtonEvent{.position = where});
        app.inject(weft::MouseButtonEvent{.down = false, .position = where});
        app.step(4);
    }

    /// How many ticks it took. Throws after ten seconds.
    int step_until(weft::FunctionRef<bool()> done) {
        for (int ticks = 1; ticks <= 600; ++ticks) {
            app.step();
            if (done()) return ticks;
        }
        throw weft::Error("it did not happen in ten seconds");
    }

    void go_to(Vec2 place) {
        hero<Transform>().teleport(place);
        hero<Velocity>() = {};
        app.step(2);
    }

    template <class Component = Hero>
    Component& hero() {
        return world.get<Component>(world.resource<Stage>().hero);
    }

    template <class Component>
    std::size_t count() {
        return world.query<With<Component>>().count();
    }

    Vec2 place_of(Entity entity) { return world.get<Transform>(entity).position; }
    Vec2 feet() { return hero<Transform>().position; }
    Vec2 velocity() { return hero<Velocity>().linear; }
    bool grounded() { return hero<Character>().state.grounded; }
    Screen screen() { return world.resource<State<Screen>>().current; }
    Progress& progress() { return world.resource<Progress>(); }

    weft::App app;
    weft::World& world = app.world();
};

} // namespace platformer
