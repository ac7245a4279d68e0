#pragma once

// What the server and a client say to each other. Each message is a string of bits that begins with its `Topic`.

#include "parts.hpp"

#include <weft/sim/time.hpp>

#include <optional>

namespace weft::net::detail::replica {

enum class Topic : std::uint8_t {
    Hello,    ///< From a client, reliably: its ticket, or 0.
    Controls, ///< From a client: a `ControlsHeader`, and from the next byte its latest ticks of actions.
    Mail,     ///< From a client, reliably: from the next byte, one tick of messages.
    Welcome,  ///< Reliably: the client's player, its ticket, the ticks between updates, and its era.
    Update,   ///< An `UpdateHeader` and records.
    Bulk,     ///< Reliably: from the next byte, more of a stream of records that are too large for a packet.
    Events,   ///< Reliably: events with their ticks.
};

[[nodiscard]] BitWriter begin_message(Topic topic);
[[nodiscard]] Topic read_topic(BitReader& reader);

/// Each resource has one, and then each of the server's entity indices.
using RecordId = std::uint32_t;
inline constexpr RecordId record_id_end = 1U << 28U;
/// Far beyond any game, and a double holds it exactly.
inline constexpr Tick tick_end = Tick{1} << 48U;
/// Clocks travel in these parts of a tick.
inline constexpr double clock_steps = 8;
/// A client begins a new era when its server loads a game, so that packets from before can be told apart.
inline constexpr unsigned era_bits = 3;
/// The most ticks of actions in one packet. Presses older than that are no longer worth making.
inline constexpr std::size_t max_controls_ticks = 16;
/// A server forgets a packet that has gone unanswered for so many updates.
inline constexpr std::size_t max_updates_in_flight = 256;
inline constexpr std::size_t max_update_packets = 32;

/// How many ticks a client may run beyond what it has heard: two seconds, within what a simulation can run again.
[[nodiscard]] constexpr Tick max_lead(int tick_rate) {
    return static_cast<Tick>(std::clamp(2 * tick_rate, 8, 240));
}

/// All that a client is told of an entity, or of a resource, at some tick. It never changes once it is made.
struct Picture {
    struct Piece {
        Slot slot = 0;
        PartPointer part;

        friend bool operator==(const Piece&, const Piece&) = default;
    };

    std::uint32_t generation = 0;
    Precision precision = Precision::Rounded; ///< Exact if the client owns it.
    std::vector<Piece> pieces;                ///< By slot.

    [[nodiscard]] const PartPointer& find(Slot slot) const;
};
/// Null where there is no entity.
using PicturePointer = std::shared_ptr<const Picture>;

[[nodiscard]] inline bool is_owned(const PicturePointer& picture) {
    return picture != nullptr && picture->precision == Precision::Exact;
}

/// The components that differ from those of `base`, which may be null. Clients with the same base share these bits.
void write_picture(BitWriter& writer, const Schema& schema, const Picture* base, const Picture& picture);
/// Whether it is a resource decides which slots it may have.
[[nodiscard]] PicturePointer read_picture(BitReader& reader, const Schema& schema, RecordId id, const Picture* base);

/// What comes before a picture. Records follow one another in order of id, each after a 1, and end with a 0.
struct RecordHeader {
    enum class Kind : std::uint8_t { Change, Whole, Gone };

    RecordId id = 0;
    Kind kind = Kind::Gone;
    Tick base = 0;   ///< Of a change: the tick of the picture that it starts from.
    Tick rested = 0; ///< Of a change: a later tick until which the entity was still, if there is one.
};

/// `lowest` is one more than the id of the record before.
void write_record_header(BitWriter& writer, const RecordHeader& header, RecordId lowest, Tick now);
[[nodiscard]] RecordHeader read_record_header(BitReader& reader, RecordId lowest, Tick now);

/// The most that one record in the stream of bulk may take, packed or not.
inline constexpr std::size_t max_record_bytes = 2 * max_blob_bytes;

/// Appends a record to that stream: its length in four bytes, whether it is compressed in one, and then itself.
void append_to_bulk(Bytes& stream, std::span<const std::byte> record);
/// Takes what follows the length. Throws for bad data.
[[nodiscard]] Bytes unpack_bulk(std::span<const std::byte> packed);

struct UpdateHeader {
    std::uint16_t sequence = 0;
    Tick tick = 0;                  ///< How many the server has run.
    bool waiting = false;           ///< For players.
    bool ready = false;             ///< The client has all that it was owed as it joined.
    bool idle = false;              ///< It has all that there is to have.
    bool urgent = false;            ///< This packet has news of what the client owns.
    std::size_t urgent_packets = 0; ///< How many of this tick's do, and one more if some is still to come.
    Tick input_heard = 0;           ///< The client's input is known, or far too late, up to here.
    /// The server's clock as input arrived, less the client's as it was made: the most since the last update.
    std::optional<std::int64_t> transit;
    std::uint8_t era = 0;
};

void write_update_header(BitWriter& writer, const UpdateHeader& header);
[[nodiscard]] UpdateHeader read_update_header(BitReader& reader);

/// Which packets of updates a client has taken.
struct Receipts {
    std::uint16_t newest = 0;
    std::uint64_t taken = 0; ///< Bit N is for the packet N before the newest.

    [[nodiscard]] bool has(std::uint16_t sequence) const;
    void add(std::uint16_t sequence);
};

struct ControlsHeader {
    Receipts receipts;
    std::uint64_t bulk_records = 0; ///< How many it has had.
    std::uint64_t clock = 0;
    Tick first_tick = 0;
    std::size_t ticks = 0;
    std::uint8_t era = 0;
};

void write_controls_header(BitWriter& writer, const ControlsHeader& header);
[[nodiscard]] ControlsHeader read_controls_header(BitReader& reader);

} // namespace weft::net::detail::replica
