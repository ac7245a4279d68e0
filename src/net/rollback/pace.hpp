#pragma once

// When to run a tick, and when to send a packet.

#include "../transport/instant.hpp"

#include <weft/sim/time.hpp>

namespace weft::net::detail {

/// Where the match should be by now, in ticks. The host's keeps time, and a guest's follows that.
class MatchClock {
public:
    [[nodiscard]] double position() const { return position_; }
    void set(double position);
    /// Lets that much time pass, stretched by up to a twentieth towards the host's clock.
    void pass(double ticks);
    /// One noisy sighting of the host's clock.
    void sight(double host_position);
    /// Gives up the time beyond the tick after `limit`. Returns whether there was any.
    bool hold_at(Tick limit);

private:
    double position_ = 0;
    double behind_ = 0; ///< Smoothed.
};

/// Sends news at once while a budget lasts, and otherwise less often.
class SendBudget {
public:
    /// `news` is any number that changes when there is something new to say.
    [[nodiscard]] bool allows(Instant now, Tick news, int bytes_per_second);
    void spend(std::size_t bytes);

private:
    std::optional<Instant> last_sent_;
    Instant last_asked_{};
    Tick last_news_ = 0;
    float credit_ = 0;
};

} // namespace weft::net::detail
