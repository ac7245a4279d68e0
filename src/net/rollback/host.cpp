// The host keeps time, settles each tick's roster, and passes every player's input on to the others.

#include "host.hpp"

#include <weft/core/text.hpp>
#include <weft/save/save_file.hpp>

namespace weft::net::detail {
namespace {

/// A guest with so much still on its way is sent no more input.
constexpr std::size_t max_input_backlog = std::size_t{1} << 20U;
/// A guest that keeps up a quarter of the speed is not holding the match up.
constexpr double ticks_forgiven_for_each_input = 4;
/// The host gives up the time beyond so many ticks, as an offline game does.
constexpr Tick max_ticks_owed = 8;

} // namespace

RollbackHost::RollbackHost(Simulation& game, std::unique_ptr<Link> link, const RollbackOptions& chosen)
    : RollbackPeer(game, std::move(link), Side::Host, chosen) {
    const bool new_game = !simulation.started();
    simulation.start();
    // Even for a new game, so that a world that cannot be sent is refused now.
    const std::vector<std::byte> save = world_to_bytes(simulation.world()).value();
    timeline.begin(simulation.options().seed, new_game ? std::span<const std::byte>() : save);
    inputs = MatchInputs(simulation.ticks(), options.local_player ? 0 : no_seat);
    clock.set(static_cast<double>(simulation.ticks()));
    report.stage = Stage::Waiting;
    report.confirmed = simulation.ticks();
    if (options.local_player) {
        report.local_player = 0;
        roster_ = seat_bit(0);
    }
}

int RollbackHost::listen(Instant elapsed) {
    while (const std::optional<PeerEvent> event = endpoint.receive(now)) hear(*event);
    watch_visitors(elapsed);
    for (Visitor& visitor : visitors_) check_claim(visitor);
    report.rollback_depth = timeline.correct(inputs);
    settle();
    send_worlds();
    visitors_.remove_if([](const Visitor& visitor) { return visitor.step == Step::Gone; });

    report.peers.clear();
    for (const Visitor& visitor : visitors_) {
        if (!visitor.follows()) continue;
        report.peers.push_back(endpoint.status(visitor.peer));
        report.peers.back().player = static_cast<int>(visitor.seat);
    }
    std::ranges::sort(report.peers, {}, &PeerStatus::player);

    if (running_) {
        clock.pass(ticks_in(elapsed));
        clock.hold_at(simulation.ticks() + max_ticks_owed);
    } else {
        if (std::popcount(roster_) < options.session.wait_for) return 0;
        running_ = true;
        // Half way through a tick, so that frames at the tick rate get one each.
        clock.set(static_cast<double>(simulation.ticks()) + 1.5);
    }
    return ticks_due(inputs.known() + static_cast<Tick>(options.max_rollback));
}

void RollbackHost::hear(const PeerEvent& event) {
    if (event.kind == PeerEvent::Kind::Admitted) {
        Visitor& visitor = visitors_.emplace_back();
        visitor.peer = event.peer;
        visitor.since = now;
        return;
    }
    const auto visitor = std::ranges::find(visitors_, event.peer, &Visitor::peer);
    if (visitor == visitors_.end() || visitor->step == Step::Gone) return;
    if (event.kind != PeerEvent::Kind::Message) {
        forget_visitor(*visitor, event.kind == PeerEvent::Kind::Lost);
        return;
    }
    try {
        ByteReader reader(event.bytes);
        hear_packet(*visitor, reader);
    } catch (const Error& error) {
        dismiss(*visitor, concat("it sent a bad packet: ", error.what()));
    }
}

void RollbackHost::hear_packet(Visitor& visitor, ByteReader& reader) {
    const auto kind = static_cast<RollbackPacket>(reader.read<std::uint8_t>());
    if (visitor.step == Step::Doubted) {
        hear_inquiry(visitor, kind, reader);
    } else if (kind == RollbackPacket::GuestInputs && visitor.follows()) {
        hear_inputs(visitor, reader);
    } else if (kind == RollbackPacket::Hello && visitor.step == Step::Greeting) {
        const auto ticket = reader.read<std::uint64_t>();
        expect_packet_end(reader);
        give_seat(visitor, ticket);
    } else {
        reader.fail("it is of a kind that is not expected now");
    }
}

void RollbackHost::hear_inputs(Visitor& visitor, ByteReader& reader) {
    const Tick final_ticks = read_match_tick(reader);
    const bool caught_up = reader.read<std::uint8_t>() != 0;
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        if (seat == visitor.seat) continue;
        const Tick has = read_near_tick(reader, final_ticks);
        if (has < final_ticks || has > inputs.seats[seat].end()) reader.fail("it acknowledges what was never sent");
        visitor.has[seat] = std::max(visitor.has[seat], has);
    }
    const Tick claimed = read_near_tick(reader, final_ticks);
    const auto hash = reader.read<std::uint32_t>();
    if (claimed > final_ticks) reader.fail("it has a hash of a tick that is not final");
    const Tick had = visitor.incoming.end();
    visitor.runs->read(reader, final_ticks, visitor.incoming, visitor.seat, inputs.rosters.end() + max_input_lead);
    if (!options.local_player) {
        const Tick has = read_near_tick(reader, final_ticks);
        if (has < final_ticks || has > inputs.rosters.end()) reader.fail("it acknowledges what was never sent");
        visitor.has_rosters = std::max(visitor.has_rosters, has);
    }
    expect_packet_end(reader);

    visitor.final_ticks = std::max(visitor.final_ticks, final_ticks);
    visitor.last_claimed = std::max(visitor.last_claimed, claimed);
    if (claimed > visitor.agreed && (!visitor.claim || claimed <= timeline.settled())) visitor.claim = {claimed, hash};
    const double forgiven = static_cast<double>(visitor.incoming.end() - had) * ticks_forgiven_for_each_input;
    visitor.held_up = std::max(visitor.held_up - forgiven, 0.0);

    visitor.has_ticket = true;
    if (visitor.step == Step::Loading) visitor.step = Step::Following;
    const Tick furthest_behind = static_cast<Tick>(tick_rate) + static_cast<Tick>(options.max_rollback);
    const bool level = caught_up && visitor.incoming.end() + furthest_behind >= simulation.ticks();
    if (visitor.step == Step::Following && level) {
        visitor.step = Step::Playing;
        roster_ |= seat_bit(visitor.seat);
    }
    // Only once it has heard that it was away, which shows that it can hear as well as speak.
    if (visitor.away && level && visitor.final_ticks > visitor.skipped.back().first) visitor.away = false;
    if (!visitor.away)
        std::erase_if(visitor.skipped, [&](const TickRange& range) { return range.end <= visitor.final_ticks; });
    take_inputs(visitor);
}

void RollbackHost::take_inputs(Visitor& visitor) {
    if (visitor.step != Step::Playing) return;
    InputTrack& track = inputs.seats[visitor.seat];
    if (visitor.away) {
        track.pad_to(inputs.rosters.end());
        visitor.skipped.back().end = track.end();
    }
    while (track.end() < std::min(visitor.incoming.end(), inputs.rosters.end()))
        track.push(visitor.incoming.at(track.end()));
}

void RollbackHost::add_input(Tick tick, const TickInput& local) {
    if (options.local_player) {
        inputs.seats[0].pad_to(tick);
        inputs.seats[0].push(local_input.take(rules, local).value());
    }
    while (inputs.rosters.end() <= tick) inputs.rosters.push(roster_);
    inputs.pass_absences();
    for (Visitor& visitor : visitors_) take_inputs(visitor);
}

void RollbackHost::settle() {
    timeline.settle(inputs.known(), UINT64_MAX);
    report.confirmed = timeline.final_ticks();
    Tick needed = timeline.settled();
    Tick agreed = needed;
    for (Visitor& visitor : visitors_) {
        if (!visitor.follows()) continue;
        needed = std::min(needed, visitor.final_ticks);
        agreed = std::min(agreed, visitor.agreed);
        visitor.incoming.forget(inputs.rosters.end(), max_run_ticks);
    }
    inputs.forget(needed, 1);
    timeline.forget(agreed);
}

void RollbackHost::speak() {
    for (Visitor& visitor : visitors_) {
        if (visitor.step != Step::Following && visitor.step != Step::Playing) continue;
        const Tick news = inputs.total() + visitor.agreed + (running_ ? 1 : 0);
        if (endpoint.backlog(visitor.peer) > max_input_backlog) continue;
        if (visitor.budget.allows(now, news, options.bytes_per_second)) relay_inputs(visitor);
    }
}

void RollbackHost::relay_inputs(Visitor& visitor) {
    const auto base = static_cast<Tick>(clock.position());
    const auto fraction = static_cast<unsigned>((clock.position() - static_cast<double>(base)) * 128);
    begin_packet(writer, RollbackPacket::HostInputs);
    writer.write_varint(base);
    writer.write(static_cast<std::uint8_t>(fraction | (running_ ? 128U : 0U)));
    write_near_tick(writer, base, visitor.incoming.end());
    write_near_tick(writer, base, visitor.agreed);

    // A guest learns of absences from the roster, so an empty seat costs nothing.
    std::array<TickRange, seat_count> runs;
    SeatSet sent = visitor.skipped.empty() ? SeatSet{0} : seat_bit(visitor.seat);
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        if (seat == visitor.seat) continue;
        runs[seat] = {visitor.has[seat], std::min(inputs.seats[seat].end(), visitor.final_ticks + max_input_lead)};
        for (Tick tick = runs[seat].first; tick < runs[seat].end && (sent & seat_bit(seat)) == 0; ++tick)
            if (inputs.plays(seat, tick)) sent |= seat_bit(seat);
    }
    writer.write(sent);
    std::array<Tick, seat_count> will_have = visitor.has;
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        if ((sent & seat_bit(seat)) == 0) continue;
        if (seat == visitor.seat) {
            write_tick_ranges(writer, base, visitor.skipped);
            continue;
        }
        will_have[seat] = visitor.runs->write(writer, base, inputs.seats[seat], runs[seat]);
        if (seat == inputs.own_seat()) RunCodec::write_rosters(writer, inputs.rosters, {runs[0].first, will_have[0]});
    }
    const TickRange rosters{visitor.has_rosters, std::min(inputs.rosters.end(), visitor.final_ticks + max_input_lead)};
    const Tick will_have_rosters =
        options.local_player ? 0 : RunCodec::write_lone_rosters(writer, base, inputs.rosters, rosters);
    if (!send_inputs(visitor.peer, visitor.budget)) return;
    visitor.has = will_have;
    visitor.has_rosters = will_have_rosters;
}

void RollbackHost::hang_up(std::string_view reason) {
    for (const Visitor& visitor : visitors_) endpoint.drop(visitor.peer, concat("the host has failed: ", reason));
    visitors_.clear();
}

bool RollbackHost::finished() const {
    return timeline.final_ticks() >= stop() && std::ranges::none_of(visitors_, [&](const Visitor& visitor) {
               return visitor.inquiry || (visitor.follows() && !visitor.reached(stop()));
           });
}

} // namespace weft::net::detail
