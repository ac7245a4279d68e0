#include "drawn.hpp"

#include <support/scratch_folder.hpp>
#include <weft/assets/assets.hpp>
#include <weft/save.hpp>
#include <weft/scene/outline.hpp>

namespace {

using physics_test::Lab;
using testing::HasSubstr;
using weft::Body, weft::Box, weft::Circle, weft::Collider, weft::Colliders, weft::Entity, weft::Figure, weft::Outline;
using weft::Random, weft::Vec2, weft::Velocity;
using Kind = Figure::Kind;
namespace math = weft::math;

Figure polygon(std::vector<Vec2> points) {
    return {.kind = Kind::Polygon, .points = std::move(points)};
}

/// 100 wide and 60 high about its bottom middle, with walls and a floor that are 20 thick.
Outline cup() {
    return {{polygon({{-50, -60}, {-30, -60}, {-30, -20}, {30, -20}, {30, -60}, {50, -60}, {50, 0}, {-50, 0}})}};
}

TEST(FigurePath, ACurveReachesItsBoxAndHasNoMoreLinesThanAskedFor) {
    for (const int segments : {4, 7, 24, 64}) {
        const std::vector<Vec2> path = Figure{Kind::Ellipse, {{50, 30}, {-40, -20}}}.path(segments);
        EXPECT_EQ(std::ssize(path), segments / 4 * 4);
        EXPECT_THAT(path, testing::IsSupersetOf({Vec2{10, 20}, Vec2{50, 20}, Vec2{30, 10}, Vec2{30, 30}}));
        for (const Vec2 point : path) EXPECT_NEAR(length((point - Vec2{30, 20}) / Vec2{20, 10}), 1, 1e-5);
    }
    EXPECT_THAT((Figure{Kind::Capsule, {{}, {10, 30}}}.path(4)),
                testing::ElementsAre(Vec2{10, 25}, Vec2{5, 30}, Vec2{0, 25}, Vec2{0, 5}, Vec2{5, 0}, Vec2{10, 5}));
    EXPECT_THAT((Figure{Kind::Point, {{3, 4}, {}}}.path()), testing::ElementsAre(Vec2{3, 4}));
}

TEST(Outlines, EveryKindOfFigureIsSeenByAQueryAtOnceWhateverOwnsIt) {
    const weft::Rect box{{0, 0}, {80, 40}};
    // How far down a ray at x = 8 meets each.
    const std::vector<std::pair<Figure, float>> figures{{{Kind::Rectangle, box}, 0},
                                                        {{Kind::Rectangle, {{80, 40}, {-80, -40}}}, 0},
                                                        {{Kind::Ellipse, {{}, {40, 40}}}, 4},
                                                        {{Kind::Ellipse, box}, 8},
                                                        {{Kind::Capsule, box}, 4},
                                                        {polygon({{0, 10}, {80, 30}, {0, 40}}), 12},
                                                        {polygon({{0, 0}, {20, 20}, {40, 0}, {20, 40}}), 8}};
    for (const auto& [figure, depth] : figures) {
        for (int owner = 0; owner < 4; ++owner) {
            weft::World world;
            const Entity entity = world.spawn(weft::Transform{{100, 100}, math::pi / 2, {3, 3}}, Outline{{figure}},
                                              Collider{.trigger = owner == 1, .layer = weft::layers(5)});
            if (owner == 2) world.add(entity, Body{});
            if (owner == 3) world.add(entity, weft::Character{});
            const Colliders colliders(world);
            const auto hit = colliders.cast_ray({110, 108}, {0, 108}, {.mask = weft::layers(5), .triggers = true});
            ASSERT_TRUE(hit) << depth << ", " << owner;
            EXPECT_NEAR(hit->distance, 10 + depth, 0.1) << owner;
            EXPECT_FALSE(colliders.cast_ray({110, 108}, {0, 108}, {.mask = weft::layers(0), .triggers = true}));
        }
    }
}

TEST(Outlines, ScribblesCoverWhatBruteForceSays) {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Random random = Random::seeded(seed);
        const weft::Transform place{random.in_circle(300), seed % 4 < 2 ? 0 : random.range(-3.0F, 3.0F)};
        Outline outline;
        physics_test::Drawing drawing;
        for (std::uint64_t count = 0; count <= seed % 3; ++count) {
            std::vector<Vec2> points = physics_test::scribble(random, seed % 2 == 0);
            for (Vec2& point : points) point = point * 96 - Vec2{24, 48} * static_cast<float>(count);
            outline.figures.push_back(polygon(points));
            for (Vec2& point : points) point = place.apply(point);
            drawing.polygons.push_back({points});
        }
        weft::World world;
        world.spawn(place, outline, Collider{});
        hits += drawing.expect_alike(Colliders(world), random, place.position, 130, 40);
    }
    EXPECT_GT(hits, 1000);
}

TEST(Outlines, AScribbledBodyWeighsWhatItCovers) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random = Random::seeded(seed);
        physics_test::DrawnPolygon drawn{physics_test::scribble(random, seed % 2 == 0)};
        for (Vec2& point : drawn.points) point *= 100;
        float covered = 0;
        for (int sample = 0; sample < 4000; ++sample) {
            const auto number = static_cast<float>(sample);
            covered += drawn.holds({number / 40, math::mod(number * 61.803F, 100)}) ? 1.0F / 4000 : 0;
        }
        Lab lab;
        const Entity body = lab.spawn({}, Outline{{polygon(drawn.points)}}, Collider{.density = 2}, Body{});
        lab.run();
        EXPECT_NEAR(lab.state(body).mass, 2 * covered, 0.02) << seed;
    }
}

TEST(Outlines, NothingCatchesOnTheInnerEdgesOfGround) {
    // A straight top over a jagged bottom, boxes that abut or overlap, and a line.
    std::vector<Vec2> jagged;
    Outline boxes;
    Figure line{Kind::Polyline};
    for (int step = 0; step <= 30; ++step) {
        const auto x = static_cast<float>(step) * 20;
        jagged.push_back({x, static_cast<float>(10 + step % 2 * 50)});
        boxes.figures.push_back({Kind::Rectangle, {{x, 0}, {step % 3 == 0 ? 20.5F : 20, 10 + x / 7}}});
        line.points.push_back({x, 0});
    }
    jagged.insert(jagged.end(), {{600, 0}, {300, 0}, {300, 0}, {0, 0}});
    for (const Outline& ground : {Outline{{polygon(jagged)}}, boxes, Outline{{line}}})
        physics_test::expect_nothing_to_catch([&](Lab& lab) { lab.spawn({}, ground, Collider{}); });

    // Drawn on a slant, its top is shared among many pieces.
    for (Vec2& point : jagged) point = rotate(point, 0.4F);
    physics_test::expect_nothing_to_catch([&](Lab& lab) { lab.spawn({}, Outline{{polygon(jagged)}}, Collider{}); },
                                          weft::direction(0.4F));
}

TEST(Outlines, AConcaveTriggerTellsOfOneBeginningAndOneEnd) {
    for (const Outline& visitor :
         {Outline{{{Kind::Ellipse, {{-2, -4}, {4, 4}}}}}, Outline{{polygon({{-3, 0}, {0, -2}, {3, 0}, {0, -5}})}}}) {
        Lab lab;
        const Entity zone = lab.spawn({}, cup(), Collider{.trigger = true});
        const Entity mover = lab.spawn({0, -70}, visitor, Collider{});
        const auto go_to = [&](Vec2 end) {
            const Vec2 start = lab.position(mover);
            for (int step = 1; step <= 20; ++step) {
                lab.world.get<weft::Transform>(mover).position = lerp(start, end, static_cast<float>(step) / 20);
                lab.run();
            }
        };
        go_to({0, -30});
        EXPECT_TRUE(lab.began.empty());
        for (const Vec2 corner : {Vec2{-40, -40}, Vec2{-40, -8}, Vec2{40, -8}, Vec2{40, -50}}) go_to(corner);
        EXPECT_TRUE(lab.contacts().touching(zone, mover));
        EXPECT_TRUE(lab.ended.empty());
        go_to({40, -90});
        EXPECT_EQ(lab.began.size(), 1U);
        EXPECT_EQ(lab.ended.size(), 1U);
    }
}

TEST(Outlines, AKinematicCupCarriesACrateAndADynamicOneHoldsABall) {
    Lab lab;
    lab.floor();
    const Entity lift =
        lab.spawn({500, -10}, cup(), Collider{}, Body{.type = weft::BodyType::Kinematic}, Velocity{{30, -60}});
    const Entity crate = lab.crate({500, -50});
    const Entity loose = lab.spawn({0, -5}, cup(), Collider{}, Body{});
    const Entity ball = lab.spawn({0, -120}, Collider{Circle{15}}, Body{});
    lab.run(120);
    EXPECT_NEAR(lab.position(crate).y - lab.position(lift).y, -40, 1);
    EXPECT_NEAR(lab.position(crate).x, lab.position(lift).x, 10.5);
    EXPECT_NEAR(lab.position(loose).y, 0, 0.5);
    EXPECT_NEAR(lab.state(loose).mass, 0.36, 1e-4);
    EXPECT_NEAR(lab.position(ball).y, -35, 0.5);
    EXPECT_TRUE(lab.asleep(loose) && lab.faults.empty());
}

TEST(Outlines, AConcaveCharacterStandsAstrideAPost) {
    Lab lab;
    lab.spawn({0, 100}, Collider{Box{{20, 200}}});
    const Entity hero = lab.world.spawn(weft::Transform{{0, -80}, math::pi}, cup(), Collider{}, weft::Character{});
    lab.run(60);
    EXPECT_TRUE(lab.world.get<const weft::Character>(hero).state.grounded);
    EXPECT_NEAR(lab.position(hero).y, -20, 0.5);
}

TEST(Outlines, WhatIsBuriedComesOutTheNearestWayAndABulletStaysOut) {
    Lab lab({.gravity = {}});
    lab.spawn({}, cup(), Collider{});
    const Entity buried = lab.spawn({-44, -21}, Collider{Box{{4, 4}}}, Body{.linear_damping = 5});
    const Entity hero = lab.spawn({0, -14}, Collider{Box{{4, 4}}}, weft::Character{.top_down = true});
    const Entity bullet = lab.spawn({400, -20}, Collider{Circle{1}}, Body{}, Velocity{{-30'000, 0}});
    const weft::Overlap overlap = Colliders(lab.world).at({40 + 4, -21}).at(0);
    EXPECT_NEAR(overlap.depth, 6, 1e-3);
    EXPECT_EQ(overlap.normal, (Vec2{1, 0}));
    lab.run(60);
    EXPECT_LT(distance(lab.position(buried), {-52, -21}), 1);
    EXPECT_LT(distance(lab.position(hero), {0, -22}), 1);
    EXPECT_NEAR(lab.position(bullet).x, 51, 0.6);
}

TEST(Outlines, AOneWayOneIsPassedFromBelowAndStoodOn) {
    Lab lab;
    lab.spawn({}, cup(), Collider{.one_way = true});
    const Entity crate = lab.spawn({-15, 20}, Collider{Box{{10, 10}}}, Body{}, Velocity{{0, -400}});
    const Entity hero = lab.spawn({15, 20}, Collider{Box{{10, 10}}}, weft::Character{}, Velocity{{0, -400}});
    lab.run(90);
    EXPECT_NEAR(lab.position(crate).y, -25, 0.5);
    EXPECT_NEAR(lab.position(hero).y, -25, 0.5);
}

TEST(Outlines, AChangeCountsAtOnceAndAShapeOfItsOwnComesFirst) {
    Lab lab;
    const Entity wall = lab.spawn({}, cup(), Collider{}, weft::Compound{{{Box{{10, 10}, {200, 0}}}}});
    const Entity ball = lab.spawn({0, -25}, Collider{Circle{5}}, Body{});
    lab.run(60);
    ASSERT_TRUE(lab.asleep(ball));
    std::vector<Vec2>& points = lab.world.get<Outline>(wall).figures[0].points;
    points[2].y = points[3].y = -10;
    lab.run(60);
    EXPECT_NEAR(lab.position(ball).y, -15, 0.5);

    // However many parts the outline makes, the compound's keeps its number.
    lab.world.add(wall, Body{});
    Colliders colliders(lab.world);
    EXPECT_EQ(colliders.at({200, 0}).at(0).part, 1);
    EXPECT_NE(colliders.at({-40, -50}).at(0).part, colliders.at({40, -50}).at(0).part);

    lab.world.get<Collider>(wall).shape = Circle{3};
    colliders.update(lab.world);
    EXPECT_TRUE(colliders.at({40, -50}).empty());
    EXPECT_EQ(colliders.at({0, 2}).size(), 1U);
}

TEST(Outlines, ARestoredWorldGoesOnAlikeWhateverWasTracedBefore) {
    Lab lab;
    const Entity ground = lab.spawn({}, cup(), Collider{});
    lab.spawn({-20, -70}, cup(), Collider{}, Body{});
    lab.crate({0, -140});
    lab.run(15);
    const weft::Snapshot snapshot = lab.simulation.snapshot();
    lab.world.add(ground, Body{}, Outline{{{Kind::Ellipse, {{}, {90, 30}}}}});
    lab.run(5);
    lab.simulation.restore(snapshot);
    Lab fresh;
    fresh.simulation.load(snapshot);
    lab.run(60);
    fresh.run(60);
    EXPECT_EQ(lab.world.hash(), fresh.world.hash());
}

TEST(Outlines, AFlatFigureIsALineAndABadOneIsAFaultOfItsEntityAlone) {
    const auto fault_of = [](const Outline& outline, const auto&... components) {
        Lab lab;
        const Entity entity = lab.spawn({500, 0}, outline, Collider{}, components...);
        lab.spawn({}, Outline{{{Kind::Point}, {Kind::Rectangle, {{-50, 0}, {100, 0}}}}}, Collider{});
        const Entity crate = lab.crate({0, -21});
        lab.run(20);
        EXPECT_NEAR(lab.position(crate).y, -20, 0.5);
        return lab.faults.size() == 1 && lab.faults[0].entity == entity ? lab.faults[0].message : "no fault";
    };
    for (const Outline& nothing : {Outline{}, Outline{{{Kind::Point}}}, Outline{{{Kind::Rectangle}}},
                                   Outline{{{Kind::Ellipse}}}, Outline{{polygon({})}}, Outline{{{Kind::Polyline}}}})
        EXPECT_THAT(fault_of(nothing), HasSubstr("its Outline has no size"));
    EXPECT_THAT(fault_of({{polygon({{0, 0}, {1, 0}, {math::infinity * 0, 1}})}}), HasSubstr("NaN"));
    EXPECT_THAT(fault_of({{{Kind::Ellipse, {{}, {math::infinity, 1}}}}}), HasSubstr("infinite"));
    const Outline line{{polygon({{0, 0}, {5, 5}, {9, 9}})}};
    EXPECT_THAT(fault_of(line, Body{}), HasSubstr("has a line"));
    EXPECT_THAT(fault_of(line, weft::Character{}), HasSubstr("has a line"));
    EXPECT_EQ(fault_of({{polygon({{0, 0}, {300, 0.01F}, {600, 0}, {300, 0.02F}})}}), "no fault");

    Random random = Random::seeded(1);
    std::vector<Vec2> tangle(500);
    for (Vec2& point : tangle) point = random.in_circle(100);
    EXPECT_THAT(fault_of({{polygon(tangle)}}), HasSubstr("crosses itself more than a thousand times"));
    tangle.resize(8193);
    EXPECT_THAT(fault_of({{polygon(tangle)}}), HasSubstr("more than 8192 points"));
}

TEST(Outlines, APrefabGivesOneItsLayersAsText) {
    const support::ScratchFolder folder;
    folder.put("zone.json", R"({"components": {"Transform": {}, "Collider": {"layer": "0 3", "mask": "all but 2"},
        "Outline": {"figures": [{"kind": "Ellipse", "box": {"size": [40, 20]}}]}}})");
    Lab lab;
    lab.simulation.assets().add_root(folder.path());
    const Entity zone = lab.simulation.prefabs().spawn(lab.world, "zone.json");
    EXPECT_EQ(lab.world.get<const Collider>(zone).mask, ~weft::layers(2));
    EXPECT_EQ(Colliders(lab.world).at({35, 10}, {.mask = weft::layers(3)}).at(0).entity, zone);
}

TEST(CollisionLayers, AreWrittenAsTheirNumbers) {
    using weft::Layers, weft::layers;
    for (const auto& [text, set] : {std::pair{"none", Layers::None},
                                    {"all", Layers::All},
                                    {"0", Layers::Default},
                                    {"0 3 31", layers(0, 3, 31)},
                                    {"all but 2 7", ~layers(2, 7)}}) {
        EXPECT_EQ(set.to_text(), text);
        EXPECT_EQ(Layers::from_text(text), set);
    }
    EXPECT_EQ(Layers::from_text(" 5,3, 3 "), layers(3, 5));
    EXPECT_EQ(Layers::from_text(""), Layers::None);
    for (const char* text : {"32", "-1", "1.5", "ground", "all 2", "all but", "none but 1", "1 all", "99999999999"})
        EXPECT_THROW(static_cast<void>(Layers::from_text(text)), weft::Error) << text;
}

} // namespace
