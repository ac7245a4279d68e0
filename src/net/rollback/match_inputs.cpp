#include "match_inputs.hpp"

#include "../input/roster.hpp"

namespace weft::net::detail {

MatchInputs::MatchInputs(Tick first, std::size_t own_seat) : rosters(first), skipped(first), own_seat_(own_seat) {
    seats.fill(InputTrack(first));
}

Tick MatchInputs::known() const {
    Tick known = rosters.end();
    for (std::size_t seat = 0; seat < seat_count; ++seat)
        if (seat != own_seat_) known = std::min(known, seats[seat].end());
    return known;
}

Tick MatchInputs::total() const {
    Tick total = rosters.end();
    for (const InputTrack& track : seats) total += track.end();
    return total;
}

void MatchInputs::pass_absences() {
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        if (seat == own_seat_) continue;
        Tick end = seats[seat].end();
        while (end < rosters.end() && !plays(seat, end)) ++end;
        seats[seat].pad_to(end);
    }
}

void MatchInputs::learn_kinds(const Actions& actions) {
    distances_ = 0;
    for (const ActionInfo& action : actions.declared())
        if (action.kind == ActionKind::Motion) distances_ |= std::uint64_t{1} << action.action;
}

/// What was held stays held, so there is no press. Sticks and pointers stay where they were.
void MatchInputs::guess(const TickInput& last) {
    for (ActionValue value : last.actions) {
        value.again = false;
        if ((distances_ >> value.action & 1U) != 0) value.steps = {};
        if (value.held || value.steps != IVec2{}) composed_.actions.push_back(value);
    }
}

const TickInput& MatchInputs::compose(Tick tick) {
    const SeatSet roster = tick < rosters.end() ? rosters.at(tick) : rosters.last();
    composed_.actions.clear();
    composed_.messages.resize(1);
    if (std::exchange(composed_roster_, roster) != roster) composed_.messages[0] = roster_message(roster);

    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        const InputTrack& track = seats[seat];
        if ((roster & seat_bit(seat)) == 0 || track.empty() || (seat == own_seat_ && skips(tick))) continue;
        if (tick >= track.end()) {
            guess(track.last());
            continue;
        }
        const TickInput& input = track.at(tick);
        composed_.actions.insert(composed_.actions.end(), input.actions.begin(), input.actions.end());
        composed_.messages.insert(composed_.messages.end(), input.messages.begin(), input.messages.end());
    }
    return composed_;
}

void MatchInputs::forget(Tick tick, Tick margin) {
    rosters.forget(tick, margin);
    skipped.pad_to(tick);
    skipped.forget(tick, margin);
    for (InputTrack& track : seats) track.forget(tick, margin);
}

} // namespace weft::net::detail
