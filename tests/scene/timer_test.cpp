#include <weft/scene.hpp>

#include <gmock/gmock.h>

namespace {

using testing::ElementsAre;
using weft::Ease, weft::Entity, weft::Phase, weft::Repeat, weft::Time, weft::Timer, weft::Transform, weft::Vec2;
namespace colors = weft::colors;

TEST(Timer, LastsExactlyItsTicksAtAnyRate) {
    for (const int rate : {1, 13, 60, 144, 997, 1000}) {
        for (const int ticks : {1, 3, 6, 7, 61, 6006, 100'003}) {
            Timer timer = Timer::once(static_cast<float>(ticks) / static_cast<float>(rate));
            int steps = 1;
            while (timer.advance(Time{.rate = rate}) == 0) ++steps;
            EXPECT_EQ(steps, ticks) << rate;
            EXPECT_TRUE(timer.finished);
            EXPECT_EQ(timer.advance(Time{.rate = rate}), 0);
        }
    }
}

TEST(Timer, RepeatsWithoutDriftForADay) {
    Timer timer = Timer::every(0.11F);
    std::int64_t fired = 0;
    for (std::int64_t tick = 1; tick <= 5'184'000; ++tick) {
        fired += timer.advance(Time{});
        if (fired != tick * 10 / 66) FAIL() << tick;
    }
}

TEST(Timer, ALongStepFiresManyTimesAndKeepsTheRemainder) {
    Timer timer = Timer::every(0.3F);
    EXPECT_EQ(timer.advance(1.0F), 3);
    EXPECT_FLOAT_EQ(timer.seconds_left(), 0.2F);
    timer.paused = true;
    EXPECT_EQ(timer.advance(1.0F), 0);
    timer.paused = false;
    EXPECT_EQ(timer.advance(0.2F), 1);
    timer.advance(0.1F);
    timer.restart();
    EXPECT_EQ(timer.progress(), 0);
}

TEST(Timer, OddLengthsAndDamagedFieldsAreSafe) {
    for (const float seconds : {0.0F, -1.0F, std::numeric_limits<float>::quiet_NaN()})
        EXPECT_EQ(Timer::every(seconds).advance(Time{}), 1);
    EXPECT_EQ(Timer::once(weft::math::infinity).advance(1e6F), 0);
    EXPECT_EQ((Timer{.seconds = 1, .elapsed = std::numeric_limits<weft::Flicks>::max()}.advance(Time{})), 1);
}

TEST(Timer, AsAComponentFiresItsLengthAfterItWasAdded) {
    weft::Simulation simulation;
    weft::add_scene_systems(simulation);
    std::vector<weft::Tick> seen;
    simulation.add_system(Phase::Update,
                          [&](weft::Query<const Timer> timers, const Time& time, weft::Commands commands) {
                              if (time.tick == 5) commands.spawn(Timer::every(0.5F));
                              for (const auto [entity, timer] : timers)
                                  if (timer.fired > 0) seen.push_back(time.tick);
                          });
    while (simulation.ticks() < 100) simulation.tick().value();
    EXPECT_THAT(seen, ElementsAre(35, 65, 95));
}

std::vector<float> values_of(weft::Tween<float> tween) {
    std::vector<float> values(7);
    for (float& value : values) {
        tween.advance(Time{.rate = 2});
        value = tween.value();
    }
    return values;
}

TEST(Tween, RunsOnceLoopsOrGoesBackAndForth) {
    EXPECT_THAT(values_of({.to = 4, .seconds = 1}), ElementsAre(2, 4, 4, 4, 4, 4, 4));
    EXPECT_THAT(values_of({.to = 4, .seconds = 2, .repeat = Repeat::Loop}), ElementsAre(1, 2, 3, 0, 1, 2, 3));
    EXPECT_THAT(values_of({.to = 4, .seconds = 1, .ease = Ease::InQuad, .repeat = Repeat::PingPong, .delay = 1}),
                ElementsAre(0, 0, 1, 4, 1, 0, 1));
    EXPECT_THAT(values_of({.to = 4, .repeat = Repeat::Loop}), testing::Each(4));

    weft::Tween<Vec2> tween{.to = {4, 8}, .seconds = 1, .repeat = Repeat::Loop};
    EXPECT_TRUE(tween.advance(10.25F));
    EXPECT_EQ(tween.value(), (Vec2{1, 2}));
}

TEST(Tween, DrivesTransformsAndColoursInBothWorldsAndThenLetsGo) {
    weft::Simulation simulation({.tick_rate = 40});
    weft::add_scene_systems(simulation);
    simulation.view().resource<weft::FrameTime>().dt = 0.025F;
    for (weft::World* world : {&simulation.world(), &simulation.view()}) {
        const Entity entity =
            world->spawn(Transform{}, weft::Sprite{}, weft::Shape{}, Timer::once(0.1F),
                         weft::PositionTween{.to = {0.3F, 7}, .seconds = 0.1F, .ease = Ease::OutElastic},
                         weft::RotationTween{.to = 2, .seconds = 0.2F}, weft::ScaleTween{.to = {3, 3}, .seconds = 0.1F},
                         weft::ColorTween{.to = colors::red, .seconds = 0.1F});
        const auto run = [&](int steps) {
            for (; steps > 0; --steps) {
                simulation.tick().value();
                simulation.schedule().run_frame();
            }
        };
        run(4);
        EXPECT_EQ(world->get<Transform>(entity), (Transform{{0.3F, 7}, 1, {3, 3}}));
        EXPECT_EQ(world->get<weft::Sprite>(entity).tint, colors::red);
        EXPECT_EQ(world->get<weft::Shape>(entity).color, colors::red);
        EXPECT_TRUE(world->get<Timer>(entity).finished);
        world->get<Transform>(entity).position = {};
        run(1);
        EXPECT_EQ(world->get<Transform>(entity).position, Vec2{});
    }
}

TEST(Tween, APositionThatLoopsSnapsBackToItsStart) {
    weft::Simulation simulation;
    weft::add_scene_systems(simulation);
    const Entity entity = simulation.world().spawn(
        Transform{}, weft::PositionTween{.to = {9, 0}, .seconds = 0.1F, .repeat = Repeat::Loop});
    while (simulation.ticks() < 13) simulation.tick().value();
    EXPECT_EQ(simulation.world().get<Transform>(entity).teleports, 2);
}

TEST(Easing, EveryCurveRunsFromZeroToOneWithoutAJump) {
    for (int index = 0; index <= static_cast<int>(Ease::InOutBounce); ++index) {
        const auto curve = static_cast<Ease>(index);
        float last = weft::math::ease(curve, 0);
        EXPECT_EQ(last, 0);
        for (int step = 1; step <= 4000; ++step) {
            const float value = weft::math::ease(curve, static_cast<float>(step) / 4000);
            ASSERT_NEAR(value, last, 0.005) << index << ' ' << step;
            last = value;
        }
        EXPECT_EQ(last, 1);
    }
}

TEST(Easing, CurvesHaveTheirUsualShapes) {
    using weft::math::ease;
    EXPECT_EQ(ease(Ease::OutQuad, 0.5F), 0.75F);
    EXPECT_EQ(ease(Ease::InOutCubic, 0.25F), 0.0625F);
    EXPECT_NEAR(ease(Ease::OutSine, 0.5F), 0.70711, 1e-4);
    EXPECT_NEAR(ease(Ease::InExpo, 0.9F), 0.5, 1e-3);
    EXPECT_NEAR(ease(Ease::InBack, 0.42F), -0.1, 1e-3);
    EXPECT_GT(ease(Ease::OutElastic, 0.15F), 1.3F);
    EXPECT_NEAR(ease(Ease::OutBounce, 1.5F / 2.75F), 0.75, 1e-4);
}

} // namespace
