#include <weft/sim/clock.hpp>

#include <weft/core/error.hpp>
#include <weft/core/math.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <utility>

namespace weft {
namespace {

// Progress is nanoseconds x ticks a second x thousandths of normal speed, so a tick is a whole number of it.
constexpr std::uint64_t one_second = 1'000'000'000;
constexpr std::uint64_t normal_speed = 1000;
constexpr std::uint64_t one_tick = one_second * normal_speed;
// Keeps that product within 64 bits.
constexpr std::chrono::nanoseconds longest_frame = std::chrono::minutes(2);

void require_range(const char* name, int value, int high) {
    if (value < 1 || value > high) throw Error(concat(name, " is ", value, ", but must be from 1 to ", high));
}

} // namespace

Clock::Clock(const ClockOptions& options) : options_(options) {
    require_range("tick_rate", options.tick_rate, max_tick_rate);
    require_range("max_catch_up", options.max_catch_up, max_tick_rate);
}

int Clock::advance(std::chrono::nanoseconds elapsed) {
    const auto nanoseconds = static_cast<std::uint64_t>(std::clamp(elapsed, {}, longest_frame).count());
    return add(nanoseconds * static_cast<std::uint64_t>(options_.tick_rate) * thousandths_);
}

int Clock::advance_one_tick() {
    return add(one_second * thousandths_);
}

int Clock::add(std::uint64_t progress) {
    if (steps_ > 0) {
        // A stepped tick is shown whole.
        progress_ = one_tick - 1;
        return std::exchange(steps_, 0);
    }
    if (paused_) return 0;
    progress_ += progress;
    const std::uint64_t due = progress_ / one_tick;
    progress_ %= one_tick;
    const std::uint64_t speed_up = (thousandths_ + normal_speed - 1) / normal_speed;
    return static_cast<int>(std::min(due, static_cast<std::uint64_t>(options_.max_catch_up) * speed_up));
}

float Clock::alpha() const {
    return static_cast<float>(static_cast<double>(progress_) / one_tick);
}

void Clock::single_step() {
    paused_ = true;
    steps_ = std::min(steps_ + 1, options_.max_catch_up);
}

void Clock::set_time_scale(float scale) {
    if (!(scale >= 0 && scale <= max_time_scale))
        throw Error(concat("the time scale is ", scale, ", but must be from 0 to ", max_time_scale));
    thousandths_ = static_cast<std::uint64_t>(math::round(scale * normal_speed));
}

float Clock::time_scale() const {
    return static_cast<float>(thousandths_) / normal_speed;
}

} // namespace weft
