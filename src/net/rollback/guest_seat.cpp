// How a guest comes into a match, comes back after a break, and is put out by a desync.

#include "guest.hpp"

#include <weft/core/text.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/diff.hpp>

namespace weft::net::detail {
namespace {

void load_hosts_world(World& world, std::span<const std::byte> save) {
    const Result<LoadReport> loaded = world_from_bytes(world, save, {.strict = true, .name = "the host's world"});
    if (!loaded) throw Error(loaded.error());
}

/// Long values are cut, so that both fit and the place is kept.
std::string first_difference(const World& hosts, const World& own, std::size_t seat) {
    std::vector<Difference> differences = diff(hosts, own, 1);
    if (differences.empty()) return "the hashes differ, though no field does";
    for (std::string* value : {&differences[0].left, &differences[0].right})
        if (value->size() > max_verdict_bytes / 4) *value = concat(value->substr(0, max_verdict_bytes / 4), "...");
    return concat(to_string(differences[0]), " (the host's against player ", seat, "'s)");
}

} // namespace

void RollbackGuest::hear(const PeerEvent& event) {
    if (step_ == Step::Done) return;
    if (event.kind == PeerEvent::Kind::Admitted) {
        host_ = event.peer;
        step_ = Step::Asking;
        since_ = now;
        begin_packet(writer, RollbackPacket::Hello);
        writer.write(ticket_);
        endpoint.send(event.peer, Delivery::Reliable, writer.bytes());
    } else if (event.kind == PeerEvent::Kind::Message) {
        ByteReader reader(event.bytes);
        hear_packet(reader);
    } else {
        hear_goodbye(event);
    }
}

void RollbackGuest::hear_packet(ByteReader& reader) {
    try {
        const auto kind = static_cast<RollbackPacket>(reader.read<std::uint8_t>());
        if (kind == RollbackPacket::HostInputs && step_ >= Step::Following) {
            if (in_match()) hear_inputs(reader);
        } else if (kind == RollbackPacket::Welcome && step_ == Step::Asking) {
            hear_welcome(reader);
        } else if (kind == RollbackPacket::Skipped && step_ == Step::Asking) {
            hear_skips(reader, 0, inputs.seats[inputs.own_seat()].end());
            expect_packet_end(reader);
        } else if (kind == RollbackPacket::Doubt && in_match()) {
            hear_doubt(reader);
        } else if (kind == RollbackPacket::Evidence && step_ == Step::Doubted) {
            hear_evidence(reader);
        } else {
            reader.fail("it is of a kind that is not expected now");
        }
    } catch (const Error& error) {
        if (step_ >= Step::Doubted) end_in_desync();
        throw Error(concat("cannot use what the host sent: ", error.what()));
    }
}

void RollbackGuest::hear_goodbye(const PeerEvent& event) {
    host_.reset();
    if (step_ >= Step::Doubted) end_in_desync();
    if (in_match()) {
        // The host's last input may have come along with its goodbye.
        report.rollback_depth = timeline.correct(inputs);
        settle();
        if (timeline.final_ticks() >= stop()) {
            step_ = Step::Done;
            report.stage = Stage::Ended;
            return;
        }
    }
    if (event.kind == PeerEvent::Kind::Parted || ticket_ == 0) throw Error(event.reason);
    if (!lost_at_) {
        lost_at_ = now;
        lost_because_ = event.reason;
    }
    endpoint.redial();
    step_ = Step::Calling;
    report.stage = Stage::Reconnecting;
}

void RollbackGuest::watch_deadlines() {
    const bool overdue = seconds_in(now - since_) > long_errand_seconds;
    if (overdue && (step_ == Step::Asking || step_ == Step::Following))
        throw Error(concat("could not join the match within ", long_errand_seconds, " seconds"));
    if (overdue && (step_ == Step::Doubted || step_ == Step::Explained)) end_in_desync();
    if (step_ == Step::Calling && lost_at_ && seconds_in(now - *lost_at_) >= options.reconnect_for)
        throw Error(concat("lost the host, and could not reach it again within ", options.reconnect_for,
                           " seconds: ", lost_because_));
}

void RollbackGuest::hear_welcome(ByteReader& reader) {
    const unsigned place = reader.read<std::uint8_t>();
    const bool host_plays = place < host_has_no_seat;
    const std::size_t seat = place % host_has_no_seat;
    if ((seat == 0 && host_plays) || seat >= seat_count) reader.fail(concat("there is no seat ", seat));
    const auto ticket = reader.read<std::uint64_t>();
    const auto seed = reader.read<std::uint64_t>();
    const Tick tick = read_match_tick(reader);
    const auto hash = reader.read<Hash>();
    const std::span<const std::byte> save = reader.read_bytes(reader.remaining());

    timeline.abandon();
    const Snapshot before = simulation.snapshot();
    load_hosts_world(simulation.world(), save);
    const Time* time = simulation.world().try_resource<Time>();
    if (time == nullptr || time->tick != tick || simulation.world().hash() != hash) {
        simulation.restore(before);
        throw Error("the host's world has another hash here than there; does one of its types change as it is saved?");
    }
    simulation.load(simulation.snapshot());

    timeline.begin(seed, save);
    inputs = MatchInputs(tick, seat);
    runs_.emplace(rules, tick);
    heard_ = {.shared = tick, .sent = tick, .agreed = tick};
    ticket_ = ticket;
    host_plays_ = host_plays;
    step_ = Step::Following;
    report.local_player = static_cast<int>(seat);
}

void RollbackGuest::hear_doubt(ByteReader& reader) {
    Moments& moments = timeline.moments();
    moments.hash_between(moments.first(), timeline.settled());
    std::optional<Tick> differs;
    Tick last_alike = heard_.agreed;
    for (Tick tick = read_match_tick(reader); reader.remaining() > 0 && !differs; ++tick) {
        const auto hash = reader.read<Hash>();
        if (tick < moments.first() || tick > timeline.settled()) continue;
        if (hash == moments.at(tick).hash)
            last_alike = tick;
        else
            differs = tick;
    }

    const bool exact = differs == last_alike + 1;
    differs_at_ = differs.value_or(timeline.final_ticks());
    finding_ = name_desync(differs_at_, exact);
    where_written_ = write_desync_replay(concat("player-", inputs.own_seat()));
    step_ = Step::Doubted;
    since_ = now;
    report.stage = Stage::Stalled;
    if (!differs) end_in_desync();

    begin_packet(writer, RollbackPacket::Differs);
    writer.write_varint(differs_at_);
    writer.write(static_cast<std::uint8_t>(exact));
    endpoint.send(*host_, Delivery::Reliable, writer.bytes());
}

void RollbackGuest::hear_evidence(ByteReader& reader) {
    // Begun from this one, so that it knows the types that were made at run time.
    World hosts = timeline.moments().world_at(differs_at_);
    load_hosts_world(hosts, reader.read_bytes(reader.remaining()));
    const std::string difference = first_difference(hosts, timeline.moments().world_at(differs_at_), inputs.own_seat())
                                       .substr(0, max_verdict_bytes);
    finding_ += concat(": ", difference);
    step_ = Step::Explained;

    begin_packet(writer, RollbackPacket::Verdict);
    writer.write_text(difference);
    endpoint.send(*host_, Delivery::Reliable, writer.bytes());
}

void RollbackGuest::end_in_desync() const {
    throw Error(finding_ + where_written_);
}

} // namespace weft::net::detail
