#include "lab.hpp"

namespace {

using physics_test::Lab;
using testing::HasSubstr;
using weft::Body, weft::Box, weft::Chain, weft::Collider, weft::Colliders, weft::Entity, weft::Geometry, weft::IVec2;
using weft::Tile, weft::TileGrid, weft::TileShape, weft::Vec2, weft::Velocity;

constexpr Tile solid{1};
constexpr Tile slope{2};
constexpr Tile platform{3};

TileGrid grid_with(IVec2 first, IVec2 last, Tile tile = solid, Vec2 cell_size = {16, 16}) {
    TileGrid grid(cell_size);
    grid.set_shape(solid.id, TileShape::solid());
    grid.set_shape(slope.id, TileShape::slope(0, 1));
    grid.set_shape(platform.id, TileShape::platform());
    grid.fill(first, last, tile);
    return grid;
}

Chain flat_chain(int segments) {
    Chain chain;
    for (int i = 0; i <= segments; ++i) chain.points.push_back({16 * static_cast<float>(i), 0});
    return chain;
}

/// Slides a shape that is 20 high over ground that runs from x = 0 to 3200.
void expect_smooth_slide(Lab& lab, const Geometry& shape, float speed) {
    const Entity body = lab.spawn({40, -10}, Body{.can_sleep = false}, Collider{.shape = shape, .friction = 0});
    lab.run(20);
    const float height = lab.position(body).y;
    lab.world.get<Velocity>(body).linear = {speed, 0};
    const int ticks = static_cast<int>(3100 * 60 / speed);
    for (int tick = 0; tick < ticks; ++tick) {
        lab.run();
        ASSERT_NEAR(lab.velocity(body).x, speed, 0.01) << tick;
        ASSERT_NEAR(lab.position(body).y, height, 0.1) << tick;
        const std::vector<weft::Contact> contacts = lab.world.resource<const weft::Contacts>().of(body);
        ASSERT_EQ(contacts.size(), 1U) << tick;
        ASSERT_NEAR(contacts[0].normal.x, 0, 1e-4) << tick;
    }
    EXPECT_NEAR(lab.position(body).x, 40 + speed * static_cast<float>(ticks) / 60, 1);
    EXPECT_EQ(lab.began.size(), 1U);
    EXPECT_TRUE(lab.ended.empty());
}

TEST(Terrain, ABodyPushedOver200TilesOrSegmentsKeepsItsSpeedAndHeight) {
    for (const Geometry& shape :
         std::initializer_list<Geometry>{Box{{20, 20}}, weft::Circle{10}, weft::Capsule{{-9, 0}, {9, 0}, 10}}) {
        for (const float speed : {430.0F, 4000.0F}) {
            for (const int ground : {0, 1, 2}) {
                SCOPED_TRACE(testing::Message()
                             << "shape " << shape.index() << ", speed " << speed << ", ground " << ground);
                Lab lab;
                TileGrid grid = grid_with({0, 0}, {199, 0});
                for (int x = 6; ground == 1 && x < 190; x += 7) grid.fill({x, 0}, {x + 3, 0}, platform);
                if (ground == 2)
                    lab.spawn({}, Collider{flat_chain(200)});
                else
                    lab.spawn({}, grid);
                expect_smooth_slide(lab, shape, speed);
            }
        }
    }
}

TEST(Terrain, ABoxSlidesDownALongSlopeOfTilesAsTheFormulaSays) {
    Lab lab;
    TileGrid grid = grid_with({}, {}, {}, {16, 12});
    for (int x = 0; x < 60; ++x) {
        grid.set({x, x}, {.id = slope.id, .flip_x = true});
        grid.fill({x, x + 1}, {x, 60}, solid);
    }
    lab.spawn({}, grid);
    const Vec2 down{0.8F, 0.6F};
    const Entity box =
        lab.world.spawn(weft::Transform{.position = down * 40 - perpendicular(down) * 10, .rotation = angle_of(down)},
                        Body{}, Collider{.shape = Box{{20, 20}}, .friction = 0});
    for (int tick = 1; tick <= 90; ++tick) {
        lab.run();
        ASSERT_NEAR(dot(lab.velocity(box), down), 980 * 0.6F * static_cast<float>(tick) / 60, 0.5) << tick;
        ASSERT_NEAR(cross(lab.position(box), down), 10, 0.15) << tick;
    }
}

TEST(Terrain, ABallKeepsItsEnergyOverTheHillsAndValleysOfAChain) {
    Lab lab;
    Chain hills;
    for (int x = 0; x < 2000; x += 4)
        hills.points.push_back({static_cast<float>(x), 10 * weft::math::sin(static_cast<float>(x) / 100)});
    lab.spawn({}, Collider{hills});
    const Entity ball =
        lab.spawn({157, 0}, Body{}, Collider{.shape = weft::Circle{10}, .friction = 0}, Velocity{{400, 0}});
    lab.run(200);
    const float speed_at_first_height =
        weft::math::sqrt(length_squared(lab.velocity(ball)) - 2 * 980 * lab.position(ball).y);
    EXPECT_NEAR(speed_at_first_height, 400, 8);
    EXPECT_GT(lab.position(ball).x, 1300);
    EXPECT_TRUE(lab.ended.empty());
}

TEST(Terrain, ATileWithFourDifferentCornersCollidesRightlyInAllEightFlips) {
    // Each corner of the shape is cut off by a different amount: top left, top right, bottom left, bottom right.
    const std::array cuts{0.1F, 0.2F, 0.3F, 0.4F};
    for (int flips = 0; flips < 8; ++flips) {
        const Tile tile{9, (flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
        TileGrid grid = grid_with({-1, -1}, {-1, -1}, tile, {100, 50});
        grid.set_shape(9, {{{{0, 0.1F}, {0.1F, 0}, {0.8F, 0}, {1, 0.2F}, {1, 0.6F}, {0.6F, 1}, {0.3F, 1}, {0, 0.7F}}}});
        weft::World world;
        world.spawn(weft::Transform{{100, 50}}, grid);
        const Colliders colliders(world);
        for (const IVec2 corner : {IVec2{0, 0}, IVec2{1, 0}, IVec2{0, 1}, IVec2{1, 1}}) {
            IVec2 source{tile.flip_x ? 1 - corner.x : corner.x, tile.flip_y ? 1 - corner.y : corner.y};
            if (tile.transpose) source = {source.y, source.x};
            const float cut = cuts.at(static_cast<std::size_t>(source.y) * 2 + static_cast<std::size_t>(source.x));
            const Vec2 from = to_vec2(corner) * grid.cell_size;
            const Vec2 middle = grid.cell_size / 2;
            const auto hit = colliders.cast_ray(from, middle);
            ASSERT_TRUE(hit) << flips;
            EXPECT_NEAR(hit->distance, cut * length(middle), 0.01) << flips;
            EXPECT_EQ(hit->cell, (IVec2{-1, -1}));
            EXPECT_TRUE(colliders.at(lerp(from, middle, cut - 0.01F)).empty()) << flips;
            EXPECT_EQ(colliders.at(lerp(from, middle, cut + 0.01F)).size(), 1U) << flips;
        }
    }
}

TEST(Terrain, ACratePassesUpThroughAOneWayTileAndRestsOnIt) {
    Lab lab;
    lab.spawn({}, grid_with({-5, 0}, {5, 0}, platform));
    const Entity crate = lab.spawn({3, 50}, Body{}, Collider{Box{{20, 20}}}, Velocity{{0, -450}});
    for (int tick = 1; tick <= 27; ++tick) {
        lab.run();
        ASSERT_NEAR(lab.velocity(crate).y, -450 + 980 * static_cast<float>(tick) / 60, 0.01) << tick;
    }
    lab.run(90);
    EXPECT_NEAR(lab.position(crate).y, -10, 0.3);

    // One that does not get all the way up falls back.
    const Entity weak = lab.spawn({50, 50}, Body{}, Collider{Box{{20, 20}}}, Velocity{{0, -330}});
    lab.run(60);
    EXPECT_GT(lab.position(weak).y, 50);
}

TEST(Terrain, RemovingTheTileUnderASleepingCrateWakesIt) {
    Lab lab;
    const Entity map = lab.spawn({}, grid_with({-5, 0}, {5, 0}));
    const Entity crate = lab.spawn({8, -6}, Body{}, Collider{Box{{12, 12}}});
    lab.run(90);
    ASSERT_TRUE(lab.world.get<const weft::BodyState>(crate).asleep());
    lab.world.get<TileGrid>(map).set({0, 0}, {});
    lab.run(30);
    EXPECT_GT(lab.position(crate).y, 50);
}

TEST(Terrain, ABulletTunnelsThroughNeitherTilesNorChains) {
    for (const bool tiles : {true, false}) {
        Lab lab({.gravity = {}});
        if (tiles)
            lab.spawn({}, grid_with({-400, 0}, {400, 0}, solid, {16, 1}));
        else
            lab.spawn({-6400, 0}, Collider{flat_chain(800)});
        std::vector<Entity> bullets;
        for (int i = 0; i < 40; ++i) {
            // Every other one is aimed at a joint.
            const float side = i % 4 < 2 ? 1 : -1;
            const Vec2 way{static_cast<float>(i % 5 - 2) * 160, -700 * side};
            const Collider collider{.shape = i < 20 ? Geometry(weft::Circle{1}) : Box{{2, 2}},
                                    .layer = weft::layers(1),
                                    .mask = weft::layers(0)};
            bullets.push_back(
                lab.spawn(Vec2{static_cast<float>(i) * 8, 0} - way, Body{}, collider, Velocity{way * 43}));
        }
        lab.run(5);
        for (std::size_t i = 0; i < bullets.size(); ++i)
            EXPECT_EQ(lab.position(bullets[i]).y > 0, i % 4 < 2) << tiles << i;
    }
}

TEST(Terrain, ABuriedBodyComesOutTheNearestWay) {
    Lab lab({.gravity = {}});
    lab.spawn({}, grid_with({0, 0}, {39, 39}));
    const auto bury = [&](Vec2 at) {
        return lab.spawn(at, Body{.linear_damping = 5, .fixed_rotation = true}, Collider{Box{{20, 20}}});
    };
    const Entity near_top = bury({100, 48});
    const Entity near_left = bury({40, 200});
    const Entity near_bottom = bury({400, 600});
    const Entity deep = bury({320, 330});
    lab.run(200);
    EXPECT_LT(distance(lab.position(near_top), {100, -10}), 1);
    EXPECT_LT(distance(lab.position(near_left), {-10, 200}), 1);
    EXPECT_LT(distance(lab.position(near_bottom), {400, 650}), 1);
    EXPECT_LT(distance(lab.position(deep), {320, -10}), 1);
}

TEST(Terrain, AMovingGridCarriesACrate) {
    Lab lab;
    const Entity lift =
        lab.spawn({}, grid_with({-5, 0}, {5, 0}), Body{.type = weft::BodyType::Kinematic}, Velocity{{60, -120}});
    const Entity crate = lab.spawn({0, -10}, Body{}, Collider{Box{{20, 20}}}, Velocity{{60, -120}});
    lab.run(120);
    EXPECT_LT(distance(lab.position(crate) - lab.position(lift), {0, -10}), 1.5F);
}

TEST(Terrain, LongCastsAndHugeAreasCostOnlyWhatIsThere) {
    constexpr int far_cell = TileGrid::max_cell;
    TileGrid grid = grid_with({far_cell - 9, far_cell - 9}, {far_cell, far_cell});
    grid.set({-far_cell, far_cell}, solid);
    grid.set({far_cell, -far_cell}, solid);
    weft::World world;
    world.spawn(weft::Transform{}, grid);
    const Colliders colliders(world);
    for (int round = 0; round < 100; ++round) {
        ASSERT_EQ(colliders.cast_ray({-2e7F, -2e7F}, {9e8F, 9e8F}).value().cell, (IVec2{far_cell - 9, far_cell - 9}));
        ASSERT_EQ(colliders.cast_shape(Box{{1e7F, 1e7F}}, {-1.6e7F, -1.6e7F}, {-1.6e7F, 9e8F}).value().cell,
                  (IVec2{-far_cell, far_cell}));
    }
    EXPECT_EQ(colliders.overlapping(weft::Circle{1e8F}, {}).size(), 102U);

    weft::World other;
    other.spawn(weft::Transform{}, Collider{flat_chain(100'000)});
    const Colliders chain(other);
    for (int x = 0; x < 1'600'000; x += 800)
        ASSERT_NEAR(chain.cast_ray({static_cast<float>(x), -5}, {static_cast<float>(x), 5}).value().distance, 5, 1e-3);
}

TEST(Terrain, AnEditedChainOrShapeCountsAtOnce) {
    weft::World world;
    const Entity ground = world.spawn(weft::Transform{}, Collider{flat_chain(4)}, grid_with({0, 5}, {0, 5}));
    Colliders colliders(world);
    const auto depth = [&] {
        colliders.update(world);
        return weft::math::round(colliders.cast_ray({8, -10}, {8, 500}).value().point.y);
    };
    EXPECT_EQ(depth(), 0);
    std::get<Chain>(world.get<Collider>(ground).shape).points[0].y = 10;
    EXPECT_EQ(depth(), 5);
    world.get<Collider>(ground).shape = weft::Tiles{};
    EXPECT_EQ(depth(), 80);
    world.get<TileGrid>(ground).set_shape(solid.id, TileShape::slope(0.25F, 0.25F));
    EXPECT_EQ(depth(), 92);
    world.get<TileGrid>(ground).cell_size.y = 32;
    EXPECT_EQ(depth(), 184);
    world.get<Collider>(ground).shape = flat_chain(4);
    EXPECT_EQ(depth(), 0);
}

TEST(Terrain, BadTerrainIsReportedWithItsCause) {
    const auto fault_of = [](const auto& component) {
        Lab lab;
        const Entity entity = lab.spawn({}, component);
        lab.run(2);
        return lab.faults.size() == 1 && lab.faults[0].entity == entity ? lab.faults[0].message : "no fault";
    };
    const auto with_polygon = [](std::vector<Vec2> points) {
        TileGrid grid = grid_with({}, {});
        grid.set_shape(42, {{std::move(points)}});
        return grid;
    };
    const float nan = weft::math::infinity * 0;
    EXPECT_THAT(fault_of(Collider{Chain{{{0, 0}, {nan, 1}}}}), HasSubstr("NaN"));
    EXPECT_THAT(fault_of(Collider{Chain{{{3, 3}, {3, 3}}}}), HasSubstr("two different points"));
    EXPECT_THAT(fault_of(Collider{Chain{}}), HasSubstr("two different points"));
    EXPECT_THAT(fault_of(Collider{weft::Tiles{}}), HasSubstr("no TileGrid"));
    for (const float size : {0.0F, -16.0F, nan, weft::math::infinity, 9e8F})
        EXPECT_THAT(fault_of(grid_with({}, {}, solid, {16, size})), HasSubstr("cell_size"));
    EXPECT_THAT(fault_of(with_polygon({{0, 0}, {0.5F, 0.5F}, {1, 1}})), HasSubstr("tile 42 has no area"));
    EXPECT_THAT(fault_of(with_polygon({})), HasSubstr("tile 42 has no area"));
    EXPECT_THAT(fault_of(with_polygon({{0, 0}, {16, 0}, {0, nan}})),
                HasSubstr("tile 42 has a point that is NaN or more than 64 cells"));
}

} // namespace
