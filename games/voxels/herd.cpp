#include "herd.hpp"

#include "creatures.hpp"
#include "player.hpp"

namespace voxels {
namespace {

constexpr Tick ticks_between_arrivals = 45;
constexpr float nearest_arrival = 24;
constexpr float furthest_arrival = 48;
constexpr float leaving_distance = 64;

/// Only on grass under the open sky.
bool try_to_spawn(const Commands& commands, const Voxels& land, DVec3 around, Vec3 offset, float grown,
                  Random& random) {
    IVec3 cell = weft::floor_to_int(around) + weft::floor_to_int(offset);
    if (!land.contains({cell.x, 0, cell.z})) return false;
    cell.y = land.height_at({cell.x, cell.z});
    const Block ground = land.get(cell - above);
    if ((ground != Block("grass") && ground != Block("snowy_grass")) || is_water(land.type_at(cell))) return false;
    const float yaw = random.range(-math::pi, math::pi);
    spawn_creature(commands, foot_of(cell), {.random = random.fork(), .yaw = yaw, .grown = grown});
    return true;
}

void come_and_go(Query<const Transform3, With<Creature>> creatures, Query<const Transform3, With<Player>> players,
                 const Voxels& land, const Time& time, Random& random, Commands commands) {
    if (time.tick % ticks_between_arrivals != 0) return;
    const DVec3 player = players.get<Transform3>(players.single()).position;
    for (auto [entity, place] : creatures)
        if (weft::length(level(weft::to_vec3(place.position - player))) > leaving_distance) commands.destroy(entity);
    if (creatures.count() >= most_creatures) return;
    const Vec3 way = ahead_of(random.range(-math::pi, math::pi));
    const float distance = random.range(nearest_arrival, furthest_arrival);
    try_to_spawn(commands, land, player, way * distance, 0.05F, random);
}

} // namespace

void spawn_first_creatures(const Commands& commands, const Voxels& land, const Outlook& outlook, Random& random) {
    for (int tries = 0, spawned = 0; tries < 12 && spawned < 3; ++tries) {
        const Vec3 way = ahead_of(outlook.yaw + random.range(-0.7F, 0.7F));
        const float distance = random.range(7.0F, 16.0F);
        if (try_to_spawn(commands, land, outlook.feet, way * distance, 1, random)) ++spawned;
    }
}

void add_herd(Simulation& simulation) {
    simulation.add_system<come_and_go>(Phase::Update);
}

} // namespace voxels
