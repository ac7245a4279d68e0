#pragma once

#include "wire.hpp"

#include <deque>
#include <set>
#include <unordered_map>

namespace weft::net::detail::replica {

/// The most of the server's entities that one client may ever hear of, counting those that share an index once.
inline constexpr std::size_t max_known_entities = std::size_t{1} << 21U;

struct Sample {
    Tick tick = 0;
    Tick rested = 0;
    PicturePointer picture;
    std::size_t bytes = 0; ///< Apart from what it shares with an earlier one.
};

/// What a client has heard of one record, and how far it has shown that.
struct Track {
    std::vector<Sample> samples; ///< By tick, and never empty.
    Tick latest_base = 0;        ///< The server will start no change from an earlier one.

    double clock = -1; ///< The tick that is shown.
    PicturePointer shown;
    bool between = false; ///< What is shown is on its way to the next sample.
    bool predicted = false;
    bool moving = false;

    /// The first that is later than that tick.
    [[nodiscard]] std::vector<Sample>::const_iterator after(double tick) const;
};

/// A client's copy of what the server has sent: the bases of changes to come, and the samples to interpolate.
class Archive {
public:
    Archive(const Schema& schema, int tick_rate)
        : schema_(&schema), late_ticks_(static_cast<Tick>(std::max(tick_rate / 2, 4))) {}

    /// Takes all of a packet's records, or none if it is too late to be of use. Throws for bad data.
    [[nodiscard]] bool read_packet(BitReader& reader, Tick tick);
    void read_bulk(std::span<const std::byte> piece);
    [[nodiscard]] std::uint64_t bulk_records() const { return bulk_records_; }
    [[nodiscard]] Tick newest() const { return newest_; }

    /// Visits the tracks that have something yet to show, and keeps those for which `visit` returns true.
    void each_moving(FunctionRef<bool(RecordId id, Track& track)> visit);
    /// The same for those that are, were or will be the player's, in order.
    void each_owned(FunctionRef<bool(RecordId id, Track& track)> visit);

private:
    struct Arrival {
        RecordHeader header;
        Sample sample;
    };

    [[nodiscard]] bool read_record(BitReader& reader, RecordId lowest, Tick tick);
    void keep(Arrival& arrival);
    void prune(Track& track);
    void set_moving(RecordId id, Track& track);
    void forget_the_gone();

    const Schema* schema_;
    Tick late_ticks_;
    Tick newest_ = 0;
    std::unordered_map<RecordId, Track> tracks_;
    std::vector<RecordId> moving_;
    std::set<RecordId> owned_;
    std::deque<std::pair<Tick, RecordId>> gone_;
    std::vector<Arrival> arrivals_;
    std::size_t bytes_ = 0;
    Bytes bulk_;
    std::uint64_t bulk_records_ = 0;
};

} // namespace weft::net::detail::replica
