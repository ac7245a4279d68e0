#include "stage.hpp"

#include "support/captured_warnings.hpp"

namespace scene3 {
namespace {

using weft::FlyCamera, weft::OrbitCamera;
using Controllers = StageTest;

TEST(Fly, CoversTheSameWayAtAnyFrameRateAndInAPause) {
    for (const int rate : {10, 144}) {
        Stage stage;
        stage.view.spawn(Transform3::looking({}, {1, 0, 0}), Camera3{}, FlyCamera{.speed = 5, .lag = 0.1F});
        stage.control().paused = true;
        stage.hold(Key::W);
        for (int frame = 0; frame < 2 * rate; ++frame) stage.app.step_seconds(1.0 / rate);
        EXPECT_THAT(stage.seen().position, is_at({9.5, 0, 0}, 1e-3)) << rate;
    }
}

TEST_F(Controllers, AFlierTurnsFromWhereItLookedOnlyWhileTheRightButtonIsHeld) {
    view.spawn(Transform3{{}, Quat::from_euler(1, -0.3F)}, Camera3{}, FlyCamera{});
    move_mouse({40, 0});
    app.step();
    EXPECT_NEAR(yaw_of(seen()), 1, 1e-5);
    hold(MouseButton::Right);
    move_mouse({40, 0});
    app.step();
    EXPECT_NEAR(yaw_of(seen()), 0.8, 1e-5);
    EXPECT_NEAR(pitch_of(seen()), -0.3, 1e-5);
    move_mouse({0, 5000});
    app.step();
    EXPECT_NEAR(pitch_of(seen()), -1.55, 1e-4);
    EXPECT_NEAR(yaw_of(seen()), 0.8, 1e-4);
}

TEST_F(Controllers, APadFliesTheCameraAndItsChildrenWithIt) {
    const Entity camera = view.spawn(Transform3{}, Camera3{}, FlyCamera{.speed = 60, .lag = 0});
    const Entity lamp = view.spawn(Transform3{{1, 0, 0}});
    view.set_parent(lamp, camera);
    app.inject(weft::PadAxisEvent{0, weft::PadAxis::RightTrigger, 1});
    app.step(3);
    EXPECT_THAT(view.get<weft::WorldTransform3>(lamp).position, is_at({1, 3, 0}));
}

TEST_F(Controllers, AnOrbitKeepsItsTargetInTheMiddleThroughDragsAndZooms) {
    const Entity target = world.spawn(Transform3{{3, 4, 5}});
    const Entity camera =
        view.spawn(Transform3{}, Camera3{}, OrbitCamera{.center = {0, 1, 0}, .target = target, .min_distance = 2});
    hold(MouseButton::Left);
    move_mouse({100, -20});
    app.inject(weft::WheelEvent{{0, 100}});
    app.step();
    EXPECT_NEAR(yaw_of(seen()), -0.5, 1e-5);
    EXPECT_NEAR(pitch_of(seen()), -0.3, 1e-5);
    EXPECT_THAT(seen().apply({0, 0, -2}), is_at({3, 5, 5}));

    const Transform3 last = view.get<Transform3>(camera);
    world.destroy(target);
    app.step();
    EXPECT_EQ(seen(), last);
}

TEST(Orbit, APanKeepsThePointUnderThePointer) {
    for (const float height : {0.0F, 7.0F}) {
        Stage stage;
        stage.view.spawn(Transform3{}, Camera3{.orthographic_height = height}, OrbitCamera{.yaw = 1});
        stage.hold(MouseButton::Middle);
        stage.move_mouse({30, -10});
        stage.app.step();
        EXPECT_LT(distance(stage.canvas3().world_to_screen({}).value(), Vec2{110, 35}), 0.01F);
    }
}

TEST_F(Controllers, ADragOrAWheelOnTheGuiMovesNoCamera) {
    view.spawn(Transform3{}, Camera3{}, OrbitCamera{});
    app.add_system(Phase::Draw,
                   [](weft::Ui& ui) { const auto panel = ui.panel("p", {.rect = weft::Rect{{}, {40, 40}}}); });
    app.step(2);
    const Transform3 before = seen();
    hold(MouseButton::Left, true, {20, 20});
    app.inject(weft::WheelEvent{{0, 3}});
    move_mouse({80, 0}, {100, 20});
    app.step();
    EXPECT_EQ(seen(), before);
}

TEST_F(Controllers, OnlyTheCameraInUseListens) {
    const Entity spare = view.spawn(Transform3{}, Camera3{}, FlyCamera{});
    view.spawn(Transform3{}, Camera3{.priority = 1}, FlyCamera{});
    hold(Key::W);
    app.step(5);
    EXPECT_LT(seen().position.z, 0);
    EXPECT_EQ(view.get<Transform3>(spare), Transform3{});
}

TEST_F(Controllers, OneInTheSimulationIsWarnedOfOnce) {
    support::CapturedWarnings warnings;
    world.spawn(Transform3{}, Camera3{}, OrbitCamera{});
    app.step(3);
    EXPECT_THAT(warnings.take(), testing::ElementsAre(testing::HasSubstr("spawn it in the view")));
}

} // namespace
} // namespace scene3
