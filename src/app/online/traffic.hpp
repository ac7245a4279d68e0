#pragma once

#include <weft/devtools/detail/network_tool.hpp>

#include <deque>

namespace weft::detail {

/// Follows a match's connections, for the tools and for `--stats`.
class Traffic {
public:
    /// Once a frame, which lasted so many seconds.
    void note(const net::SessionStatus& status, double seconds);
    /// The match is over. Its totals stay.
    void end_match();

    [[nodiscard]] const NetworkLog& log() const { return log_; }
    /// Empty if there was no match.
    [[nodiscard]] std::string report() const;

private:
    struct Totals {
        double seconds = 0;
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
    };

    void count_bytes(std::span<const net::PeerStatus> peers);
    void take_sample();

    NetworkLog log_;
    NetworkLog::Sample sample_; ///< The one being made.
    Totals totals_;
    std::deque<Totals> at_samples_{Totals{}}; ///< Of the last second, over which a rate is taken.
    double connected_seconds_ = 0;
    double round_trip_sum_ = 0; ///< This and the next are weighted by seconds.
    double loss_sum_ = 0;
    double stalled_seconds_ = 0;
    std::uint64_t rollbacks_ = 0;
    int deepest_ = 0;
};

} // namespace weft::detail
