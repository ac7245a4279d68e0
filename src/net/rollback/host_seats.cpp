// How guests come and go. A newcomer gets a final world and catches up as an onlooker, so that nobody waits for it.
// It is in the roster from the host's next tick on, and one that leaves is at rest until the roster can drop it.
// One that holds up the others is at rest too, but stays in the roster, so that the game sees no more than a pause.

#include "host.hpp"

#include <weft/core/log.hpp>

namespace weft::net::detail {
namespace {

/// Saving the world is the one thing that a newcomer costs the others.
constexpr Instant time_between_worlds{250'000};
/// A longer frame is a hitch of the host's own, and nobody's fault.
constexpr Instant longest_blamed_frame{250'000};
/// For how long the others stall before they go on without a guest's input.
constexpr Instant longest_wait_for_input{1'000'000};

} // namespace

RollbackVisitor* RollbackHost::sitting_in(std::size_t seat) {
    for (Visitor& visitor : visitors_)
        if (visitor.seat == seat && visitor.step != Step::Gone) return &visitor;
    return nullptr;
}

void RollbackHost::give_seat(Visitor& visitor, std::uint64_t ticket) {
    const auto seats = static_cast<std::size_t>(options.max_players);
    const std::size_t first = options.local_player ? 1 : 0;
    std::size_t seat = first;
    while (seat < seats && (ticket == 0 || seats_[seat].ticket != ticket)) ++seat;
    if (seat < seats) {
        visitor.has_ticket = true;
        // A guest can notice a break before the host does.
        if (Visitor* old = sitting_in(seat)) {
            endpoint.drop(old->peer, "it has connected again");
            forget_visitor(*old, true);
        }
        begin_packet(writer, RollbackPacket::Skipped);
        write_tick_ranges(writer, 0, seats_[seat].skipped);
        endpoint.send(visitor.peer, Delivery::Reliable, writer.bytes());
    } else {
        seat = first;
        while (seat < seats && (sitting_in(seat) != nullptr || now < seats_[seat].kept_until)) ++seat;
        if (seat == seats) {
            dismiss(visitor, concat("the match is full: all of its ", seats, " seats are taken"));
            return;
        }
        seats_[seat].ticket = unguessable_number();
        seats_[seat].skipped.clear();
    }
    visitor.seat = seat;
    visitor.step = Step::Queued;
}

void RollbackHost::send_worlds() {
    if (world_last_sent_ && now - *world_last_sent_ < time_between_worlds) return;
    const Tick tick = timeline.settled();
    std::vector<std::byte> save;
    for (Visitor& visitor : visitors_) {
        if (visitor.step != Step::Queued || seats_[visitor.seat].empty_from > tick) continue;
        if (save.empty()) save = timeline.moments().save_at(tick);
        world_last_sent_ = now;

        ByteWriter welcome;
        begin_packet(welcome, RollbackPacket::Welcome);
        welcome.write(static_cast<std::uint8_t>(visitor.seat + (options.local_player ? 0 : host_has_no_seat)));
        welcome.write(seats_[visitor.seat].ticket);
        welcome.write(simulation.options().seed);
        welcome.write_varint(tick);
        welcome.write(timeline.moments().hash_at(tick));
        welcome.write_bytes(save);
        if (welcome.bytes().size() > max_host_message_bytes) {
            dismiss(visitor, concat("the world takes ", save.size(), " bytes, which is too large to send"));
            continue;
        }
        endpoint.send(visitor.peer, Delivery::Reliable, welcome.bytes());

        visitor.step = Step::Loading;
        visitor.runs.emplace(rules, tick);
        visitor.incoming = InputTrack(tick);
        visitor.has.fill(tick);
        visitor.has_rosters = tick;
        visitor.final_ticks = tick;
        visitor.agreed = tick;
    }
}

/// A guest that keeps its connection alive could otherwise stall the match, or have input kept for it, for ever.
void RollbackHost::watch_visitors(Instant elapsed) {
    const Tick ticks = simulation.ticks();
    time_at_stop_ = ticks >= stop() ? time_at_stop_ + elapsed : Instant{};
    for (Visitor& visitor : visitors_) {
        if (visitor.step == Step::Gone) continue;
        const float waited = seconds_in(now - visitor.since);
        if (visitor.step != Step::Playing) {
            if (waited > (visitor.step == Step::Greeting ? options.session.timeout : long_errand_seconds))
                dismiss(visitor, visitor.inquiry ? "it did not answer" : "it took too long to join");
            continue;
        }
        const bool awaited = inputs.seats[visitor.seat].end() + static_cast<Tick>(options.max_rollback) <= ticks;
        if (awaited || visitor.away) visitor.held_up += ticks_in(std::min(elapsed, longest_blamed_frame));
        if (awaited && visitor.held_up >= ticks_in(longest_wait_for_input)) stop_waiting_for(visitor);
        // Later than a silent guest is lost, since that one keeps its seat.
        if (visitor.held_up > ticks_in(span_of_seconds(options.session.timeout + 1)))
            dismiss(visitor, "it held up the match for too long");
        else if (visitor.final_ticks + max_input_lead < timeline.settled() ||
                 (seconds_in(time_at_stop_) > long_errand_seconds && !visitor.reached(ticks)))
            dismiss(visitor, "it fell too far behind");
    }
}

void RollbackHost::stop_waiting_for(Visitor& visitor) {
    visitor.away = true;
    visitor.skipped.push_back({.first = inputs.seats[visitor.seat].end()});
    take_inputs(visitor);
}

void RollbackHost::unseat(Visitor& visitor) {
    if (visitor.step != Step::Playing) return;
    take_inputs(visitor);
    seats_[visitor.seat].skipped = visitor.skipped;
    seats_[visitor.seat].skipped.push_back({inputs.seats[visitor.seat].end(), max_match_tick});
    roster_ &= static_cast<SeatSet>(~seat_bit(visitor.seat));
    inputs.seats[visitor.seat].pad_to(inputs.rosters.end());
    seats_[visitor.seat].empty_from = inputs.rosters.end();
}

void RollbackHost::dismiss(Visitor& visitor, std::string_view reason) {
    log::warning(visitor.seat == no_seat ? "a guest" : concat("player ", visitor.seat), " is dropped: ", reason);
    endpoint.drop(visitor.peer, reason);
    forget_visitor(visitor, false);
}

void RollbackHost::forget_visitor(Visitor& visitor, bool keep_seat) {
    unseat(visitor);
    // Without its ticket, it could only be shut out of the seat that is kept for it.
    if (visitor.seat != no_seat)
        seats_[visitor.seat].kept_until =
            keep_seat && visitor.has_ticket ? now + span_of_seconds(options.reconnect_for) : now;
    visitor.step = Step::Gone;
    close_inquiry(visitor);
}

} // namespace weft::net::detail
