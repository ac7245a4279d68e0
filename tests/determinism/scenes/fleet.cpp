// Hierarchy: prefabs from code and from files, transforms, velocities, lifetimes, new parents and merged saves.

#include <determinism/scene.hpp>

#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/systems.hpp>
#include <weft/scene/transform.hpp>

namespace fleet {
namespace {

using weft::Entity, weft::Override, weft::Query, weft::Random, weft::Transform, weft::Velocity;

struct Hull {
    std::string name;
    double mass = 1;
};

struct Gun {
    float chance = 0;
    Entity muzzle;
};

weft::Prefab make_dish() {
    weft::Prefab dish;
    dish.set(Transform{.position = {0, -3.3F}, .scale = {0.7F, -1.1F}}, Velocity{.angular = 5});
    weft::Prefab mast = dish;
    return mast.set_child("rim", dish).set_child("rim/feed", dish);
}

void launch(weft::Commands commands, const weft::Prefabs& prefabs, Random& random) {
    if (!random.chance(0.6F)) return;
    const weft::Vec2 position = random.in_circle(400);
    const float spin = random.range(-3.0F, 3.0F);
    const float seconds = random.range(0.3F, 1.5F);
    prefabs.spawn(commands, random.chance(0.5F) ? "frigate.json" : "flagship.json",
                  Override(&Transform::position, position), Velocity{-position, spin},
                  Override("port", &Transform::rotation, spin), weft::Lifetime{seconds});
}

void fire(weft::Commands commands, Query<const Gun> guns, Query<const weft::WorldTransform> places, Random& random) {
    for (auto [entity, gun] : guns) {
        const auto* muzzle = places.try_get<weft::WorldTransform>(gun.muzzle);
        if (muzzle == nullptr || !random.chance(gun.chance)) continue;
        commands.spawn(Transform(*muzzle), Velocity{weft::direction(muzzle->rotation) * 500}, weft::Lifetime{0.21F},
                       weft::Sprite{.image = "bolt.png"});
    }
}

void refit(weft::World& world) {
    std::vector<Entity> ships;
    for (auto [entity, hull] : world.query<const Hull>()) ships.push_back(entity);
    if (ships.empty()) return;
    auto& random = world.resource<Random>();
    const Entity giver = random.pick(ships);
    const Entity taker = random.pick(ships);
    const std::vector<Entity> parts = world.children(giver);
    if (parts.empty() || giver == taker) return;
    const Entity part = random.pick(parts);
    const auto* siblings = world.try_get<const weft::Children>(taker);
    switch (random.below(8)) {
    case 0: world.destroy(part); break;
    case 1: world.set_parent(part, taker); break;
    case 2: world.set_parent(part, taker, siblings != nullptr ? siblings->first : Entity{}); break;
    case 3:
        world.add(part, weft::world_transform(world, part), weft::Lifetime{0.4F});
        world.set_parent(part, {});
        break;
    case 4: world.get<Transform>(giver).teleport(random.in_circle(50)); break;
    case 5: {
        const auto format = random.chance(0.5F) ? weft::SaveFormat::Json : weft::SaveFormat::Binary;
        const std::vector<std::byte> save = weft::entities_to_bytes(world, {&giver, 1}, format).value();
        const Entity twin = weft::merge_bytes(world, save)->roots.at(0);
        world.get<Velocity>(twin).linear *= -1;
        break;
    }
    default: break;
    }
}

void build(weft::Simulation& simulation) {
    weft::add_scene_systems(simulation);
    simulation.prefabs().add("dish", make_dish());
    simulation.add_system<launch>(weft::Phase::Input);
    simulation.add_system<refit>(weft::Phase::Update);
    simulation.add_system<fire>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "fleet", .build = build});

} // namespace
} // namespace fleet
