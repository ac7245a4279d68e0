#include "packets.hpp"

#include <weft/core/text.hpp>

namespace weft::net::detail {
namespace {

/// With one more tick at its largest, still less than a guest may send at once.
constexpr std::size_t full_run_bytes = std::size_t{32} << 10U;

const TickInput no_input;

} // namespace

void begin_packet(ByteWriter& writer, RollbackPacket kind) {
    writer.clear();
    writer.write(static_cast<std::uint8_t>(kind));
}

Tick read_match_tick(ByteReader& reader) {
    const Tick tick = reader.read_varint();
    if (tick > max_match_tick) reader.fail(concat("there is no tick ", tick));
    return tick;
}

void write_near_tick(ByteWriter& writer, Tick base, Tick tick) {
    writer.write_varint(tick >= base ? 2 * (tick - base) : 2 * (base - tick) - 1);
}

Tick read_near_tick(ByteReader& reader, Tick base) {
    const std::uint64_t code = reader.read_varint();
    const Tick tick = code % 2 == 0 ? base + code / 2 : base - code / 2 - 1;
    if (tick > max_match_tick) reader.fail(concat("there is no tick ", tick));
    return tick;
}

void write_tick_ranges(ByteWriter& writer, Tick base, std::span<const TickRange> ranges) {
    writer.write(static_cast<std::uint8_t>(ranges.size()));
    for (const TickRange& range : ranges) {
        write_near_tick(writer, base, range.first);
        write_near_tick(writer, base, range.end);
    }
}

void expect_packet_end(const ByteReader& reader) {
    if (reader.remaining() > 0) reader.fail("there are bytes after its end");
}

Tick RunCodec::write(ByteWriter& writer, Tick base, const InputTrack& track, TickRange wanted) const {
    const TickInput& before = wanted.first == origin_ ? no_input : track.at(wanted.first - 1);
    const std::span<const TickInput> ticks = track.from(wanted.first);
    const Tick most = std::min(wanted.end - wanted.first, max_run_ticks);
    std::size_t count = 0;
    for (std::size_t size = 0; count < most && size < full_run_bytes; ++count)
        size += coded_size_bound(count == 0 ? before : ticks[count - 1], ticks[count]);

    write_near_tick(writer, base, wanted.first);
    writer.write(static_cast<std::uint8_t>(count));
    rules_->write(writer, before, ticks.first(count));
    return wanted.first + count;
}

TickRange RunCodec::read(ByteReader& reader, Tick base, InputTrack& track, std::size_t seat, Tick furthest) {
    const Tick first = read_near_tick(reader, base);
    const Tick end = first + reader.read<std::uint8_t>();
    if (first < origin_) reader.fail(concat("it has input for tick ", first, ", and the guest came in at ", origin_));
    if (end > furthest) reader.fail(concat("it has input up to tick ", end, ", which is too far ahead"));

    const bool useful = first <= track.end() && end > track.end();
    rules_->read(reader, useful && first > origin_ ? track.at(first - 1) : no_input, end - first, decoded_);
    while (useful && track.end() < end) {
        TickInput& input = decoded_[track.end() - first];
        rules_->vet(input, static_cast<int>(seat)).value();
        track.push(std::move(input));
    }
    return {first, end};
}

Tick RunCodec::write_lone_rosters(ByteWriter& writer, Tick base, const Track<SeatSet>& rosters, TickRange wanted) {
    const Tick end = std::clamp(wanted.end, wanted.first, wanted.first + max_run_ticks);
    write_near_tick(writer, base, wanted.first);
    writer.write(static_cast<std::uint8_t>(end - wanted.first));
    write_rosters(writer, rosters, {wanted.first, end});
    return end;
}

void RunCodec::read_lone_rosters(ByteReader& reader, Tick base, Track<SeatSet>& rosters, Tick furthest) {
    const Tick first = read_near_tick(reader, base);
    const Tick end = first + reader.read<std::uint8_t>();
    if (end > furthest) reader.fail(concat("it has rosters up to tick ", end, ", which is too far ahead"));
    read_rosters(reader, rosters, {first, end});
}

void RunCodec::write_rosters(ByteWriter& writer, const Track<SeatSet>& rosters, TickRange run) {
    for (Tick tick = run.first; tick < run.end;) {
        const Tick first = tick;
        while (tick < run.end && rosters.at(tick) == rosters.at(first)) ++tick;
        writer.write(rosters.at(first));
        writer.write(static_cast<std::uint8_t>(tick - first));
    }
}

void RunCodec::read_rosters(ByteReader& reader, Track<SeatSet>& rosters, TickRange run) {
    for (Tick tick = run.first; tick < run.end;) {
        const auto roster = reader.read<SeatSet>();
        const Tick end = tick + reader.read<std::uint8_t>();
        if (end == tick || end > run.end) reader.fail("its rosters do not fit its ticks");
        for (; tick < end; ++tick)
            if (tick == rosters.end()) rosters.push(roster);
    }
}

} // namespace weft::net::detail
