#include "small_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace small_world {
namespace {

constexpr Vec3 person{0.6F, 1.8F, 0.6F};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Box3 standing_at(double x, double feet, double z) {
    return {{x, feet + 0.9, z}, person};
}

/// Stones strewn in the air about the corner of eight chunks.
struct Rubble {
    explicit Rubble(IVec3 shift = {}) {
        weft::Random random = weft::Random::seeded(11);
        for (int count = 0; count < 120; ++count) {
            cells.push_back(shift + IVec3{random.range(-6, 6), random.range(26, 38), random.range(-6, 6)});
            voxels.set(cells.back(), stone);
        }
    }

    /// When a box that moves by `motion` in a time of 1 first overlaps a cell that it does not start in.
    [[nodiscard]] double first_overlap(DVec3 center, DVec3 half, DVec3 motion) const {
        double first = std::numeric_limits<double>::infinity();
        for (const IVec3 cell : cells) {
            double enter = -1e30;
            double leave = 1e30;
            for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
                const double low = to_dvec3(cell).*axis - half.*axis - center.*axis;
                const double high = low + 1 + 2 * half.*axis;
                if (motion.*axis == 0) {
                    if (low >= 0 || high <= 0) leave = -1e30;
                    continue;
                }
                enter = std::max(enter, std::min(low / motion.*axis, high / motion.*axis));
                leave = std::min(leave, std::max(low / motion.*axis, high / motion.*axis));
            }
            if (enter >= 0 && enter < leave) first = std::min(first, enter);
        }
        return first;
    }

    Voxels voxels{few_types(), {.height = 64}, flat_land({})};
    std::vector<IVec3> cells;
};

TEST(Rays, AgreeWithATestOfEveryBlock) {
    const Rubble rubble;
    weft::Random random = weft::Random::seeded(1);
    int hits = 0;
    for (int ray = 0; ray < 1500; ++ray) {
        const DVec3 from{random.range(-8.0, 8.0), random.range(24.0, 40.0), random.range(-8.0, 8.0)};
        const Vec3 direction = random.direction3() * 3;
        if (rubble.voxels.get(floor_to_int(from))) continue;
        const double expected = rubble.first_overlap(from, {}, normalize(to_dvec3(direction)));
        const std::optional<BlockHit> hit = cast_ray(rubble.voxels, from, direction, 10);
        ASSERT_EQ(hit.has_value(), expected <= 10) << ray;
        if (!hit) continue;
        ++hits;
        ASSERT_NEAR(hit->distance, expected, 1e-9);
        ASSERT_EQ(floor_to_int(hit->point - to_dvec3(hit->normal) * 0.5), hit->cell);
        ASSERT_TRUE(hit->block == stone && rubble.voxels.get(hit->cell + hit->normal) == air);
    }
    EXPECT_GT(hits, 200);
}

TEST(Rays, DoNotSlipBetweenBlocksThatShareAnEdge) {
    Voxels voxels = level_world();
    voxels.set({30, 9, 89}, stone);
    voxels.set({29, 9, 90}, stone);
    const std::optional<BlockHit> hit = cast_ray(voxels, {0, 9.5, 0}, {1, 0, 3}, 200);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->point, (DVec3{30, 9.5, 90}));
    EXPECT_EQ(hit->cell, (IVec3{30, 9, 89}));
    EXPECT_EQ(hit->normal, (IVec3{-1, 0, 0}));
}

TEST(Rays, FromAFaceMeetItOnlyWhenTheyLeadIntoIt) {
    Voxels voxels = level_world();
    voxels.set({0, 8, 0}, dirt);
    EXPECT_FALSE(cast_ray(voxels, {0.5, 4, 0.5}, {1, 0, 0}, 100));
    EXPECT_EQ(cast_ray(voxels, {0.5, 4, 0.5}, {0, -1, 0}, 0).value().normal, (IVec3{0, 1, 0}));
    EXPECT_EQ(cast_ray(voxels, {0.5, 4, 0.5}, {0, 1, 0}, 4).value().block, dirt);
    EXPECT_EQ(cast_ray(voxels, {0.5, 8, 0.5}, {0, -1, 0}, 9).value().block, stone);
    EXPECT_EQ(cast_ray(voxels, {0.5, 8.5, 0.5}, {0, -1, 0}, 9).value().normal, IVec3{});
}

TEST(Rays, PassWhatIsNotSolidUnlessAFilterSaysOtherwise) {
    Voxels voxels = level_world();
    voxels.set({0, 4, 0}, water);
    const auto visible = [](const BlockType& type) { return type.look != Look::Empty; };
    EXPECT_EQ(cast_ray(voxels, {0.5, 900, 0.5}, {0, -1e-40F, 0}, max_reach).value().block, stone);
    EXPECT_EQ(cast_ray(voxels, {0.5, 900, 0.5}, {0, -3e38F, 0}, max_reach, visible).value().block, water);
    EXPECT_FALSE(overlaps(voxels, standing_at(0.5, 4, 0.5)));
    EXPECT_TRUE(overlaps(voxels, standing_at(0.5, 4, 0.5), visible));
}

TEST(Queries, RefuseNumbersBeyondTheirLimits) {
    const Voxels voxels = level_world();
    EXPECT_FALSE(cast_ray(voxels, {0, 1, 0}, {}, 5));
    EXPECT_THAT(error_from([&] { return cast_ray(voxels, {}, {not_a_number, 0, 0}, 5); }), mentions("direction"));
    EXPECT_THAT(error_from([&] { return cast_ray(voxels, {1e12, 0, 0}, {1, 0, 0}, 5); }), mentions("start"));
    EXPECT_THAT(error_from([&] { return cast_ray(voxels, {}, {1, 0, 0}, 1e30); }), mentions("reach", "4096"));
    EXPECT_THAT(error_from([&] { return cast_box(voxels, {}, {0, 5000, 0}); }), mentions("motion", "4096"));
    EXPECT_THAT(error_from([&] { return move_box(voxels, {}, {0, not_a_number, 0}); }), mentions("motion"));
    EXPECT_THAT(error_from([&] { return overlaps(voxels, {{}, {1, 0, 1}}); }), mentions("size"));
    EXPECT_THAT(error_from([&] { return move_box(voxels, {}, {}, {.step_height = -1}); }), mentions("step height"));
}

TEST(Boxes, TouchingIsNotOverlapping) {
    EXPECT_TRUE(overlaps({{-0.5, 0.5, 0.5}}, {-1, 0, 0}));
    for (const IVec3 beside : {IVec3{0, 0, 0}, {-2, 0, 0}, {-1, 1, 0}, {-1, 0, -1}})
        EXPECT_FALSE(overlaps({{-0.5, 0.5, 0.5}}, beside));
    const Voxels voxels = level_world();
    for (int centimetres = 1; centimetres < 900; ++centimetres)
        ASSERT_FALSE(
            overlaps(voxels, {{0, 4 + centimetres / 200.0, 0}, {1, static_cast<float>(centimetres) / 100, 1}}));
}

TEST(Boxes, SweepsAgreeWithATestOfEveryBlock) {
    const Rubble rubble;
    weft::Random random = weft::Random::seeded(2);
    int hits = 0;
    for (int sweep = 0; sweep < 2000; ++sweep) {
        // Every other one is on a coarse grid, where faces touch and crossings coincide all the time.
        const int parts = sweep % 2 == 0 ? 4 : 1024;
        const auto draw = [&](int low, int high) {
            const auto part = [&] { return random.range(low * parts, high * parts) / static_cast<double>(parts); };
            return DVec3{part(), part(), part()};
        };
        const DVec3 center = draw(-7, 7) + DVec3{0, 32, 0};
        const DVec3 half = draw(0, 1) + DVec3{0.25, 0.25, 0.25};
        const DVec3 motion = draw(-4, 4);
        const Box3 box{center, to_vec3(half * 2)};
        const double expected = rubble.first_overlap(center, half, motion);
        const std::optional<BlockHit> hit = cast_box(rubble.voxels, box, to_vec3(motion));
        ASSERT_EQ(hit.has_value(), expected < 1) << sweep;
        if (!hit) continue;
        ++hits;
        ASSERT_LT(distance(hit->point, center + motion * expected), 2 * box_grid) << sweep;
        ASSERT_LT(dot(to_dvec3(hit->normal), motion), 0);
        ASSERT_TRUE(hit->block == stone && !overlaps({hit->point, box.size}, hit->cell));
    }
    EXPECT_GT(hits, 500);
}

TEST(Boxes, DoNotTunnelAndCanLeaveABlockThatTheyAreIn) {
    Voxels voxels = level_world();
    voxels.set({0, 20, 0}, dirt);
    const std::optional<BlockHit> hit = cast_box(voxels, {{0.5, 4000, 0.5}, {0.01F, 0.01F, 0.01F}}, {0, -4096, 0});
    EXPECT_EQ(hit.value().cell, (IVec3{0, 20, 0}));
    EXPECT_FALSE(cast_box(voxels, {{0.5, 20.5, 0.5}}, {3, 0, 0}));
    EXPECT_EQ(cast_box(voxels, standing_at(1.1, 6, -0.1), {0, -9, 0}).value().cell, (IVec3{1, 3, -1}));
}

TEST(Boxes, SlideAlongAFloorAndAWallWithoutSnaggingOnSeams) {
    Voxels voxels = level_world();
    voxels.fill({-40, 4, 1}, {40, 6, 1}, stone);
    for (const float pace : {0.25F, -0.25F}) {
        Box3 box{{0.5, 4.5, 0.5}};
        for (int step = 1; step <= 150; ++step) {
            const Moved moved = move_box(voxels, box, {pace, -0.25F, 0.25F});
            ASSERT_EQ(moved.blocked, (IVec3{0, -1, 1}));
            ASSERT_EQ(moved.center, (DVec3{0.5 + step * static_cast<double>(pace), 4.5, 0.5}));
            box.center = moved.center;
        }
    }
}

TEST(Boxes, StepUpOnlyFromTheGroundToALedgeThatIsLowAndRoomyEnough) {
    Voxels voxels = level_world();
    voxels.fill({1, 4, -1}, {3, 4, 1}, stone);
    const auto walk = [&](double feet, float step_height) {
        return move_box(voxels, standing_at(0.5, feet, 0.5), {0.5F, -0.01F, 0}, {.step_height = step_height});
    };
    EXPECT_LT(distance(walk(4, 1).center, {1, 5.9, 0.5}), box_grid);
    EXPECT_EQ(walk(4, 1).blocked, (IVec3{0, -1, 0}));
    EXPECT_EQ(walk(4, 0.9F).blocked, (IVec3{1, -1, 0}));
    EXPECT_EQ(walk(4.5, 1).blocked, (IVec3{1, 0, 0}));
    voxels.set({1, 7, 0}, stone);
    EXPECT_EQ(walk(4, 3).center, walk(4, 1).center) << "a doorway just high enough";
    voxels.set({1, 6, 0}, stone);
    EXPECT_EQ(walk(4, 3).center, walk(4, 0).center);
}

TEST(Boxes, AWalkNeverEntersABlockAndIsTheSameAMillionBlocksOut) {
    const auto walk_at = [](IVec3 shift) {
        const Rubble rubble(shift);
        const DVec3 origin = to_dvec3(shift);
        weft::Random random = weft::Random::seeded(4);
        Box3 box{origin + DVec3{0.3, 41.7, -0.1}, person};
        std::vector<DVec3> path;
        int bumps = 0;
        for (int step = 0; step < 1500; ++step) {
            const Vec3 homewards = to_vec3(origin + DVec3{0, 32, 0} - box.center) * 0.05F;
            const Moved moved = move_box(rubble.voxels, box, random.direction3() + homewards, {.step_height = 1});
            box.center = moved.center;
            EXPECT_FALSE(overlaps(rubble.voxels, box));
            bumps += moved.blocked != IVec3{} ? 1 : 0;
            path.push_back(box.center - origin);
            if (const auto seen = cast_ray(rubble.voxels, box.center, homewards, 9)) path.push_back({seen->distance});
        }
        EXPECT_GT(bumps, 100);
        return path;
    };
    const std::vector<DVec3> at_home = walk_at({});
    EXPECT_TRUE(walk_at({1'000'000, 0, -1'000'003}) == at_home);
    EXPECT_TRUE(walk_at({-max_cell + 99, 0, max_cell - 99}) == at_home);
}

} // namespace
} // namespace small_world
