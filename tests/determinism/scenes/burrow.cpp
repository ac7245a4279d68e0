// Voxels: natural land at the origin and a billion blocks from it, edits, rays, moving boxes and a 3D hierarchy.

#include <determinism/scene.hpp>

#include <weft/scene/systems.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/voxel/noise.hpp>
#include <weft/voxel/queries.hpp>

namespace burrow {
namespace {

using weft::DVec3, weft::IVec2, weft::IVec3, weft::Quat, weft::Query, weft::Random, weft::Transform3, weft::Vec3;
using weft::voxel::Voxels;

/// It keeps to one column, since every load makes the land again.
struct Digger {
    DVec3 home;
    Vec3 velocity;
};

struct Arm {
    float swing = 0;
};

struct Drill {
    weft::voxel::Block load;
    double depth = 0;
};

/// Stands for land that no digger visits.
struct Survey {
    weft::Hash land = 0;
    float noise = 0;
};

constexpr float home_range = 9;

void arrive(weft::Commands commands, const Voxels& voxels, Random& random) {
    for (int index = 0; index < 8; ++index) {
        const int middle = index % 2 == 0 ? -16 : 1'000'000'016;
        const IVec2 place{middle + index - 4, middle};
        const DVec3 home{place.x + 0.5, voxels.height_at(place) + 1.0, place.y + 0.5};
        const float swing = random.range(0.0F, weft::math::tau);
        const weft::Entity digger = commands.spawn(Transform3{.position = home}, Digger{home, {}});
        const weft::Entity arm = commands.spawn(Transform3{{0.2, 0.4, 0}, {}, {1, 0.8F, 1.3F}}, Arm{swing});
        const weft::Entity drill = commands.spawn(Transform3{{0, 0, -0.3}, Quat::from_euler(0.2F, -0.3F)}, Drill{});
        commands.set_parent(arm, digger);
        commands.set_parent(drill, arm);
    }
    commands.spawn(Survey{});
}

void make_columns(Query<Survey> surveys, const Voxels& voxels) {
    using weft::voxel::Biome;
    for (auto [entity, survey] : surveys) {
        if (survey.land != 0) continue;
        for (const Biome biome : {Biome::Forest, Biome::Desert, Biome::Tundra, Biome::Mountains}) {
            IVec2 column{0, -7};
            while (natural_ground(voxels.terrain(), column * weft::voxel::chunk_side).biome != biome) ++column.x;
            for (const weft::voxel::Chunk& chunk : natural_land(voxels.terrain(), column))
                survey.land = weft::hash_text(chunk.to_text(), survey.land);
        }
    }
}

void sample(Query<Survey> surveys, const Voxels& voxels, Random& random) {
    const weft::voxel::Noise noise(random.next(), {.wavelength = 77, .count = 5, .gain = 0.6F});
    for (auto [entity, survey] : surveys) {
        for (int count = 0; count < 20; ++count) {
            const int x = random.range(-weft::voxel::max_cell, weft::voxel::max_cell);
            const weft::voxel::Ground ground = natural_ground(voxels.terrain(), {x, x / 3});
            survey.land = weft::hash_combine(survey.land, static_cast<weft::Hash>(ground.height));
            survey.noise += noise.at(IVec3{x, ground.height, -x}, random.direction3()) + noise.at(IVec2{x, count});
        }
    }
}

void walk(Query<Transform3, Digger> diggers, const Voxels& voxels, Random& random) {
    for (auto [entity, transform, digger] : diggers) {
        const Vec3 stray = weft::to_vec3(transform.position - digger.home) * Vec3{1, 0, 1};
        const Quat turn = Quat::from_axis_angle({0, 1, 0}, random.range(-0.3F, 0.4F));
        transform.rotation =
            weft::length(stray) > home_range ? Quat::looking(-stray) : weft::normalize(turn * transform.rotation);
        digger.velocity = transform.forward() * 0.3F + Vec3{0, digger.velocity.y - 0.06F, 0};
        const weft::voxel::Moved moved =
            move_box(voxels, {transform.position, {0.6F, 1.7F, 0.6F}}, digger.velocity, {.step_height = 1});
        transform.position = moved.center;
        if (moved.blocked.y != 0) digger.velocity.y = random.chance(0.1F) ? 0.45F : 0;
    }
}

void swing(Query<Transform3, Arm> arms) {
    for (auto [entity, transform, arm] : arms) {
        arm.swing += 0.37F;
        transform.rotation = Quat::from_euler(weft::math::cos(arm.swing), 0.6F * weft::math::sin(arm.swing) - 0.5F);
    }
}

void dig(Query<const weft::WorldTransform3, Drill> drills, Voxels& voxels, Random& random) {
    for (auto [entity, place, drill] : drills) {
        const auto hit = cast_ray(voxels, place.position, Transform3(place).forward(), 3);
        if (!hit || voxels.type_at(hit->cell).has_tag("unbreakable")) continue;
        drill.depth += hit->distance;
        if (random.chance(0.2F)) {
            voxels.set(hit->cell + hit->normal, drill.load);
        } else if (random.chance(0.05F) && hit->cell.y > 1) {
            voxels.fill(hit->cell - IVec3{1, 1, 1}, hit->cell + IVec3{1, 0, 1}, weft::voxel::air);
        } else {
            drill.load = hit->block;
            voxels.set(hit->cell, weft::voxel::air);
        }
    }
}

void build(weft::Simulation& simulation) {
    weft::add_scene_systems3(simulation);
    weft::add_voxels(simulation, {.blocks = "burrow_blocks.json", .terrain = {.height = 64, .sea_level = 22}});
    simulation.add_system<arrive>(weft::Phase::Start);
    simulation.add_system<make_columns>(weft::Phase::Input);
    simulation.add_system<sample>(weft::Phase::Update);
    simulation.add_system<walk>(weft::Phase::Update);
    simulation.add_system<swing>(weft::Phase::Update);
    simulation.add_system<dig>(weft::Phase::Late);
}

const determinism::Registration registration({.name = "burrow", .build = build, .ticks = 60, .keeps_saves = true});

} // namespace
} // namespace burrow
