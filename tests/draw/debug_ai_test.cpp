#include "drawing.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/senses.hpp>
#include <weft/draw/debug_ai.hpp>
#include <weft/ecs/world.hpp>

namespace {

class DebugAi : public Drawing {
protected:
    weft::Image shot(const weft::debug::AiOptions& options) {
        weft::debug::ai(canvas, world, options);
        return picture();
    }

    static constexpr weft::Color nothing = weft::colors::black;
    weft::World world;
};

TEST_F(DebugAi, AConeLeavesAShadowBehindAWall) {
    world.insert_resource(weft::PathGrid({8, 8}, {8, 8})).block({3, 4});
    world.spawn(weft::Transform{{4, 36}}, weft::ViewCone{.range = 54});
    const weft::Image image = shot({.grids = false});
    EXPECT_NE(image.at(18, 36), nothing);
    EXPECT_NE(image.at(44, 18), nothing);
    EXPECT_EQ(image.at(28, 36), nothing);
    EXPECT_EQ(image.at(44, 36), nothing);
    EXPECT_EQ(image.at(6, 10), nothing);
}

TEST_F(DebugAi, APathRunsFromItsEntityThroughThePointsThatAreLeft) {
    world.spawn(weft::Transform{{30, 10}}, weft::Path{.goal = weft::Vec2{50, 50},
                                                      .status = weft::PathStatus::Found,
                                                      .points = {{5, 10}, {50, 10}, {50, 50}},
                                                      .next = 1});
    const weft::Image image = shot({.width = 2});
    EXPECT_EQ(image.at(15, 10), nothing);
    EXPECT_EQ(image.at(40, 10), weft::colors::lime);
    EXPECT_EQ(image.at(50, 30), weft::colors::lime);
}

TEST_F(DebugAi, WallsAreFilledAndOnlyCellsThatAFieldReachesHaveArrows) {
    const weft::PathGrid& grid = world.insert_resource(weft::PathGrid::from_rows({"..#."}));
    world.insert_resource(weft::FlowField{.goals = {{8, 8}}}).finish(grid);
    const weft::Image image = shot({.colors = {.blocked = weft::colors::red}});
    EXPECT_NE(image.at(24, 8), nothing);
    EXPECT_EQ(image.at(40, 8), weft::colors::red);
    EXPECT_EQ(image.at(56, 8), nothing);
}

TEST_F(DebugAi, AHugeFieldSeenWholeTakesFewCalls) {
    const weft::PathGrid& grid = world.insert_resource(weft::PathGrid({256, 256}, {0.25F, 0.25F}));
    world.insert_resource(weft::FlowField{.goals = {{8, 8}}}).finish(grid);
    weft::debug::ai(canvas, world);
    EXPECT_GT(canvas.command_count(), 10U);
    EXPECT_LT(canvas.command_count(), 100U);
}

} // namespace
