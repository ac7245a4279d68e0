#pragma once

#include <weft/sim/tick_input.hpp>
#include <weft/sim/time.hpp>

#include <array>
#include <deque>

namespace weft::net::detail::replica {

/// One client's actions, which wait for the server's tick of the same number. Each tick takes one set, however many
/// the client has sent. The client keeps the wait short, by running only as far ahead as its connection needs.
class InputBuffer {
public:
    explicit InputBuffer(int tick_rate) : tick_rate_(tick_rate) {}

    /// `now` is the next tick to run. Returns whether these were news.
    bool put(Tick tick, std::vector<ActionValue> actions, Tick now);
    /// Without that tick's own, the last go on for a quarter of a second. Presses that came late are made up for,
    /// one of each action in a tick.
    void take(Tick now, std::uint8_t player, std::vector<ActionValue>& actions);

    [[nodiscard]] Tick heard() const { return heard_; }

private:
    struct Waiting {
        Tick tick = 0;
        std::vector<ActionValue> actions;
        std::uint64_t presses = 0;
    };

    void reach(Tick now);

    int tick_rate_;
    std::deque<Waiting> waiting_;
    std::vector<ActionValue> latest_;
    Tick heard_ = 0;
    int starved_ = 0;
    std::array<std::uint8_t, max_actions> presses_due_{};
    // Sets of actions, as bits.
    std::uint64_t heard_held_ = 0; ///< In the last tick that was heard.
    std::uint64_t held_ = 0;       ///< In the last tick that ran.
};

} // namespace weft::net::detail::replica
