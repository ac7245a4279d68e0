#pragma once

#include "track.hpp"

#include <weft/net/rollback.hpp>

#include <array>

namespace weft::net::detail {

using InputTrack = Track<TickInput>;
/// Bit N is seat N, and so player N.
using SeatSet = std::uint8_t;

inline constexpr std::size_t seat_count = max_rollback_players;
inline constexpr std::size_t no_seat = seat_count;

[[nodiscard]] constexpr SeatSet seat_bit(std::size_t seat) {
    return static_cast<SeatSet>(1U << seat);
}

/// What one machine knows of a match's input, and its guesses at the rest.
class MatchInputs {
public:
    MatchInputs() = default;
    MatchInputs(Tick first, std::size_t own_seat);

    /// The host settles a tick's roster along with its own input, if it plays.
    Track<SeatSet> rosters;
    /// Another's seat is at rest in the ticks whose roster leaves it out. This machine's own may not be.
    std::array<InputTrack, seat_count> seats;
    /// A guest's: not 0 for the ticks that the host has run with this seat at rest, whatever its input was.
    Track<std::uint8_t> skipped;

    [[nodiscard]] std::size_t own_seat() const { return own_seat_; }
    /// The first tick for which this machine has yet to say anything.
    [[nodiscard]] Tick own_end() const { return own_seat_ == no_seat ? rosters.end() : seats[own_seat_].end(); }
    [[nodiscard]] bool plays(std::size_t seat, Tick tick) const { return (rosters.at(tick) & seat_bit(seat)) != 0; }
    [[nodiscard]] bool skips(Tick tick) const { return tick < skipped.end() && skipped.at(tick) != 0; }
    /// Every other machine's input is here for the ticks before this one.
    [[nodiscard]] Tick known() const;
    /// Rises whenever any track grows.
    [[nodiscard]] Tick total() const;

    /// Extends the others' tracks over the ticks in which they have no part.
    void pass_absences();
    /// Notes which actions are distances, which no guess may repeat.
    void learn_kinds(const Actions& actions);
    /// A tick's whole input, guessed where need be, until the next call. There must be a roster.
    [[nodiscard]] const TickInput& compose(Tick tick);
    void forget(Tick tick, Tick margin);

private:
    void guess(const TickInput& last);

    std::size_t own_seat_ = 0;
    std::uint64_t distances_ = 0;
    std::optional<SeatSet> composed_roster_;
    TickInput composed_; ///< Its first message is the roster.
};

} // namespace weft::net::detail
