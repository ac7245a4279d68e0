#include "pace.hpp"

#include <algorithm>
#include <utility>

namespace weft::net::detail {
namespace {

constexpr double most_stretch = 0.05;
constexpr double stretch_for_each_tick_behind = 0.03;
/// A gap of more ticks comes from a stall or a hitch, and is too wide to close gently.
constexpr double widest_gentle_gap = 8;
constexpr double weight_of_a_sighting = 0.1;

constexpr Instant shortest_send_gap{4'000};
/// A packet repeats all that is not acknowledged, so one goes this often even without news.
constexpr Instant longest_send_gap{66'000};
constexpr float most_send_credit = 256;

} // namespace

void MatchClock::set(double position) {
    position_ = position;
    behind_ = 0;
}

void MatchClock::pass(double ticks) {
    double extra = ticks * std::clamp(behind_ * stretch_for_each_tick_behind, -most_stretch, most_stretch);
    if (behind_ > widest_gentle_gap) extra = behind_;
    if (behind_ < -widest_gentle_gap) extra = -ticks / 2;
    position_ += ticks + extra;
    behind_ -= extra;
}

void MatchClock::sight(double host_position) {
    behind_ += weight_of_a_sighting * (host_position - position_ - behind_);
}

bool MatchClock::hold_at(Tick limit) {
    const double furthest = static_cast<double>(limit) + 1;
    if (position_ < furthest) return false;
    position_ = furthest;
    return true;
}

bool SendBudget::allows(Instant now, Tick news, int bytes_per_second) {
    const float earned = seconds_in(now - std::exchange(last_asked_, now)) * static_cast<float>(bytes_per_second);
    credit_ = std::clamp(credit_ + earned, -most_send_credit, most_send_credit);
    const Instant gap = last_sent_ ? now - *last_sent_ : longest_send_gap;
    if (gap < longest_send_gap && (gap < shortest_send_gap || news == last_news_ || credit_ < 0)) return false;
    last_sent_ = now;
    last_news_ = news;
    return true;
}

void SendBudget::spend(std::size_t bytes) {
    credit_ -= static_cast<float>(bytes);
}

} // namespace weft::net::detail
