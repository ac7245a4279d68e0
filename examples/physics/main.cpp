// The scenes that the tests and the benchmark use. Drag things with the mouse, and hold R to go back in time.
#include "hand.hpp"
#include "scenes.hpp"

#include <weft/draw/debug_physics.hpp>
#include <weft/physics.hpp>
#include <weft/weft.hpp>

#include <algorithm>
#include <iostream>

namespace {

namespace scenes = physics_scenes;
using weft::Phase, weft::Vec2, weft::World;

constexpr Vec2 screen{1280, 720};
constexpr weft::Rect stage{{220, 0}, {1060, 720}};

struct Exhibit {
    std::string_view name;
    void (*build)(World& world);
    Vec2 center{0, -10};
    float zoom = 25;
};

constexpr float field = 44;

/// With some weightless boxes to drag through them.
void build_triggers(World& world) {
    scenes::build(world, scenes::moving_triggers(200, field));
    for (const float x : {-8.0F, 0.0F, 8.0F})
        world.spawn(weft::Transform{{x, 0}}, weft::Collider{weft::Box{{3, 3}}},
                    weft::Body{.gravity_scale = 0, .linear_damping = 1, .angular_damping = 1});
}

void wrap_around(weft::Query<weft::Transform> movers) {
    for (auto [entity, at] : movers) {
        const Vec2 laps{weft::math::round(at.position.x / field), weft::math::round(at.position.y / field)};
        if (laps != Vec2{}) at.teleport(at.position - laps * field);
    }
}

constexpr std::array exhibits{
    Exhibit{"joints", [](World& world) { scenes::machines(world); }},
    Exhibit{"shapes", [](World& world) { scenes::hillside(world, 120); }},
    Exhibit{"crates", [](World& world) { scenes::crate_pile(world, 100); }, {0, -8}, 31},
    Exhibit{"pyramid", [](World& world) { scenes::build(world, scenes::pyramid(20)); }},
    Exhibit{"circles", [](World& world) { scenes::build(world, scenes::circle_bin(600, 36)); }},
    Exhibit{"triggers", build_triggers, {}},
    Exhibit{"bullets", [](World& world) { scenes::shooting_range(world); }},
    Exhibit{"cloth", [](World& world) { scenes::drapes(world); }},
    Exhibit{"character", [](World& world) { scenes::platforms(world); }},
};

const Exhibit* find_exhibit(std::string_view name) {
    const auto* found = std::ranges::find(exhibits, name, &Exhibit::name);
    return found != exhibits.end() ? found : nullptr;
}

const Exhibit& on_show(const weft::Scenes& stack) {
    const Exhibit* found = find_exhibit(stack.top());
    return found != nullptr ? *found : exhibits.front();
}

// The simulation hears only actions and messages, so a run records and replays.

enum class Action { Point, Grab, Move, Jump };

struct Choice {
    std::string scene;
};

void choose(weft::MessageReader<Choice> choices, weft::Scenes& stack) {
    for (const auto& [player, choice] : choices)
        if (find_exhibit(choice.scene) != nullptr) stack.go_to(choice.scene);
}

void use_hand(World& world) {
    const weft::PlayerInput& input = world.resource<weft::Input>().player(0);
    const Exhibit& exhibit = on_show(world.resource<weft::Scenes>());
    const Vec2 point = exhibit.center + (input.axis2(Action::Point) - stage.center()) / exhibit.zoom;
    if (input.pressed(Action::Grab)) scenes::grab(world, point, 8 / exhibit.zoom);
    if (input.held(Action::Grab))
        scenes::drag_to(world, point);
    else
        scenes::let_go(world);
}

void steer(weft::Query<weft::Character> heroes, const weft::Input& input) {
    for (auto [entity, hero] : heroes) {
        hero.move.x = input.axis2(Action::Move).x * 8;
        hero.drop = input.axis2(Action::Move).y > 0.5F;
        hero.jump = input.held(Action::Jump);
    }
}

// The view.

struct Shown {
    static constexpr bool view = true;

    bool contacts = true;
    bool velocities = true;
};

void time_keys(const weft::Devices& devices, const weft::FrameTime& frame, weft::AppControl& app) {
    const int ticks = weft::math::round_to_int(frame.real_dt * 120); // Twice as fast as it was played.
    if (devices.held(weft::Key::R)) app.rewind(static_cast<weft::Tick>(std::max(ticks, 1)));
    if (devices.pressed(weft::Key::P)) app.paused = !app.paused;
}

void draw(const World& world, weft::Canvas& canvas, const Shown& shown, const weft::Interpolation& interpolation,
          const weft::FrameTime& frame) {
    const Exhibit& exhibit = on_show(world.resource<weft::Scenes>());
    canvas.set_camera(
        {.center = exhibit.center, .zoom = exhibit.zoom, .viewport = {stage.position / screen, stage.size / screen}});
    weft::debug::physics(canvas, world,
                         {.contacts = shown.contacts,
                          .velocities = shown.velocities,
                          .interpolation = &interpolation,
                          .alpha = frame.alpha});
}

void menu(weft::Ui& ui, const weft::Scenes& stack, weft::Messages& messages, Shown& shown) {
    const auto panel = ui.panel("menu", {.anchor = weft::Anchor::Left, .width = 166});
    for (const Exhibit& exhibit : exhibits) {
        const std::string text =
            exhibit.name == stack.top() ? weft::concat("· ", exhibit.name, " ·") : std::string(exhibit.name);
        if (ui.button(text, {.id = exhibit.name})) messages.send(Choice{std::string(exhibit.name)});
    }
    ui.space(8);
    for (const auto& [name, on] : {std::pair("contacts", &shown.contacts), std::pair("velocities", &shown.velocities)})
        if (ui.button(weft::concat(*on ? "hide " : "show ", name), {.id = name})) *on = !*on;
    ui.space(8);
    ui.label("Drag with the mouse.\nHold R to rewind.\nP pauses.\nArrows walk and drop.\nSpace jumps.",
             {.color = weft::colors::light_gray, .size = 15});
}

} // namespace

int main(int argc, char** argv) {
    std::string first(exhibits.front().name);
    std::string names;
    for (const Exhibit& exhibit : exhibits) names += weft::concat(names.empty() ? "" : ", ", exhibit.name);
    weft::App app({.title = "Physics",
                   .rewind_budget = 256'000'000,
                   .flags = {{.name = "--scene",
                              .target = &first,
                              .help = "one of " + names,
                              .recorded = true,
                              .value_name = "NAME"}}},
                  argc, argv);
    if (find_exhibit(first) == nullptr) {
        std::cerr << "--scene: there is no scene '" << first << "'; there are: " << names << '\n';
        return 2;
    }

    weft::add_physics(app, scenes::settings);
    scenes::add_guns(app.simulation());
    for (const Exhibit& exhibit : exhibits)
        app.add_scene(exhibit.name).on_load([&exhibit](World& world) { exhibit.build(world); });
    weft::find_scene(app.simulation(), "triggers").on_update<wrap_around>();
    app.world().resource<weft::Scenes>().go_to(first);

    app.bind(Action::Point, weft::Mouse::Position);
    app.bind(Action::Grab, weft::MouseButton::Left);
    app.bind(Action::Move, weft::arrow_keys, weft::wasd_keys, weft::left_stick);
    app.bind(Action::Jump, weft::Key::Space, weft::PadButton::South);
    app.add_system<choose>(Phase::Input);
    app.add_system<use_hand>(Phase::Input);
    app.add_system<steer>(Phase::Input);

    weft::Theme& theme = app.view().resource<weft::Ui>().theme();
    theme.text_size = 17;
    theme.spacing = 6;
    theme.panel_padding = {14, 14};
    app.view().insert_resource(Shown{});
    app.add_system<time_keys>(Phase::Controls);
    app.add_system<draw>(Phase::Draw);
    app.add_system<menu>(Phase::Draw);
    return app.run();
}
