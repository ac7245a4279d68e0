// How the hero moves, and what things do to it. The figures are those of docs/games/platformer.md.

#include "game_test.hpp"

namespace platformer {
namespace {

namespace tiles {
constexpr weft::Tile rock{47};
constexpr weft::Tile plank{72};
constexpr weft::Tile spikes{75};
constexpr weft::Tile brick{77};
constexpr weft::Tile crumble{78};
constexpr weft::Tile bonus{87};
constexpr weft::Tile spent{91};
} // namespace tiles

/// The first level, cleared to a floor from cell 0 to 29 of row 20, with the hero in the middle of cell 10.
class Yard : public testing::Test, protected Game {
protected:
    static constexpr Vec2 home{168, 320};

    Yard() : Game({.level = 1}) {
        app.step();
        for (auto [entity] : world.query<With<weft::FromLevel>, With<Sprite>>()) world.destroy(entity);
        grid().fill(grid().first_cell(), grid().last_cell(), {});
        grid().fill({0, 20}, {29, 21}, tiles::rock);
        go_to(home);
    }

    weft::TileGrid& grid() { return world.get<weft::TileGrid>(world.query<With<Ground>>().single()); }

    Entity put(std::string_view prefab, Vec2 from_home) {
        return app.prefabs().spawn(world, weft::concat("prefabs/", prefab, ".json"),
                                   Transform{.position = home + from_home});
    }

    /// The heights of the hero's feet in each tick until it stands again.
    std::vector<float> flight() {
        std::vector<float> heights;
        step_until([&] {
            heights.push_back(home.y - feet().y);
            return grounded();
        });
        return heights;
    }

    std::vector<float> jump(bool held = true) {
        hold(Key::Space);
        if (!held) hold(Key::Space, false);
        std::vector<float> heights = flight();
        hold(Key::Space, false);
        app.step();
        return heights;
    }

    bool jumps_after_leaving_the_edge(int ticks) {
        go_to({470, home.y});
        hold(Key::Right);
        step_until([&] { return !grounded(); });
        app.step(ticks - 1);
        tap(Key::Space);
        return velocity().y < 0;
    }

    bool jumps_if_pressed_before_landing(int ticks) {
        go_to(home - Vec2{0, 60});
        const auto fall = static_cast<int>(flight().size());
        go_to(home - Vec2{0, 60});
        app.step(fall - ticks);
        hold(Key::Space);
        app.step(ticks + 2);
        hold(Key::Space, false);
        const bool jumped = !grounded();
        flight();
        return jumped;
    }
};

using PlatformerJump = Yard;
using PlatformerRules = Yard;

TEST_F(PlatformerJump, AHeldJumpClearsThreeTilesButNotFour) {
    const std::vector<float> heights = jump();
    EXPECT_NEAR(std::ranges::max(heights), 56, 0.5);
    EXPECT_EQ(std::ranges::max_element(heights) - heights.begin() + 1, 23);
    EXPECT_EQ(heights.size(), 43U);
}

TEST_F(PlatformerJump, ATapIsAShortHop) {
    const std::vector<float> heights = jump(false);
    EXPECT_NEAR(std::ranges::max(heights), 15, 0.5);
    EXPECT_EQ(heights.size(), 19U);
}

TEST_F(PlatformerJump, ItHangsAtTheTop) {
    const std::vector<float> heights = jump();
    const float top = std::ranges::max(heights);
    EXPECT_EQ(std::ranges::count_if(heights, [&](float height) { return height > top - 2; }), 11);
}

TEST_F(PlatformerJump, ARunningJumpCoversNearlySixTiles) {
    hold(Key::Right);
    app.step(10);
    const float from = feet().x;
    hold(Key::Space);
    flight();
    EXPECT_NEAR(feet().x - from, 95, 1);
}

TEST_F(PlatformerJump, ItIsForgivenSixTicksAfterAnEdge) {
    EXPECT_TRUE(jumps_after_leaving_the_edge(6));
    EXPECT_FALSE(jumps_after_leaving_the_edge(7));
}

TEST_F(PlatformerJump, ALateJumpIsAsStrongAsAnyOther) {
    go_to({470, home.y});
    hold(Key::Right);
    step_until([&] { return !grounded(); });
    const float from = feet().y;
    hold(Key::Space);
    step_until([&] { return velocity().y >= 0; });
    EXPECT_NEAR(from - feet().y, 56, 0.5);
}

TEST_F(PlatformerJump, ItIsRememberedSevenTicksBeforeLanding) {
    EXPECT_TRUE(jumps_if_pressed_before_landing(7));
    EXPECT_FALSE(jumps_if_pressed_before_landing(8));
}

TEST_F(PlatformerJump, StartingTurningAndStoppingAreQuick) {
    hold(Key::Right);
    EXPECT_EQ(step_until([&] { return velocity().x == 132; }), 7);
    hold(Key::Right, false);
    hold(Key::Left);
    EXPECT_EQ(step_until([&] { return velocity().x < 0; }), 4);
    EXPECT_EQ(step_until([&] { return velocity().x == -132; }), 5);
    hold(Key::Left, false);
    EXPECT_EQ(step_until([&] { return velocity().x == 0; }), 5);
}

TEST_F(PlatformerRules, AGamepadRunsAndJumps) {
    app.inject(weft::PadConnectionEvent{.pad = 0});
    app.inject(weft::PadAxisEvent{.pad = 0, .axis = weft::PadAxis::LeftX, .value = -1});
    app.inject(weft::PadButtonEvent{.pad = 0, .button = weft::PadButton::South});
    app.step(20);
    EXPECT_LT(feet().x, home.x - 30);
    EXPECT_LT(feet().y, home.y - 50);
}

TEST_F(PlatformerRules, PlanksAreJumpedUpThroughAndDroppedDownThrough) {
    grid().fill({9, 17}, {11, 17}, tiles::plank);
    EXPECT_NEAR(jump().back(), 48, 0.1);
    hold(Key::Down);
    EXPECT_NEAR(jump().back(), 0, 0.1);
}

TEST_F(PlatformerRules, LandingOnAnEnemyDefeatsItAndBounces) {
    for (const char* kind : {"walker", "hopper", "flyer"}) {
        const Entity enemy = put(kind, {0, -12});
        go_to(home - Vec2{0, 30});
        step_until([&] { return !world.alive(enemy); });
        EXPECT_LT(velocity().y, -200) << kind;
        EXPECT_EQ(hero().hearts, 3) << kind;
    }
}

TEST_F(PlatformerRules, LandingOnABurrHurts) {
    const Entity burr = put("spiker", {0, -12});
    go_to(home - Vec2{0, 30});
    step_until([&] { return hero().hearts == 2; });
    EXPECT_TRUE(world.alive(burr));
}

TEST_F(PlatformerRules, AnEnemyFromTheSideCostsOneHeartAndKnocksBack) {
    const Entity beetle = put("walker", {24, -12});
    step_until([&] { return hero().hearts < 3; });
    app.step(30);
    EXPECT_EQ(hero().hearts, 2);
    EXPECT_LT(feet().x, home.x - 20);
    EXPECT_TRUE(world.alive(beetle));
}

TEST_F(PlatformerRules, AWalkerTurnsAtAnEdgeAndAtAWall) {
    grid().fill({20, 18}, {22, 18}, tiles::rock);
    grid().set({22, 17}, tiles::rock);
    const Entity beetle = put("walker", {168, -44});
    step_until([&] { return world.get<Enemy>(beetle).faces_right; });
    step_until([&] { return !world.get<Enemy>(beetle).faces_right; });
    EXPECT_NEAR(weft::distance(place_of(beetle), {346, 276}), 0, 1);
}

TEST_F(PlatformerRules, ACrateIsPushedSteadilyAndMakesAStep) {
    grid().fill({15, 16}, {25, 19}, tiles::rock);
    const Entity crate = put("crate", {24, -12});
    hold(Key::Right);
    step_until([&] { return hero().pushing; });
    app.step(15);
    for (int tick = 0; tick < 20; ++tick) {
        app.step();
        EXPECT_TRUE(hero().pushing);
        EXPECT_NEAR(world.get<Velocity>(crate).linear.x, 46, 7);
    }
    step_until([&] { return place_of(crate).x > 227.5F; });
    EXPECT_NEAR(jump().back(), 24, 0.5);
    EXPECT_NEAR(jump().back(), 64, 0.1);
}

TEST_F(PlatformerRules, ACrateLostDownAPitComesBack) {
    const Entity crate = put("crate", {100, -12});
    app.step();
    world.get<Transform>(crate).teleport({600, 400});
    step_until([&] { return place_of(crate).x == home.x + 100; });
}

TEST_F(PlatformerRules, APlatformCarriesTheHeroAlongItsRouteAndBack) {
    const weft::Figure line{.kind = weft::Figure::Kind::Polyline, .points = {{0, 0}, {40, 0}, {80, -30}}};
    const Entity route = world.spawn(Transform{.position = home - Vec2{0, 40}}, weft::Outline{{line}});
    const Entity platform = put("platform", {0, -40});
    world.get<Mover>(platform) = {.route = route, .pace = 90};
    go_to(home - Vec2{0, 44});
    app.step(88);
    EXPECT_NEAR(weft::distance(feet(), home + Vec2{80, -74}), 0, 0.5);
    app.step(90);
    EXPECT_NEAR(weft::distance(feet(), home + Vec2{0, -44}), 0, 0.5);
}

TEST_F(PlatformerRules, ASpringThrowsTheHeroToItsHeight) {
    put("spring", {0, -8});
    app.step();
    step_until([&] { return velocity().y >= 0; });
    EXPECT_NEAR(home.y - feet().y, 104, 0.5);
}

TEST_F(PlatformerRules, SpikesAreFatalButCanBeJumped) {
    grid().set({12, 19}, tiles::spikes);
    hold(Key::Right);
    jump();
    EXPECT_EQ(hero().hearts, 3);
    hold(Key::Right, false);
    hold(Key::Left);
    step_until([&] { return hero().fate == Fate::Lost; });
    EXPECT_NEAR(feet().x, 208, 3);
}

TEST_F(PlatformerRules, ABrickBreaksAndABonusBlockPaysOnce) {
    grid().set({10, 17}, tiles::brick);
    grid().set({10, 16}, tiles::bonus);
    jump();
    EXPECT_FALSE(grid().get({10, 17}));
    jump();
    jump();
    EXPECT_EQ(grid().get({10, 16}), tiles::spent);
    EXPECT_EQ(progress().coins, 1);
}

TEST_F(PlatformerRules, CrackedStoneGivesWayAndGrowsBack) {
    grid().set({10, 16}, tiles::crumble);
    go_to(home - Vec2{0, 64});
    EXPECT_NEAR(step_until([&] { return !grounded(); }), 32, 2);
    EXPECT_FALSE(grid().get({10, 16}));
    EXPECT_NEAR(step_until([&] { return grid().get({10, 16}) == tiles::crumble; }), 150, 2);
}

TEST_F(PlatformerRules, AFalseWallStopsNothingAndFades) {
    const Entity veil = world.query<With<Veil>>().single();
    world.get<weft::TileGrid>(veil).fill({12, 16}, {22, 19}, tiles::rock);
    hold(Key::Right);
    app.step(50);
    EXPECT_GT(feet().x, home.x + 100);
    EXPECT_LT(world.get<weft::TileLayer>(veil).tint.a, 64);
}

} // namespace
} // namespace platformer
