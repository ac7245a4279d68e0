#include "ledger.hpp"

#include "prefetch.hpp"

namespace weft::net::detail::replica {
namespace {

/// A packet is lost once one from so many updates later has arrived.
constexpr std::uint64_t reordering_updates = 3;

} // namespace

void Ledger::touch(std::span<const RecordId> ids, Tick now) {
    for (const RecordId id : ids) entries_.expect(id);
    for (const RecordId id : ids) prefetch(entries_.find(id));
    for (const RecordId id : ids) {
        Entry& entry = enqueue(entries_[id], now);
        if (std::exchange(entry.id, id) != id) entry.valid_from = now;
    }
}

Ledger::Entry& Ledger::enqueue(Entry& entry, Tick now) {
    if (!std::exchange(entry.queued, true)) {
        entry.queued_tick = now;
        queue_.push_back(&entry);
    }
    return entry;
}

void Ledger::sift(FunctionRef<bool(Entry&)> keep) {
    for (const Entry* entry : queue_)
        if (entry->sent == nullptr) entries_.expect(entry->id);
    std::erase_if(queue_, [&](Entry* entry) {
        if (keep(*entry)) return false;
        entry->queued = false;
        if (entry->sent == nullptr && !entry->unanswered) {
            if (entry->owed) --owed_;
            entries_.erase(entry->id);
        }
        return true;
    });
}

void Ledger::owe_queue() {
    for (Entry* entry : queue_)
        if (entry->acknowledged == nullptr && !std::exchange(entry->owed, true)) ++owed_;
}

std::uint64_t Ledger::begin_packet(Tick now, std::uint64_t update, bool idle) {
    in_flight_.push_back({next_packet_, update, now, idle});
    return next_packet_++;
}

void Ledger::note_sent(Entry& entry, PicturePointer picture, Tick now, bool in_bulk) {
    if (picture != entry.sent) entry.sent_tick = now;
    if (picture == nullptr && entry.sent != nullptr) {
        entry.acknowledged = nullptr;
        entry.valid_from = now;
    }
    if (picture != nullptr) entry.generation = picture->generation;
    entry.sent = picture;
    entry.last_packet = in_bulk ? 0 : in_flight_.back().number;
    entry.queued_tick = now;
    entry.lost = false;
    entry.in_bulk = in_bulk;
    if (!std::exchange(entry.unanswered, true)) ++unanswered_;
    if (in_bulk)
        in_bulk_.push_back({&entry, entry.id, std::move(picture), now});
    else
        in_flight_.back().items.push_back({&entry, entry.id, std::move(picture), now});
}

void Ledger::hear(const Receipts& receipts, std::uint64_t bulk_records, Tick now) {
    for (; bulk_answered_ < bulk_records && !in_bulk_.empty(); ++bulk_answered_) {
        enqueue(*in_bulk_.front().entry, now).in_bulk = false;
        acknowledge(in_bulk_.front(), now);
        in_bulk_.pop_front();
    }
    std::uint64_t newest = 0;
    for (Packet& packet : in_flight_) {
        if (packet.settled || !receipts.has(static_cast<std::uint16_t>(packet.number))) continue;
        packet.settled = true;
        newest = packet.update;
        if (packet.idle) idle_at_ = packet.tick;
        for (const Item& item : packet.items) prefetch(item.entry);
        for (const Item& item : packet.items) prefetch(item.entry->acknowledged.get());
        for (Item& item : packet.items) acknowledge(item, now);
        packet.items.clear();
    }
    while (!in_flight_.empty()) {
        const Packet& oldest = in_flight_.front();
        if (!oldest.settled && oldest.update + reordering_updates > newest &&
            oldest.update + max_updates_in_flight > in_flight_.back().update)
            break;
        lose_oldest(now);
    }
}

bool Ledger::knows(RecordId id, std::uint32_t generation) const {
    const Entry* entry = entries_.find(id);
    return entry != nullptr && entry->generation == generation;
}

bool Ledger::has_owned_in_bulk() const {
    return std::ranges::any_of(in_bulk_, [](const Item& item) { return is_owned(item.picture); });
}

void Ledger::acknowledge(Item& item, Tick now) {
    Entry& entry = *item.entry;
    if (entry.id != item.id || item.tick < entry.valid_from) return;
    if (std::exchange(entry.owed, false)) --owed_;
    if (entry.unanswered && item.picture == entry.sent && item.tick >= entry.sent_tick) {
        entry.unanswered = false;
        entry.lost = false;
        --unanswered_;
        if (entry.sent == nullptr) enqueue(entry, now);
    }
    if (item.tick < entry.acknowledged_tick) return;
    entry.acknowledged = std::move(item.picture);
    entry.acknowledged_tick = item.tick;
}

void Ledger::lose_oldest(Tick now) {
    const Packet& packet = in_flight_.front();
    for (const Item& item : packet.items)
        if (item.entry->unanswered && item.entry->last_packet == packet.number) enqueue(*item.entry, now).lost = true;
    in_flight_.pop_front();
}

} // namespace weft::net::detail::replica
