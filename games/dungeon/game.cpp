#include "game.hpp"

#include "rules.hpp"
#include "view.hpp"

namespace dungeon {

weft::AppOptions app_options(Settings& settings) {
    const weft::Flag room{.name = "--room",
                          .target = &settings.room,
                          .help = "Start in this room, such as nest or belfry, and save nothing",
                          .recorded = true};
    return {.title = title, .size = weft::floor_to_int(screen_size), .version = "1", .flags = {room}};
}

void add_game(weft::App& app, const Settings& settings) {
    add_rules(app.simulation(), {.first_room = settings.room});
    weft::add_replication(app, shared_with_clients());

    add_camera(app);
    add_controls(app, settings.save_folder);
    add_figures(app);
    add_lighting(app);
    add_effects(app);
    add_party_hud(app);
    add_hud(app);
    add_menus(app);
    add_sound(app);
    add_saves(app, settings.save_folder, settings.room.empty());
}

} // namespace dungeon
