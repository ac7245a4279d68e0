#pragma once

#include <weft/sim/time.hpp>

#include <chrono>

namespace weft {

struct ClockOptions {
    int tick_rate = 60;
    /// The most ticks in one frame at normal speed. Time beyond that is given up, so a slow machine plays slowly
    /// instead of falling ever further behind.
    int max_catch_up = 8;
};

/// Says how many ticks are due as time passes. It counts in integers, so it never drifts.
class Clock {
public:
    static constexpr float max_time_scale = 100;

    /// Throws unless both options are from 1 to 1000.
    explicit Clock(const ClockOptions& options = {});

    /// How many ticks to run now that `elapsed` has passed. Negative time counts as none.
    [[nodiscard]] int advance(std::chrono::nanoseconds elapsed);
    /// The same for exactly the length of one tick, which few rates can give in nanoseconds.
    [[nodiscard]] int advance_one_tick();

    /// How much of the next tick has passed, from 0 to 1.
    [[nodiscard]] float alpha() const;

    void set_paused(bool paused) { paused_ = paused; }
    [[nodiscard]] bool paused() const { return paused_; }
    /// Pauses, and lets one more tick through.
    void single_step();

    /// Rounded to thousandths. Throws unless it is from 0 to `max_time_scale`.
    void set_time_scale(float scale);
    [[nodiscard]] float time_scale() const;

private:
    int add(std::uint64_t progress);

    ClockOptions options_;
    std::uint64_t progress_ = 0;
    std::uint64_t thousandths_ = 1000;
    int steps_ = 0;
    bool paused_ = false;
};

} // namespace weft
