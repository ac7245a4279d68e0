#include <weft/core/random.hpp>
#include <weft/sim/clock.hpp>

#include "support/errors.hpp"

namespace {

using namespace std::chrono_literals;
using support::error_from, support::mentions;
using weft::Clock;

TEST(Clock, ADayOfUnevenFramesGivesExactly5184000Ticks) {
    Clock clock;
    weft::Random random = weft::Random::seeded(1);
    long ticks = 0;
    for (std::chrono::nanoseconds left = 24h; left > 0ns;) {
        const auto frame = std::min(left, std::chrono::nanoseconds(random.range(1'000, 120'000'000)));
        ticks += clock.advance(frame);
        left -= frame;
    }
    EXPECT_EQ(ticks, 5'184'000);
    EXPECT_EQ(clock.alpha(), 0);
}

TEST(Clock, AfterAJumpOfAnHourOneFrameRunsTheCapAndTheNextIsNormal) {
    Clock clock({.max_catch_up = 5});
    EXPECT_EQ(clock.advance(1h), 5);
    EXPECT_EQ(clock.advance(17ms), 1);
    EXPECT_EQ(clock.advance(std::chrono::nanoseconds::max()), 5);
    EXPECT_EQ(clock.advance(-1h), 0);
}

TEST(Clock, AlphaIsThePartOfATickThatHasPassed) {
    Clock clock({.tick_rate = 100});
    EXPECT_EQ(clock.advance(12500us), 1);
    EXPECT_EQ(clock.alpha(), 0.25F);
}

TEST(Clock, APauseKeepsNoTimeAndAStepRunsOneTick) {
    Clock clock;
    clock.set_paused(true);
    EXPECT_EQ(clock.advance(1s), 0);
    clock.set_paused(false);
    EXPECT_EQ(clock.advance(1ms), 0);

    clock.single_step();
    EXPECT_EQ(clock.advance(1s), 1);
    EXPECT_FLOAT_EQ(clock.alpha(), 1);
    EXPECT_EQ(clock.advance(1s), 0);
}

TEST(Clock, TheTimeScaleChangesHowOftenTicksRunAndIsNotHeldToTheNormalCap) {
    for (const auto& [scale, expected] : {std::pair(0.0F, 0), {0.1F, 60}, {0.5F, 300}, {1.0F, 600}, {100.0F, 60'000}}) {
        Clock clock;
        clock.set_time_scale(scale);
        int ticks = 0;
        for (int frame = 0; frame < 600; ++frame) ticks += clock.advance_one_tick();
        EXPECT_EQ(ticks, expected) << scale;
    }
}

TEST(Clock, RefusesValuesOutOfRange) {
    EXPECT_THAT(error_from([] { Clock({.tick_rate = 0}); }), mentions("tick_rate", "1 to 1000"));
    EXPECT_THAT(error_from([] { Clock({.max_catch_up = -1}); }), mentions("max_catch_up"));
    for (const float scale : {-1.0F, 101.0F, __builtin_nanf("")})
        EXPECT_THAT(error_from([&] { Clock().set_time_scale(scale); }), mentions("time scale", "0 to 100"));
}

} // namespace
