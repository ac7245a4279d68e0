// What a server tells its clients, and what they work out for themselves.

#include "boss.hpp"
#include "guards.hpp"
#include "hero.hpp"
#include "journey.hpp"
#include "loot.hpp"
#include "rooms.hpp"
#include "rules.hpp"
#include "swarm.hpp"
#include "walls.hpp"

#include <weft/ai/senses.hpp>
#include <weft/ai/state_machine.hpp>
#include <weft/scene/timer.hpp>

namespace dungeon {

weft::net::Replication shared_with_clients() {
    weft::net::Replication shared;
    shared.appearance().components<Look, Light, Pose, Health, Hero, Missile, Shockwave>();
    shared.components<Guard, weft::ViewCone, weft::MachineProgress, Beetle, Boss>();
    shared.components<Room, Door, Sign, Shrine, Chest, Pickup>();
    shared.resources<Party, PathGrid, Sight>().event_at<Happening>("where").events<Found>().messages<NewGame>();

    // A client moves its own hero and that hero's arrows. Who is hurt is for the server to say.
    shared.predict_only<move_heroes, wield_weapons, fly_missiles>().owner_components<Velocity, weft::Lifetime>();

    // The camera shows up to 370 pixels to one side of the hero.
    shared.area(400).everywhere<Hero, Room>();
    shared.quantize<Transform>("position", 0.25).quantize<Transform>("rotation", static_cast<double>(math::radians(3)));
    shared.quantize<Pose>("facing", 0.01).quantize<Hero>("velocity", 100);
    shared.quantize<weft::ViewCone>("facing", 0.01).interpolate<weft::ViewCone>("facing");
    shared.leave_out<Beetle>("gnawing").leave_out<Guard>("last_known").leave_out<Guard>("last_seen");
    return shared;
}

} // namespace dungeon
