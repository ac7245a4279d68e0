// Small things at the default scale: the balls of pong, breakout and billiards, and crates of 8 pixels.

#include "lab.hpp"

namespace physics_test {
namespace {

using weft::Body, weft::Box, weft::Circle, weft::Collider, weft::Entity, weft::Vec2, weft::Velocity;
namespace math = weft::math;

struct Table : Lab {
    Table() : Lab({.gravity = {}}) {}

    void add_walls() {
        for (const float side : {-1.0F, 1.0F}) {
            spawn({side * 168, 0}, Collider{Box{{16, 400}}});
            spawn({0, side * 98}, Collider{Box{{400, 16}}});
        }
    }

    Entity ball(Vec2 at, Vec2 speed = {}, const weft::Geometry& shape = Circle{8}) {
        return spawn(at, Collider{.shape = shape, .friction = 0, .restitution = 1}, Body{.fixed_rotation = true},
                     Velocity{speed});
    }

    void expect_to_keep_its_course(Entity entity, int ticks) {
        const Vec2 first = velocity(entity);
        run(ticks);
        EXPECT_NEAR(math::abs(velocity(entity).x), first.x, 0.1F);
        EXPECT_NEAR(math::abs(velocity(entity).y), first.y, 0.1F);
        EXPECT_GE(began.size(), 2U);
    }
};

TEST(BallGames, ASlowOrGlancingBallKeepsItsSpeedAndAngle) {
    for (const weft::Geometry& shape : {weft::Geometry{Circle{4}}, weft::Geometry{Box{{8, 8}}}}) {
        for (const Vec2 speed : {Vec2{45, 38}, Vec2{390, 30}}) {
            Table table;
            table.add_walls();
            table.expect_to_keep_its_course(table.ball({}, speed, shape), 300);
        }
    }
}

TEST(BallGames, ABallLeavesARowOfBricksAsItWouldOneWall) {
    for (const float angle : {0.7F, 0.9F, 1.1F}) {
        Table table;
        table.add_walls();
        for (int brick = -10; brick < 10; ++brick)
            table.spawn({16 * static_cast<float>(brick) + 8, -30}, Collider{Box{{16, 8}}});
        table.expect_to_keep_its_course(table.ball({}, weft::direction(angle) * 300, Circle{4}), 1200);
    }
}

TEST(BallGames, ABlowPassesDownARowToTheLastBall) {
    for (const float speed : {80.0F, 600.0F}) {
        for (const float spacing : {16.0F, 17.0F}) {
            Table table;
            std::vector<Entity> balls{table.ball({-103, 0}, {speed, 0})};
            for (int place = 0; place < 4; ++place)
                balls.push_back(table.ball({spacing * static_cast<float>(place), 0}));
            table.run(120);
            for (const Entity ball : balls)
                EXPECT_NEAR(table.velocity(ball).x, ball == balls.back() ? speed : 0, 1) << speed << ", " << spacing;
        }
    }
}

TEST(BallGames, ABreakKeepsItsEnergy) {
    Table table;
    std::vector<Entity> balls{table.ball({-103, 0.5F}, {600, 0})};
    for (int row = 0; row < 5; ++row)
        for (int place = 0; place <= row; ++place)
            balls.push_back(table.ball({13.86F * static_cast<float>(row), 8 * static_cast<float>(2 * place - row)}));
    table.run(60);
    float energy = 0;
    for (const Entity ball : balls) energy += weft::length_squared(table.velocity(ball));
    EXPECT_NEAR(energy / (600 * 600), 1, 0.02F);
}

TEST(BallGames, ABallThatGripsAWallLeavesItRolling) {
    Table table;
    table.floor();
    const Entity ball =
        table.spawn({0, -20}, Collider{.shape = Circle{8}, .restitution = 1}, Body{}, Velocity{{90, 90}});
    table.run(20);
    EXPECT_NEAR(table.velocity(ball).x, 60, 1);
    EXPECT_NEAR(table.velocity(ball).y, -90, 1);
    EXPECT_NEAR(table.spin(ball) * 8, 60, 5);
}

TEST(SmallCrates, TwiceTheSubstepsOrTicksLeaveAQuarterOfATowersSag) {
    const auto sag = [](int substeps, int tick_rate) {
        Lab lab({.substeps = substeps}, {.tick_rate = tick_rate});
        lab.floor();
        Entity top;
        for (int level = 0; level < 10; ++level)
            top = lab.spawn({0, -4 - 8 * static_cast<float>(level)}, Collider{Box{{8, 8}}}, Body{});
        lab.run(2 * tick_rate);
        return lab.position(top).y + 76;
    };
    const float usual = sag(4, 60);
    EXPECT_NEAR(sag(8, 60), usual / 4, usual / 20);
    EXPECT_NEAR(sag(4, 120), usual / 4, usual / 20);
}

TEST(Rocking, ABoxOnABigWheelComesToRest) {
    for (const float size : {16.0F, 40.0F}) {
        for (const float radius : {50.0F, 300.0F}) {
            Lab lab;
            lab.spawn({0, radius}, Collider{Circle{radius}});
            const Entity box = lab.spawn({size / 8, -size / 2}, Collider{Box{{size, size}}}, Body{});
            lab.run(600);
            EXPECT_TRUE(lab.asleep(box)) << size << " on " << radius;
            EXPECT_LT(lab.position(box).y, 0) << size << " on " << radius;
        }
    }
}

TEST(Rocking, ACrateRidesTheRimOfATurningWheelSteadily) {
    Lab lab;
    lab.spawn({0, 1000}, Collider{Circle{1000}}, Body{.type = weft::BodyType::Kinematic}, Velocity{.angular = 0.05F});
    const Entity crate = lab.crate({0, -20});
    lab.run(60);
    EXPECT_NEAR(weft::length(lab.velocity(crate)), 0.05F * 1020, 1);
}

TEST(Flippers, NoBallPassesThroughOneHoweverItIsDriven) {
    constexpr float top = -0.9F;
    for (const weft::BodyType type : {weft::BodyType::Kinematic, weft::BodyType::Dynamic}) {
        for (const float spin : {-15.0F, -40.0F}) {
            for (int trial = 0; trial < 14; ++trial) {
                const bool falling = trial >= 7;
                Lab lab;
                const Entity flipper = lab.spawn({}, Collider{.shape = weft::Capsule{{}, {70, 0}, 4}, .density = 10},
                                                 Body{type}, Velocity{});
                if (type == weft::BodyType::Dynamic)
                    lab.world.spawn(weft::RevoluteJoint{
                        .ends = join_at(lab.world, {}, flipper, {}), .limits = {top, 0.0F}, .motor = {spin, 1e7F}});
                const Entity ball = lab.spawn({20 + 7.0F * (trial % 7), falling ? -40.0F : -10.0F}, Collider{Circle{6}},
                                              Body{.bullet = true}, Velocity{{0, falling ? 1500.0F : 0}});
                const auto angle = [&] { return lab.world.get<weft::Transform>(flipper).rotation; };
                for (int tick = 0; tick < 10; ++tick) {
                    if (type == weft::BodyType::Kinematic)
                        lab.world.get<Velocity>(flipper).angular = math::max(spin, (top - angle()) * 60);
                    lab.run();
                    const Vec2 seen = weft::rotate(lab.position(ball), -angle());
                    if (seen.x < 0 || seen.x > 70) break;
                    ASSERT_LT(seen.y, 0) << "spin " << spin << ", trial " << trial << ", tick " << tick;
                }
                // The blow comes in the tick after they meet, by when the faster swing may be over.
                if (spin == -15 || !falling) {
                    EXPECT_LT(lab.velocity(ball).y, 0) << "spin " << spin << ", trial " << trial;
                }
            }
        }
    }
}

TEST(Spinning, ASlowTurnStillShowsAfterAnHourOfFastOnes) {
    for (const weft::BodyType type : {weft::BodyType::Dynamic, weft::BodyType::Kinematic}) {
        Lab lab({.gravity = {}}, {.tick_rate = 240});
        const Entity wheel = lab.world.spawn(weft::Transform{.rotation = 72'000}, Collider{Circle{16}},
                                             Body{.type = type}, Velocity{.angular = 0.5F});
        lab.run();
        const float first = lab.world.get<weft::Transform>(wheel).rotation;
        lab.run(480);
        EXPECT_NEAR(lab.world.get<weft::Transform>(wheel).rotation - first, 1, 1e-3F);
    }
}

} // namespace
} // namespace physics_test
