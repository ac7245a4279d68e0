#pragma once

#include <weft/sim/time.hpp>

namespace weft {

/// Time in whole steps so fine that the usual tick rates divide a second exactly.
using Flicks = std::int64_t;
inline constexpr Flicks flicks_per_second = 705'600'000;

/// How far a timer or a tween is advanced: a tick, a frame, or some seconds.
class TimeStep {
public:
    TimeStep(const Time& time) : rate_(time.rate), flicks_(flicks_per_second / time.rate) {}
    TimeStep(const FrameTime& frame) : TimeStep(frame.dt) {}
    TimeStep(float seconds) : flicks_(measure(seconds)) {}

    [[nodiscard]] Flicks flicks() const { return flicks_; }
    /// Exact for the float nearest to a whole number of ticks or milliseconds. NaN and negative lengths are 0, and
    /// the longest is a century.
    [[nodiscard]] Flicks measure(float seconds) const;

private:
    int rate_ = 0; ///< Of ticks, if it is one.
    Flicks flicks_;
};

/// Counts in integers, so it never drifts. The engine advances one that is a component, at the end of `Phase::Late`:
/// systems see a timer of one second fire exactly a second after they added it. Advance one that is a field yourself.
///
///     struct Gun { weft::Timer reload = weft::Timer::every(0.25F); };
///     for (int shots = gun.reload.advance(time); shots > 0; --shots) fire();
struct Timer {
    static constexpr const char* type_name = "weft::Timer";

    float seconds = 0; ///< With no length, it fires once in a step.
    bool repeating = false;
    bool paused = false;

    bool finished = false; ///< Never, if it repeats.
    int fired = 0;         ///< How many times, in its last step.
    Flicks elapsed = 0;    ///< Since it began or last repeated.

    [[nodiscard]] static constexpr Timer once(float seconds) { return {seconds}; }
    [[nodiscard]] static constexpr Timer every(float seconds) { return {seconds, true}; }

    /// Returns `fired`. What is left of the step counts towards the next repeat.
    int advance(TimeStep step);
    constexpr void restart() { *this = {seconds, repeating, paused}; }

    /// From 0 to 1.
    [[nodiscard]] float progress() const;
    [[nodiscard]] float seconds_left() const { return seconds * (1 - progress()); }
};

} // namespace weft
