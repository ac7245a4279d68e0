// A guest follows the host's clock, sends its own input, and hears everyone else's.

#include "guest.hpp"

namespace weft::net::detail {
namespace {

/// So that the window still answers while a newcomer catches up.
constexpr int max_ticks_of_catching_up = 32;

} // namespace

int RollbackGuest::listen(Instant elapsed) {
    if (heard_.running) clock.pass(ticks_in(elapsed));
    while (const std::optional<PeerEvent> event = endpoint.receive(now)) hear(*event);
    watch_deadlines();
    report.peers.clear();
    if (host_) {
        report.peers.push_back(endpoint.status(*host_));
        report.peers.back().player = host_plays_ ? 0 : -1;
    }
    if (!in_match()) return 0;

    report.rollback_depth = timeline.correct(inputs);
    if (step_ == Step::Following) catch_up();
    settle();
    if (step_ == Step::Following) return 0;
    if (heard_.running) return ticks_due(limit());
    report.stage = Stage::Waiting;
    return 0;
}

Tick RollbackGuest::limit() const {
    if (inputs.rosters.empty()) return simulation.ticks();
    // Beyond its window, the simulation would confirm events by itself.
    const Tick window = std::min(simulation.options().rerun_window, max_input_lead / 2);
    return std::min(
        {inputs.known() + static_cast<Tick>(options.max_rollback), timeline.final_ticks() + window, stop()});
}

void RollbackGuest::catch_up() {
    if (!heard_.clock) return;
    const auto host_ticks = std::min(static_cast<Tick>(*heard_.clock), stop());
    // A stalled host's clock is one tick ahead of its input.
    const bool has_the_past = inputs.rosters.end() + 1 >= host_ticks;
    const Tick wanted = has_the_past ? static_cast<Tick>(clock.position()) : inputs.known();
    const Tick target = std::min(wanted, limit());
    for (int count = 0; count < max_ticks_of_catching_up && simulation.ticks() < target; ++count) {
        const Tick tick = simulation.ticks();
        inputs.seats[inputs.own_seat()].pad_to(tick + 1);
        // What happened before it came makes no sound.
        timeline.run(inputs.compose(tick), tick >= inputs.known());
    }
    // It can also be at its limit far behind, until the host has acknowledged its ticks.
    const bool level =
        simulation.ticks() + static_cast<Tick>(options.max_rollback) >= std::min(host_ticks, inputs.known());
    if (has_the_past && level && simulation.ticks() >= target) {
        step_ = Step::Playing;
        lost_at_.reset();
    }
}

void RollbackGuest::hear_inputs(ByteReader& reader) {
    const Tick base = read_match_tick(reader);
    const unsigned fraction = reader.read<std::uint8_t>();
    const Tick shared = read_near_tick(reader, base);
    const Tick agreed = read_near_tick(reader, base);
    if (shared > inputs.seats[inputs.own_seat()].end() || agreed > timeline.final_ticks())
        reader.fail("it acknowledges what was never sent");
    const auto sent = reader.read<SeatSet>();

    const Tick furthest = timeline.final_ticks() + max_input_lead;
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        if ((sent & seat_bit(seat)) == 0) continue;
        if (seat == inputs.own_seat()) {
            hear_skips(reader, base, furthest);
            continue;
        }
        const TickRange run = runs_->read(reader, base, inputs.seats[seat], seat, furthest);
        if (seat == 0 && host_plays_) RunCodec::read_rosters(reader, inputs.rosters, run);
    }
    if (!host_plays_) RunCodec::read_lone_rosters(reader, base, inputs.rosters, furthest);
    expect_packet_end(reader);
    inputs.pass_absences();

    heard_.shared = std::max(heard_.shared, shared);
    heard_.sent = std::max(heard_.sent, shared);
    heard_.agreed = std::max(heard_.agreed, agreed);
    hear_clock(static_cast<double>(base) + (fraction % 128) / 128.0, fraction >= 128);
}

/// A packet names these before it lets them become final, since it has all that this guest has yet to acknowledge.
void RollbackGuest::hear_skips(ByteReader& reader, Tick base, Tick furthest) {
    const InputTrack& own = inputs.seats[inputs.own_seat()];
    for (unsigned ranges = reader.read<std::uint8_t>(); ranges > 0; --ranges) {
        inputs.skipped.pad_to(std::min(read_near_tick(reader, base), furthest));
        const Tick end = std::min(read_near_tick(reader, base), furthest);
        for (Tick tick = inputs.skipped.end(); tick < end; ++tick) {
            inputs.skipped.push(1);
            timeline.unsettle(tick);
            if (tick < own.end()) local_input.send_again(own.at(tick).messages);
        }
    }
}

void RollbackGuest::hear_clock(double position, bool running) {
    // A packet that was overtaken.
    if (heard_.clock && position < *heard_.clock) return;
    heard_.clock = position;
    const double by_now = position + (running ? ticks_in(span_of_seconds(endpoint.status(*host_).round_trip / 2)) : 0);
    if (heard_.running && step_ == Step::Playing)
        clock.sight(by_now);
    else
        clock.set(by_now);
    heard_.running = heard_.running || running;
}

void RollbackGuest::add_input(Tick tick, const TickInput& local) {
    InputTrack& own = inputs.seats[inputs.own_seat()];
    // Messages wait while this player's input may not count.
    const Tick latest = std::min(tick, inputs.rosters.end() - 1);
    const bool counts = inputs.plays(inputs.own_seat(), latest) && !inputs.skips(latest) && !inputs.skips(tick);
    TickInput input = local_input.take(rules, local, counts).value();
    rules.vet(input, static_cast<int>(inputs.own_seat())).value();
    own.pad_to(tick);
    own.push(std::move(input));
}

void RollbackGuest::settle() {
    timeline.settle(inputs.known(), heard_.shared);
    report.confirmed = timeline.final_ticks();
    inputs.forget(timeline.final_ticks(), max_run_ticks);
    timeline.forget(heard_.agreed);
}

void RollbackGuest::speak() {
    if (!in_match()) return;
    const Tick final_ticks = timeline.final_ticks();
    const InputTrack& own = inputs.seats[inputs.own_seat()];
    // Acknowledgements can wait for this guest's next input, unless it has none to come.
    const Tick news = report.stage == Stage::Playing && own.end() < stop() ? own.end() : inputs.total() + final_ticks;
    if (!budget_.allows(now, news, options.bytes_per_second)) return;

    begin_packet(writer, RollbackPacket::GuestInputs);
    writer.write_varint(final_ticks);
    writer.write(static_cast<std::uint8_t>(step_ == Step::Playing));
    for (std::size_t seat = 0; seat < seat_count; ++seat)
        if (seat != inputs.own_seat()) write_near_tick(writer, final_ticks, inputs.seats[seat].end());
    const Tick checked = final_ticks >= stop() ? final_ticks : final_ticks - final_ticks % ticks_between_checks;
    const Tick claimed = std::max(checked, timeline.moments().first());
    write_near_tick(writer, final_ticks, claimed);
    writer.write(static_cast<std::uint32_t>(timeline.moments().hash_at(claimed)));
    const Tick end = runs_->write(writer, final_ticks, own, {heard_.sent, own.end()});
    if (!host_plays_) write_near_tick(writer, final_ticks, inputs.rosters.end());
    if (send_inputs(*host_, budget_)) heard_.sent = end;
}

void RollbackGuest::hang_up(std::string_view reason) {
    if (host_) endpoint.drop(*host_, reason);
    host_.reset();
    step_ = Step::Calling;
}

bool RollbackGuest::finished() const {
    return step_ == Step::Done || (in_match() && heard_.agreed >= stop() && heard_.clock);
}

} // namespace weft::net::detail
