#include "creatures.hpp"

#include "bodies.hpp"
#include "player.hpp"

#include <weft/scene/mesh.hpp>

namespace voxels {
namespace {

constexpr Vec3 creature_size{0.875F, 0.9375F, 0.875F};
// The joints of the models that art/creature.py makes.
constexpr DVec3 neck_joint{0, 0.625, -0.5};
constexpr std::array<DVec3, 4> hip_joints{
    {{-0.25, 0.375, -0.3125}, {0.25, 0.375, -0.3125}, {0.25, 0.375, 0.3125}, {-0.25, 0.375, 0.3125}}};

constexpr float strolling_speed = 1.3F;
constexpr float shying_speed = 3;
// How near the player is when it looks round, stops to watch, and makes off.
constexpr float glancing_distance = 8;
constexpr float watching_distance = 4.5F;
constexpr float shying_distance = 1.6F;

/// Ground that is dry, and at most a step up or down.
bool is_footing(const Voxels& land, IVec3 cell) {
    for (int rise = 1; rise >= -2; --rise) {
        const BlockType& type = land.type_at(cell + above * rise);
        if (is_water(type)) return false;
        if (type.solid) return rise < 1;
    }
    return false;
}

bool can_go(const Voxels& land, DVec3 feet, Vec3 way) {
    const auto cell_at = [&](float distance) {
        return weft::floor_to_int(raised(feet, 0.1F) + weft::to_dvec3(way * distance));
    };
    return is_footing(land, cell_at(0.5F)) && is_footing(land, cell_at(1));
}

void set_mood(Creature& creature, Mood mood, float seconds, const Time& time) {
    creature.mood = mood;
    creature.until = tick_after(seconds, time);
}

void pass_the_time(Creature& creature, const Time& time) {
    const Mood mood = creature.random.pick(std::array{Mood::Rest, Mood::Graze, Mood::Stroll, Mood::Stroll});
    set_mood(creature, mood, creature.random.range(2.0F, 6.0F), time);
    if (mood == Mood::Stroll) creature.heading = creature.yaw + creature.random.range(-1.5F, 1.5F);
}

/// True if it has only now noticed the player.
bool think(Creature& creature, Vec3 to_player, const Time& time) {
    const float distance = weft::length(to_player - Vec3{0, 1, 0});
    const Mood before = creature.mood;
    if (before == Mood::Shy && time.tick < creature.until) return false;
    if (distance < shying_distance) {
        set_mood(creature, Mood::Shy, 1.2F, time);
        creature.heading = yaw_of(-to_player);
    } else if (distance < watching_distance) {
        set_mood(creature, Mood::Watch, 1, time);
        if (math::abs(math::wrap_angle(yaw_of(to_player) - creature.heading)) > 0.8F)
            creature.heading = yaw_of(to_player);
    } else if (time.tick >= creature.until) {
        pass_the_time(creature, time);
    }
    return creature.mood >= Mood::Watch && before < Mood::Watch;
}

void amble(Creature& creature, Body& body, DVec3 feet, const Voxels& land, const Time& time) {
    const float turn = math::wrap_angle(creature.heading - creature.yaw);
    creature.yaw = math::wrap_angle(creature.yaw + math::clamp(turn, -4 * time.dt, 4 * time.dt));
    const Vec3 way = ahead_of(creature.yaw);

    const bool wet = body.immersion > 0;
    float speed = creature.mood == Mood::Shy             ? shying_speed
                  : creature.mood == Mood::Stroll || wet ? strolling_speed
                                                         : 0;
    if (math::abs(turn) > 1) speed = 0;
    const bool barred = speed > 0 && body.grounded && !wet && !can_go(land, feet, way);
    const bool hops = speed > 0 && !barred && body.at_wall && (body.grounded || wet) &&
                      fits_ahead(land, body, feet, way, math::floor_to_int(feet.y + 0.1) + (body.grounded ? 1 : 2));
    if ((barred || (body.at_wall && !hops && (body.grounded || wet))) && math::abs(turn) < 0.1F)
        creature.heading = creature.yaw + creature.random.range(1.5F, math::tau - 1.5F);

    drive(body, barred ? Vec3{} : way * speed, 24, time);
    if (body.swimming()) body.velocity.y = math::move_towards(body.velocity.y, 1, 30 * time.dt);
    if (hops) body.velocity.y = jump_speed;
}

void wander(Query<Creature, Body, const Transform3> creatures,
            Query<const FirstPerson, const Transform3, With<Player>> players, const Voxels& land, const Time& time,
            EventWriter<Happening> happenings) {
    const Entity player = players.single();
    const DVec3 eye = players.get<FirstPerson>(player).eye_place(players.get<Transform3>(player)).position;
    for (auto [entity, creature, body, place] : creatures) {
        const Vec3 to_player = weft::to_vec3(eye - place.position);
        if (think(creature, to_player, time) || creature.random.chance(time.dt / 40))
            happenings.send({What::Call, place.position});
        amble(creature, body, place.position, land, time);

        Vec2 glance{0, creature.mood == Mood::Graze ? -0.9F : 0};
        if (weft::length(to_player) < glancing_distance && creature.mood != Mood::Shy) {
            const Vec3 line = to_player - weft::to_vec3(neck_joint * DVec3{0, 1, 0});
            glance = {math::clamp(math::wrap_angle(yaw_of(line) - creature.yaw), -1.1F, 1.1F),
                      math::clamp(math::atan2(line.y, weft::length(level(line))), -0.6F, 0.6F)};
        }
        creature.glance = weft::lerp(creature.glance, glance, 6 * time.dt);
    }
}

void move_limbs(Query<Creature, const Body> creatures, Query<Transform3> places, const Time& time) {
    for (auto [entity, creature, body] : creatures) {
        const float speed = weft::length(level(body.velocity));
        creature.gait = math::wrap_angle(creature.gait + 6 * speed * time.dt);
        creature.grown = math::move_towards(creature.grown, 1, time.dt);

        Transform3& place = places.get<Transform3>(entity);
        place.rotation = Quat::from_euler(creature.yaw, 0);
        place.scale = Vec3{1, 1, 1} * creature.grown;
        places.get<Transform3>(creature.head).rotation = Quat::from_euler(creature.glance.x, creature.glance.y);
        // The hips are listed round the body, so legs that are diagonally opposite swing together.
        float swing = math::min(0.45F * speed, 0.8F) * math::sin(creature.gait);
        for (const Entity leg : creature.legs)
            places.get<Transform3>(leg).rotation = Quat::from_euler(0, std::exchange(swing, -swing));
    }
}

} // namespace

Entity spawn_creature(const Commands& commands, DVec3 feet, const Creature& creature) {
    const Entity root =
        commands.spawn(Transform3{feet, Quat::from_euler(creature.yaw, 0), Vec3{1, 1, 1} * creature.grown},
                       Body{.size = creature_size});
    const auto attach = [&](AssetId model, DVec3 joint) {
        const Entity part = commands.spawn(Transform3{joint}, weft::Mesh{.model = model});
        commands.set_parent(part, root);
        return part;
    };
    Creature whole = creature;
    whole.heading = creature.yaw;
    attach("creature_body.glb", {});
    whole.head = attach("creature_head.glb", neck_joint);
    for (std::size_t leg = 0; leg < hip_joints.size(); ++leg)
        whole.legs[leg] = attach("creature_leg.glb", hip_joints[leg]);
    commands.add(root, whole);
    return root;
}

void add_creatures(Simulation& simulation) {
    simulation.add_system<wander>(Phase::Update);
    simulation.add_system<move_limbs>(Phase::Late);
}

} // namespace voxels
