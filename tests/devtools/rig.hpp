#pragma once

// A small game, and a hand that works its tools.

#include <weft/devtools.hpp>
#include <weft/physics/collider.hpp>
#include <weft/weft.hpp>

#include <gmock/gmock.h>

namespace rig {

using Path = std::initializer_list<std::string_view>;

enum class Play { Move, Fire };

struct Name {
    std::string text;
};

struct Health {
    int current = 10;
};

struct Tally {
    int health_seen = 0;
    int shots = 0;
};

inline void play(weft::Query<const Health, weft::Transform> heroes, const weft::Input& input, Tally& tally) {
    for (auto [entity, health, transform] : heroes) {
        transform.position += input.axis2(Play::Move);
        tally.health_seen += health.current;
    }
    tally.shots += input.pressed(Play::Fire) ? 1 : 0;
}

class Game {
public:
    explicit Game(std::vector<const char*> flags = {"--headless"}, weft::DevtoolsControl devtools = {})
        : words_(with_program(std::move(flags))),
          app({.title = "Rig", .size = {1280, 720}, .devtools = devtools, .threads = 1},
              static_cast<int>(words_.size()), words_.data()) {
        app.bind(Play::Move, weft::arrow_keys);
        app.bind(Play::Fire, weft::MouseButton::Left, weft::Key::Space, weft::Key::F1, weft::PadButton::South);
        world.insert_resource(Tally{});
        app.add_system<play>(weft::Phase::Update);
    }

    [[nodiscard]] weft::Devtools& tools() { return *app.devtools(); }
    [[nodiscard]] weft::AppControl& control() { return app.view().resource<weft::AppControl>(); }
    [[nodiscard]] int health() const { return world.get<const Health>(hero).current; }
    [[nodiscard]] int shots() const { return world.resource<const Tally>().shots; }

    [[nodiscard]] bool shows(Path path) { return tools().ui().find(path).has_value(); }
    [[nodiscard]] weft::Vec2 middle_of(Path path) {
        const std::optional<weft::Rect> found = tools().ui().find(path);
        if (!found) throw weft::Error(weft::concat("the tools show no '", *std::prev(path.end()), '\''));
        return found->center();
    }

    void press(weft::Key key) { send(weft::KeyEvent{key}, weft::KeyEvent{key, false}); }
    void press(weft::PadButton button) {
        send(weft::PadButtonEvent{0, button}, weft::PadButtonEvent{0, button, false});
    }
    void click_at(weft::Vec2 pixel) {
        app.inject(weft::MouseMoveEvent{pixel});
        send(weft::MouseButtonEvent{weft::MouseButton::Left, true, pixel},
             weft::MouseButtonEvent{weft::MouseButton::Left, false, pixel});
    }
    void click(Path path) { click_at(middle_of(path)); }

    /// Replaces what a text or number field holds.
    void type(Path path, std::string text, weft::Key last = weft::Key::Enter) {
        click(path);
        app.inject(weft::KeyEvent{weft::Key::LeftCtrl});
        press(weft::Key::A);
        send(weft::KeyEvent{weft::Key::LeftCtrl, false}, weft::TextEvent{std::move(text)});
        press(last);
    }

    void inspect(weft::Entity entity) {
        control().devtools.open = true;
        tools().selection().entity = entity;
        app.step(2);
    }

private:
    static std::vector<const char*> with_program(std::vector<const char*> flags) {
        flags.insert(flags.begin(), "rig");
        return flags;
    }

    void send(const weft::DeviceEvent& first, const weft::DeviceEvent& second) {
        app.inject(first);
        app.step();
        app.inject(second);
        app.step(3);
    }

    std::vector<const char*> words_;

public:
    weft::App app;
    weft::World& world = app.world();
    weft::Entity hero =
        world.spawn(Name{"hero"}, Health{}, weft::Transform{{500, 300}}, weft::Shape::circle(20, weft::colors::sky, 2));
};

} // namespace rig
