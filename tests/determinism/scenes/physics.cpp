// All of physics at once: the example's scenes side by side, a pile that is large enough for the solver's threads, a
// character that plays at random, and bodies that come and go.

#include <determinism/scene.hpp>

#include <physics/hand.hpp>
#include <physics/scenes.hpp>

#include <weft/physics.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>

namespace physics {
namespace {

namespace scenes = physics_scenes;
using weft::Entity, weft::Random, weft::Tick, weft::Transform, weft::Vec2, weft::World;

constexpr Tick ticks = 100;
constexpr Vec2 hills{50, 0};
constexpr Vec2 stack{250, 0};

struct Cast {
    std::vector<Entity> shapes;
    Entity car;
    Entity sleeper;
};

/// Events are gone after a tick, and queries leave nothing behind, so this keeps something of them for the hash.
struct Log {
    int began = 0;
    int ended = 0;
    int triggered = 0;
    float impulse = 0;
    std::vector<float> ranges;
};

void set_up(World& world) {
    Cast& cast = world.resource<Cast>();
    cast.car = scenes::machines(world, 8).car;
    cast.shapes = scenes::hillside(world, 32, hills);
    // Thrown down, so that they spend most of the run among the hills.
    for (const Entity shape : cast.shapes) world.get<weft::Velocity>(shape).linear = {-2, 14};
    scenes::shooting_range(world, 200, {100, 0});
    scenes::drapes(world, 5, {150, 0});
    scenes::platforms(world, {200, 0});
    cast.sleeper = scenes::build(world, scenes::pyramid(3), stack).back();
    scenes::build(world, scenes::moving_triggers(20, 8), {0, -8});
}

/// These are most of the scene's cost, so they do not stay long.
void add_crowd(World& world) {
    const auto add = [&](const scenes::Plan& plan, Vec2 origin, Vec2 velocity) {
        for (const Entity body : scenes::build(world, plan, origin))
            world.add(body, weft::Velocity{velocity}, weft::Lifetime{0.25F});
    };
    add(scenes::pyramid(30), {0, 100}, {});
    add(scenes::circle_bin(200, 40), {-3000, 100}, {1, 8});
}

void direct(World& world) {
    const Cast& cast = world.resource<Cast>();
    const Tick tick = world.resource<weft::Time>().tick;
    const auto place_of = [&](Entity entity) { return world.get<const Transform>(entity).position; };
    switch (tick) {
    case 10: scenes::grab(world, place_of(cast.car), 0.1F); break;
    case 20: scenes::drag_to(world, place_of(cast.car) + Vec2{4, -2}); break;
    case 30: add_crowd(world); break;
    case 50: scenes::let_go(world); break;
    case 60: world.add(cast.shapes[0], weft::Disabled{}); break;
    case 66: world.remove<weft::Disabled>(cast.shapes[0]); break;
    case 70: world.get<Transform>(cast.shapes[1]).teleport(hills + Vec2{11, -9}); break;
    case 75: scenes::crate_pile(world, 6, world.resource<Random>().next(), {-50, 0}); break;
    case 80:
        if (!world.get<const weft::BodyState>(cast.sleeper).asleep())
            throw weft::Error("the small pyramid should be asleep by now");
        world.get<weft::Body>(cast.sleeper).add_impulse({3, 1}, {0, -0.5F});
        break;
    default: break;
    }
    if (tick % 9 == 8) world.destroy(cast.shapes[2 + world.resource<Random>().below(cast.shapes.size() - 2)]);
}

void play(weft::Query<weft::Character> heroes, Random& random) {
    for (auto [entity, hero] : heroes) {
        hero.move.x = random.range(6.0F, 14.0F);
        hero.jump = random.chance(hero.jump ? 0.7F : 0.03F);
    }
}

void keep_log(weft::EventReader<weft::ContactBegan> beginnings, weft::EventReader<weft::ContactEnded> endings,
              weft::EventReader<weft::PhysicsFault> faults, Log& log) {
    for (const auto& [contact] : beginnings) {
        ++(contact.trigger ? log.triggered : log.began);
        log.impulse += contact.impulse;
    }
    log.ended += static_cast<int>(endings.size());
    if (!faults.empty()) throw weft::Error(faults.begin()->message);
}

void survey(World& world) {
    if (world.resource<weft::Time>().tick % 25 != 24) return;
    const weft::Colliders colliders(world);
    std::vector<float>& ranges = world.resource<Log>().ranges;
    for (const Vec2 eye : {hills + Vec2{3, -15}, Vec2{200, -11}}) {
        const Vec2 to = eye + Vec2{0, 20} + world.resource<Random>().in_circle(10);
        for (const weft::RayHit& hit : colliders.cast_ray_all(eye, to)) ranges.push_back(hit.distance);
        if (const auto hit = colliders.cast_shape(weft::Box{{1, 2}}, 0.3F, eye, to)) ranges.push_back(hit->distance);
    }
}

void build(weft::Simulation& simulation) {
    weft::add_physics(simulation, scenes::settings);
    scenes::add_guns(simulation);
    simulation.world().insert_resource(Cast{});
    simulation.world().insert_resource(Log{});
    simulation.add_system<set_up>(weft::Phase::Start);
    simulation.add_system<direct>(weft::Phase::Update);
    simulation.add_system<play>(weft::Phase::Update);
    simulation.add_system<keep_log>(weft::Phase::Late);
    simulation.add_system<survey>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "physics", .build = build, .ticks = ticks});

} // namespace
} // namespace physics
