#include "game.hpp"

#include "bodies.hpp"
#include "building.hpp"
#include "creatures.hpp"
#include "herd.hpp"
#include "hotbar.hpp"
#include "player.hpp"
#include "saves.hpp"
#include "view.hpp"
#include "water.hpp"

namespace voxels {
namespace {

void add_rules(Simulation& simulation, const Settings& settings) {
    weft::add_voxels(simulation, settings.land);
    // Within a phase, systems run in the order added. Everything decides in Update and moves in Physics. Blocks change
    // in Late, from where the player has got to.
    add_journey(simulation, settings.beginning.value_or(Beginning{}));
    add_day(simulation);
    add_player(simulation);
    add_hotbar(simulation);
    add_herd(simulation);
    add_creatures(simulation);
    add_bodies(simulation);
    add_building(simulation);
    add_water(simulation);
}

} // namespace

void add_game(weft::App& app, const Settings& settings) {
    weft::add_first_person(app, Action::Look);
    add_rules(app.simulation(), settings);

    app.view().insert_resource(Overlays{.hud = settings.hud});
    add_preferences(app, settings.save_folder, settings.quality);
    add_saves(app, settings.save_folder, !settings.beginning && app.simulation().options().seed == 0);
    add_controls(app);
    add_camera(app);
    add_scenery(app);
    add_effects(app);
    add_hud(app);
    add_readouts(app);
    add_palette(app);
    add_menus(app);
    add_sound(app);
}

} // namespace voxels
