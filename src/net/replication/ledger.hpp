#pragma once

#include "pooled_map.hpp"
#include "wire.hpp"

#include <deque>

namespace weft::net::detail::replica {

/// What one client has been sent of each record, and what it is known to have.
class Ledger {
public:
    struct Entry {
        RecordId id = record_id_end;
        std::uint32_t generation = 0; ///< Of the last entity that was sent.
        PicturePointer acknowledged;  ///< The base of its next change.
        Tick acknowledged_tick = 0;
        Tick valid_from = 0; ///< What was sent before a removal is no base, since the client may have dropped it.
        PicturePointer sent;
        Tick sent_tick = 0; ///< When that was first sent.
        std::uint64_t last_packet = 0;
        Tick queued_tick = 0;
        bool queued = false;
        bool unanswered = false; ///< The client may lack `sent`.
        bool lost = false;
        bool urgent = false;  ///< Its owner, or its last owner, reconciles by it.
        bool in_bulk = false; ///< Nothing else is sent of it until that has arrived.
        bool owed = false;    ///< The client waits for it before it plays.
    };

    /// Queues records to be looked at.
    void touch(std::span<const RecordId> ids, Tick now);
    /// Leaves in the queue those for which `keep` holds, and forgets any other that the client is known to lack.
    void sift(FunctionRef<bool(Entry& entry)> keep);
    /// Makes owed all that is queued and that the client has never had.
    void owe_queue();

    /// Gives the packet's number, whose low bits are its sequence.
    std::uint64_t begin_packet(Tick now, std::uint64_t update, bool idle);
    /// Notes a record in that packet, or in the stream of bulk.
    void note_sent(Entry& entry, PicturePointer picture, Tick now, bool in_bulk);
    void hear(const Receipts& receipts, std::uint64_t bulk_records, Tick now);

    /// Whether the client has been sent that entity, and may have it still.
    [[nodiscard]] bool knows(RecordId id, std::uint32_t generation) const;
    [[nodiscard]] bool has_owned_in_bulk() const;
    [[nodiscard]] bool owes_nothing() const { return owed_ == 0; }
    [[nodiscard]] bool all_answered() const { return unanswered_ == 0; }
    /// The latest tick at which the client is known to have had all that there was.
    [[nodiscard]] std::optional<Tick> idle_at() const { return idle_at_; }

private:
    struct Item {
        Entry* entry = nullptr; ///< It may since have been given to another record.
        RecordId id = 0;
        PicturePointer picture;
        Tick tick = 0;
    };
    struct Packet {
        std::uint64_t number = 0;
        std::uint64_t update = 0;
        Tick tick = 0;
        bool idle = false;
        bool settled = false;
        std::vector<Item> items;
    };

    Entry& enqueue(Entry& entry, Tick now);
    void acknowledge(Item& item, Tick now);
    void lose_oldest(Tick now);

    PooledMap<Entry> entries_;
    std::vector<Entry*> queue_;
    std::deque<Packet> in_flight_;
    std::deque<Item> in_bulk_;
    /// So that every match sees its sequence wrap, and no fault there can lie hidden for hours.
    std::uint64_t next_packet_ = 65'500;
    std::uint64_t bulk_answered_ = 0;
    std::size_t owed_ = 0;
    std::size_t unanswered_ = 0;
    std::optional<Tick> idle_at_;
};

} // namespace weft::net::detail::replica
