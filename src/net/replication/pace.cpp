#include "pace.hpp"

#include <algorithm>
#include <cmath>

namespace weft::net::detail::replica {
namespace {

constexpr std::size_t envelope_samples = 64;
constexpr std::size_t latest_samples = 8;
/// A tick's input is made as the clock passes its end, and the frame that sends it may be a little later.
constexpr double input_margin = 1.25;
/// A clock that is wrong runs so much faster or slower, which nobody notices. One that is far out is set.
constexpr double most_slew = 0.05;
constexpr double far_out_ticks = 6;

} // namespace

void Pace::Envelope::add(double sample, double most_spread) {
    samples.push_back(sample);
    if (samples.size() > envelope_samples) samples.pop_front();
    double highest = samples.front();
    double second = -HUGE_VAL;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        second = std::max(second, std::min(highest, samples[index]));
        highest = std::max(highest, samples[index]);
    }
    // One spike is no reason to wait longer, and nor is what went before a lasting change.
    const auto latest = samples.end() - static_cast<std::ptrdiff_t>(std::min(samples.size(), latest_samples));
    high = std::min(samples.size() > 2 ? second : highest, *std::max_element(latest, samples.end()) + most_spread);
}

void Pace::hear_transit(double transit) {
    lead_.add(transit, tick_rate_ / 6);
}

void Pace::hear_update(double now, double tick) {
    age_.add(now - tick, tick_rate_ / 6);
}

void Pace::advance(double now) {
    const double slew = most_slew * std::max(now - now_, 0.0);
    now_ = now;
    if (!lead_.high) return;
    const double wanted = *lead_.high + input_margin;
    if (!offset_ || std::abs(wanted - *offset_) > std::max(far_out_ticks, tick_rate_ / 5)) offset_ = wanted;
    *offset_ += std::clamp(wanted - *offset_, -slew, slew);
}

double Pace::step_shown(double ticks, double newest) {
    // One interval to have a sample on either side, and another for one that is lost.
    const double wanted = now_ - age_.high.value_or(0) - 2 * interval_ - (predicted() - ticks);
    const double error = wanted - (shown_ + 1);
    double step = 1 + std::clamp(error * most_slew, -2 * most_slew, 2 * most_slew);
    if (error > tick_rate_ / 2) step = 1 + error;
    if (error < -std::max(far_out_ticks, tick_rate_ / 5)) step = 0;
    step = std::max(std::min(step, newest - shown_), 0.0);
    shown_ += step;
    return step;
}

} // namespace weft::net::detail::replica
