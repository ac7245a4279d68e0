#include "game.hpp"

#include "blocks.hpp"
#include "enemies.hpp"
#include "hero.hpp"
#include "journey.hpp"
#include "props.hpp"
#include "view.hpp"

namespace platformer {
namespace {

void bind_controls(weft::App& app) {
    using weft::Analog, weft::ButtonPair, weft::Key, weft::PadAxis, weft::PadButton;
    app.bind(Action::Run, ButtonPair{Key::Left, Key::Right}, ButtonPair{Key::A, Key::D},
             ButtonPair{PadButton::Left, PadButton::Right}, Analog{PadAxis::LeftX});
    app.bind(Action::Down, Key::Down, Key::S, PadButton::Down, Analog{PadAxis::LeftY, Analog::Range::Positive});
    app.bind(Action::Jump, Key::Space, Key::Z, PadButton::South);
}

} // namespace

weft::AppOptions app_options(Settings& settings) {
    const weft::Flag level{.name = "--level",
                           .target = &settings.level,
                           .help = "Start in this level, and save no progress",
                           .min = 1,
                           .max = level_count,
                           .recorded = true};
    return {.title = title, .size = weft::floor_to_int(screen_size), .version = "1", .flags = {level}};
}

void add_game(weft::App& app, const Settings& settings) {
    weft::add_physics(app, {.gravity = {0, gravity}, .length_scale = 16});
    weft::add_levels(app);

    // The simulation. Within a phase, systems run in the order added, so the hero answers a spring, a spike or an enemy
    // in the tick of the touch.
    add_journey(app, settings.level > 0 ? std::optional(settings.level - 1) : std::nullopt);
    add_props(app);
    add_blocks(app);
    add_enemies(app);
    add_hero(app);

    // The view.
    bind_controls(app);
    add_camera(app);
    add_effects(app);
    add_hud(app);
    add_menus(app);
    add_sound(app);
    add_preferences(app, settings.save_folder);
    if (settings.level == 0) add_saves(app, settings.save_folder);
}

} // namespace platformer
