#pragma once

// What rollback peers say. Each packet begins with its kind, as a byte. A `tick` is a varint, and a `near` one is its
// distance from the packet's first tick, as a zigzag varint.

#include "../input/input_rules.hpp"
#include "match_inputs.hpp"

namespace weft::net::detail {

enum class RollbackPacket : std::uint8_t {
    /// From a guest: the ticket for its seat as u64, or 0.
    Hello,
    /// From the host: the seat as u8, with `host_has_no_seat` added if so; its ticket and the seed as u64, a tick, and
    /// that world's hash as u64 and save.
    Welcome,
    /// From the host: its clock as a tick, and as u8 in 128ths with 128 added once the match runs; how much of the
    /// guest's input it has, and the tick that they agree on, as near ticks; a set of seats as u8, and a run for each.
    /// Seat 0's is followed by its rosters, as pairs of u8: a roster, and for how many ticks. In place of a run, the
    /// guest's own seat has the ranges of ticks that went without its input. If the host has no seat, the rosters
    /// come last instead, after their first tick as a near one and their count as u8.
    HostInputs,
    /// From a guest: how many ticks are final; 1 as u8 if it has caught up; how much it has of each other seat, as near
    /// ticks; a near tick and the low half of its hash as u32; a run; and if the host has no seat, how many rosters it
    /// has, as a near tick.
    GuestInputs,
    /// From the host, when a hash differs: a tick, and as u64 the hashes from there on.
    Doubt,
    /// From a guest: the first of those ticks that differs, and 1 as u8 if the one before it is known not to.
    Differs,
    /// From the host: its save of that tick. A guest could not send one so large, so it is the guest that compares.
    Evidence,
    /// From a guest: the first difference, as text.
    Verdict,
    /// From the host, to a guest that is back: the ranges of ticks, near 0, that went without its input last time.
    Skipped,
};

inline constexpr unsigned host_has_no_seat = 128;
/// A run is its first tick as a near one, a count as u8, and what `InputRules::write` makes of so many ticks.
inline constexpr Tick max_run_ticks = 255;
/// How far beyond its own ticks a peer takes input.
inline constexpr Tick max_input_lead = 1024;
/// Far enough from any overflow, and exact as a double.
inline constexpr Tick max_match_tick = Tick{1} << 44U;
inline constexpr std::size_t max_verdict_bytes = 1000;

// Bad data throws as `ByteReader` does.

void begin_packet(ByteWriter& writer, RollbackPacket kind);
[[nodiscard]] Tick read_match_tick(ByteReader& reader);
void write_near_tick(ByteWriter& writer, Tick base, Tick tick);
[[nodiscard]] Tick read_near_tick(ByteReader& reader, Tick base);
/// A count as u8, and each as two near ticks.
void write_tick_ranges(ByteWriter& writer, Tick base, std::span<const TickRange> ranges);
void expect_packet_end(const ByteReader& reader);

/// Writes and reads the runs of one connection.
class RunCodec {
public:
    /// `origin` is the tick at which the guest came in, and before which it has nothing. The rules must outlive this.
    RunCodec(const InputRules& rules, Tick origin) : rules_(&rules), origin_(origin) {}

    /// Writes as much of `wanted` as a run can hold, and returns where that ends.
    Tick write(ByteWriter& writer, Tick base, const InputTrack& track, TickRange wanted) const;
    /// Adds to the track what is new and follows on, vetted as the seat's, unless that would take it past `furthest`.
    /// The track must have kept `max_run_ticks` of its past. Returns the ticks that the run held.
    TickRange read(ByteReader& reader, Tick base, InputTrack& track, std::size_t seat, Tick furthest);

    /// For rosters that follow no run. They work as `write` and `read` do.
    static Tick write_lone_rosters(ByteWriter& writer, Tick base, const Track<SeatSet>& rosters, TickRange wanted);
    static void read_lone_rosters(ByteReader& reader, Tick base, Track<SeatSet>& rosters, Tick furthest);
    static void write_rosters(ByteWriter& writer, const Track<SeatSet>& rosters, TickRange run);
    static void read_rosters(ByteReader& reader, Track<SeatSet>& rosters, TickRange run);

private:
    const InputRules* rules_;
    Tick origin_;
    std::vector<TickInput> decoded_;
};

} // namespace weft::net::detail
