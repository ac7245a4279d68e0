#include "game.hpp"

#include "collision.hpp"
#include "controls.hpp"
#include "enemies.hpp"
#include "flight.hpp"
#include "guns.hpp"
#include "match.hpp"
#include "pickups.hpp"
#include "player.hpp"
#include "view.hpp"
#include "waves.hpp"

#include <weft/app/online.hpp>

namespace shooter {

weft::AppOptions app_options(Settings& settings) {
    const weft::Flag wave{.name = "--wave",
                          .target = &settings.first_wave,
                          .help = "Start at this wave",
                          .min = 1,
                          .max = 99,
                          .recorded = true};
    return {.title = "Starloom", .size = weft::floor_to_int(arena.size), .version = "2", .flags = {wave}};
}

void add_game(weft::App& app, const Settings& settings) {
    weft::add_rollback(app, {.max_players = player_count});

    // The simulation. Within a phase, systems run in the order added, so a contact becomes a strike and a strike
    // becomes a wreck in the same tick.
    add_match(app);
    add_waves(app, settings.first_wave);
    add_flight(app);
    add_collision(app);
    add_pickups(app);
    add_player(app);
    add_enemies(app);
    add_guns(app);

    // The view.
    add_controls(app);
    add_backdrop(app);
    add_effects(app);
    add_fireballs(app);
    add_glows(app);
    add_pop_ups(app);
    add_hud(app);
    add_menus(app);
    add_lobby(app);
    add_sound(app);
    add_preferences(app, settings.user_folder);
}

} // namespace shooter
