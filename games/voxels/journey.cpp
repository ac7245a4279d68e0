#include "journey.hpp"

#include "bodies.hpp"
#include "herd.hpp"
#include "player.hpp"
#include "water.hpp"

namespace voxels {
namespace {

Outlook outlook_for(const Beginning& beginning, const Voxels& land) {
    Outlook outlook = beginning.feet ? Outlook{*beginning.feet} : find_outlook(land);
    if (beginning.look) outlook = {outlook.feet, beginning.look->x, beginning.look->y};
    const Body body{.size = Player::size};
    while (voxel::overlaps(land, body.box_at(outlook.feet))) outlook.feet.y = math::floor(outlook.feet.y) + 1;
    return outlook;
}

void settle(const Beginning& beginning, const Voxels& land, Day& day, Random& random, const Commands& commands) {
    const Outlook outlook = outlook_for(beginning, land);
    day = {static_cast<double>(beginning.hour)};
    spawn_player(commands, outlook);
    spawn_first_creatures(commands, land, outlook, random);
}

struct FirstWorld {
    Beginning beginning;

    void update(const Voxels& land, Day& day, Random& random, Commands commands) const {
        settle(beginning, land, day, random, commands);
    }
};

void begin_new_world(MessageReader<NewWorld> requests, Query<With<Body>> bodies, State<Screen>& screen, Voxels& land,
                     Flow& flow, Day& day, Random& random, Commands commands) {
    if (requests.empty() || screen.current != Screen::Title) return;
    voxel::Terrain terrain;
    terrain.seed = (*requests.begin()).message.seed;
    land.reset(terrain);
    flow = {};
    for (auto [entity] : bodies) commands.destroy(entity);
    settle({}, land, day, random, commands);
    screen.set(Screen::Playing);
}

void change_screen(MessageReader<Play> plays, MessageReader<ShowTitle> titles, const Input& input,
                   State<Screen>& screen) {
    if (screen.current == Screen::Title && (!plays.empty() || input.pressed(Action::Jump))) screen.set(Screen::Playing);
    if (!titles.empty()) screen.set(Screen::Title);
}

} // namespace

void add_journey(Simulation& simulation, const Beginning& beginning) {
    simulation.add_state(beginning.screen);
    simulation.add_system(Phase::Start, FirstWorld{beginning});
    simulation.add_system<begin_new_world>(Phase::Input);
    simulation.add_system<change_screen>(Phase::Input);
}

} // namespace voxels
