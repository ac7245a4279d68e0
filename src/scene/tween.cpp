#include <weft/scene/tween.hpp>

#include <algorithm>

namespace weft {

bool detail::advance_tween(TweenState& state, TimeStep step, float seconds, float delay, Repeat repeat) {
    if (state.finished || step.flicks() == 0) return false;
    const Flicks wait = step.measure(delay);
    const Flicks length = step.measure(seconds);
    const Flicks period = repeat == Repeat::PingPong ? 2 * length : length;
    // A file may hold any value.
    state.elapsed = std::clamp<Flicks>(state.elapsed, 0, wait + period) + step.flicks();
    if (state.elapsed < wait) return false;

    const bool ended = state.elapsed >= wait + period;
    if (ended && (repeat == Repeat::Once || length == 0)) {
        state = {wait + period, 1, true};
        return true;
    }
    const Flicks phase = (state.elapsed - wait) % period;
    state.elapsed = wait + phase;
    const Flicks along = phase > length ? period - phase : phase;
    state.progress = static_cast<float>(static_cast<double>(along) / static_cast<double>(length));
    return ended;
}

} // namespace weft
