#include <weft/scene/timer.hpp>

#include <weft/core/math.hpp>

#include <algorithm>

namespace weft {

Flicks TimeStep::measure(float seconds) const {
    constexpr double century = 100 * 365.25 * 24 * 3600;
    constexpr double float_precision = 0x1p-23;
    if (!(seconds > 0)) return 0;
    const double length = std::min(static_cast<double>(seconds), century);
    // 0.1F is a little over a tenth, and must not last a seventh tick for that.
    for (const int rate : {rate_, 1000}) {
        if (rate == 0) continue;
        const double count = length * rate;
        const double whole = math::round(count);
        if (math::abs(count - whole) <= count * float_precision)
            return static_cast<Flicks>(whole) * (flicks_per_second / rate);
    }
    return static_cast<Flicks>(math::round(length * static_cast<double>(flicks_per_second)));
}

int Timer::advance(TimeStep step) {
    fired = 0;
    if (paused || finished || step.flicks() == 0) return fired;
    const Flicks length = step.measure(seconds);
    // A file may hold any value.
    elapsed = std::clamp<Flicks>(elapsed, 0, length) + step.flicks();
    if (elapsed < length) return fired;

    const bool keeps_remainder = repeating && length > 0;
    fired = keeps_remainder ? math::to_int(static_cast<double>(Flicks{elapsed / length})) : 1;
    elapsed = keeps_remainder ? elapsed % length : length;
    finished = !repeating;
    return fired;
}

float Timer::progress() const {
    if (finished) return 1;
    if (!(seconds > 0)) return 0;
    const double passed = static_cast<double>(elapsed) / static_cast<double>(flicks_per_second);
    return static_cast<float>(std::clamp(passed / static_cast<double>(seconds), 0.0, 1.0));
}

} // namespace weft
