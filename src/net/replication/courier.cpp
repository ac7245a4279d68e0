#include "courier.hpp"

#include "../endpoint.hpp"

#include <weft/core/log.hpp>

namespace weft::net::detail::replica {
namespace {

constexpr std::size_t packet_record_bits = (max_datagram_bytes - 48) * 8;
constexpr std::size_t longest_header_bits = 320;
constexpr std::size_t usual_header_bits = 20;
constexpr std::size_t bulk_piece_bytes = 1100;
constexpr std::size_t most_waiting_bulk = std::size_t{64} << 10U;
/// Headers, and a key's tag.
constexpr double message_overhead = datagram_overhead_bytes + 16;
/// Records pack loosely at worst, and receipts must cover two updates.
constexpr double most_update_bytes = max_update_packets * packet_record_bits / 8.0 / 2;

} // namespace

void Courier::deliver(const Round& round, Send send) {
    const Tick now = round.header.tick;
    credit_ = std::min(credit_ + round.allowance, 2 * round.allowance);
    const auto paid = [&](Delivery delivery, std::span<const std::byte> bytes) {
        credit_ -= static_cast<double>(bytes.size()) + message_overhead;
        send(delivery, bytes);
    };
    if (!round.header.waiting && (round.refreshed || joining_ == Joining::Unbegun)) ledger_.touch(area_.follow(), now);
    if (!round.header.waiting) go_on_joining();
    // A client that says nothing must not leave packets in flight for ever.
    ledger_.hear({}, 0, now);
    // What its own entities cost is never withheld, but leaves a quarter of the budget for the rest.
    credit_ = std::max(credit_, -round.allowance - static_cast<double>(max_datagram_bytes));
    send_events(round, paid);

    list_parcels(now);
    const double share = std::max(credit_, round.allowance / 4);
    const double for_bulk = round.congested ? 0 : std::min(static_cast<double>(bulk_.size() - bulk_sent_), share / 2);
    choose_parcels(now, std::min(share - for_bulk - message_overhead, most_update_bytes));
    send_packets(round.header, paid);
    if (round.congested) return;
    credit_ = std::max(credit_, std::min(for_bulk, round.allowance / 8));
    send_bulk(paid);
}

void Courier::go_on_joining() {
    if (joining_ == Joining::Done || !ledger_.owes_nothing()) return;
    joining_ = static_cast<Joining>(static_cast<int>(joining_) + 1);
    if (joining_ == Joining::Loading || joining_ == Joining::Arriving) ledger_.owe_queue();
}

const PicturePointer& Courier::wanted(RecordId id) const {
    static const PicturePointer none;
    if (!area_.holds(id)) return none;
    const Record& record = (*catalogue_)[id];
    return record.standing.owner == player_ ? record.for_owner : record.for_all;
}

const BitWriter* Courier::body_of(const Ledger::Entry& entry, RecordHeader& header) {
    const PicturePointer& picture = wanted(entry.id);
    header = {entry.id};
    if (picture == nullptr) return nullptr;
    const PicturePointer& base = entry.acknowledged;
    if (base == nullptr || base->generation != picture->generation || base->precision != picture->precision) {
        header.kind = RecordHeader::Kind::Whole;
        return &catalogue_->encoding(entry.id, nullptr, *picture);
    }
    header = {entry.id, RecordHeader::Kind::Change, entry.acknowledged_tick, (*catalogue_)[entry.id].rested};
    return &catalogue_->encoding(entry.id, base, *picture);
}

void Courier::list_parcels(Tick now) {
    parcels_.clear();
    all_sent_ = true;
    ledger_.sift([&](Ledger::Entry& entry) {
        // It is queued again when the bulk has arrived.
        if (entry.in_bulk) return false;
        const PicturePointer& picture = wanted(entry.id);
        entry.urgent = is_owned(picture) || is_owned(entry.sent) || (entry.urgent && entry.unanswered);
        if (picture == entry.sent && !entry.lost && !(entry.urgent && entry.unanswered)) return false;

        // A claim grows for as long as it waits, so each comes to the front in the end.
        const Record& record = (*catalogue_)[entry.id];
        const int cells = record.standing.cell ? std::min(area_.distance_to(*record.standing.cell), outer_cells) : 0;
        const auto waited = static_cast<float>(now - entry.queued_tick + 1);
        const float claim = record.priority * waited / (1 + static_cast<float>(cells) / inner_cells);
        const bool awaited = entry.urgent || entry.owed;
        parcels_.push_back({&entry, awaited ? claim + (entry.urgent ? 2e6F : 1e6F) : claim});
        all_sent_ = false;
        return true;
    });
}

void Courier::choose_parcels(Tick now, double bytes) {
    const auto stronger = [](const Parcel& one, const Parcel& other) {
        return std::pair(-one.claim, one.entry->id) < std::pair(-other.claim, other.entry->id);
    };
    // No record takes less than a byte.
    if (const auto most = static_cast<std::ptrdiff_t>(most_update_bytes); std::ssize(parcels_) > most) {
        std::ranges::nth_element(parcels_, parcels_.begin() + most, stronger);
        parcels_.erase(parcels_.begin() + most, parcels_.end());
    }
    std::ranges::sort(parcels_, stronger);

    owned_awaits_bulk_ = false;
    double spent = 0;
    double spent_on_others = 0;
    std::size_t chosen = 0;
    for (const Parcel& parcel : parcels_) {
        Ledger::Entry& entry = *parcel.entry;
        if (spent >= most_update_bytes) break;
        if (!entry.urgent && spent >= bytes && spent_on_others > std::max(bytes / 4, 0.0)) break;
        RecordHeader header;
        const BitWriter* body = body_of(entry, header);
        const std::size_t bits = body != nullptr ? body->size() : 0;
        if (bits + longest_header_bits > packet_record_bits) {
            owned_awaits_bulk_ |= entry.urgent;
            if (bulk_.size() - bulk_sent_ < most_waiting_bulk) add_to_bulk(entry, now);
            continue;
        }
        const double cost =
            static_cast<double>(bits + usual_header_bits) / 8 * (1 + message_overhead / max_datagram_bytes);
        spent += cost;
        if (!entry.urgent) spent_on_others += cost;
        parcels_[chosen++] = parcel;
    }
    parcels_.resize(chosen);
    std::ranges::sort(parcels_, {}, [](const Parcel& parcel) { return parcel.entry->id; });
}

void Courier::add_to_bulk(Ledger::Entry& entry, Tick now) {
    RecordHeader header;
    const BitWriter& body = *body_of(entry, header);
    BitWriter record;
    record.number(now, 16);
    write_record_header(record, header, 0, now);
    record.append(body);
    bulk_.erase(bulk_.begin(), bulk_.begin() + static_cast<std::ptrdiff_t>(std::exchange(bulk_sent_, 0)));
    append_to_bulk(bulk_, record.written());
    ledger_.note_sent(entry, wanted(entry.id), now, true);
}

/// A client that reconciled now would take old news of its own entity for the present. It cannot wait long, or it
/// stalls.
bool Courier::withholds_owned(Tick now) {
    if (!owned_awaits_bulk_ && !ledger_.has_owned_in_bulk()) {
        withheld_since_.reset();
        return false;
    }
    withheld_since_ = withheld_since_.value_or(now);
    return now - *withheld_since_ < patience_;
}

void Courier::send_packets(UpdateHeader header, Send send) {
    std::vector<Load> loads(1);
    RecordId lowest = 0;
    for (Parcel& parcel : parcels_) {
        RecordHeader record;
        const BitWriter* body = body_of(*parcel.entry, record);
        const std::size_t bits = longest_header_bits + (body != nullptr ? body->size() : 0);
        if (loads.back().records.size() + bits > packet_record_bits) {
            loads.emplace_back();
            lowest = 0;
        }
        Load& load = loads.back();
        load.records.bit(true);
        write_record_header(load.records, record, std::exchange(lowest, record.id + 1), header.tick);
        if (body != nullptr) load.records.append(*body);
        load.urgent |= parcel.entry->urgent;
        parcel.packet = loads.size() - 1;
    }

    ++updates_;
    header.ready = joining_ == Joining::Done;
    header.idle = header.ready && all_sent_ && ledger_.all_answered();
    header.urgent_packets = static_cast<std::size_t>(std::ranges::count(loads, true, &Load::urgent));
    if (withholds_owned(header.tick)) ++header.urgent_packets;
    auto parcel = parcels_.begin();
    for (std::size_t index = 0; index < loads.size(); ++index) {
        header.sequence = static_cast<std::uint16_t>(ledger_.begin_packet(header.tick, updates_, header.idle));
        header.urgent = loads[index].urgent;
        for (; parcel != parcels_.end() && parcel->packet == index; ++parcel)
            ledger_.note_sent(*parcel->entry, wanted(parcel->entry->id), header.tick, false);
        BitWriter packet = begin_message(Topic::Update);
        write_update_header(packet, header);
        packet.append(loads[index].records);
        packet.bit(false);
        send(Delivery::Unreliable, packet.written());
    }
}

void Courier::send_bulk(Send send) {
    while (credit_ > 0 && bulk_sent_ < bulk_.size()) {
        const auto afforded = static_cast<std::size_t>(std::min(credit_, static_cast<double>(bulk_piece_bytes))) + 1;
        const std::size_t size = std::min(afforded, bulk_.size() - bulk_sent_);
        BitWriter piece = begin_message(Topic::Bulk);
        piece.bits(0, static_cast<unsigned>(8 - piece.size()));
        piece.bytes(std::span(bulk_).subspan(bulk_sent_, size));
        bulk_sent_ += size;
        send(Delivery::Reliable, piece.written());
    }
    if (bulk_sent_ < bulk_.size()) return;
    bulk_ = Bytes();
    bulk_sent_ = 0;
}

bool Courier::concerns(const Happening& event) const {
    if (event.cell) return area_.distance_to(*event.cell) <= outer_cells;
    if (!event.entity) return true;
    const RecordId id = catalogue_->id_of(event.entity);
    return (area_.holds(id) && (*catalogue_)[id].standing.entity == event.entity) ||
           ledger_.knows(id, event.entity.generation());
}

void Courier::send_events(const Round& round, Send send) {
    if (joining_ == Joining::Unbegun) return;
    BitWriter message = begin_message(Topic::Events);
    message.number(round.header.tick, 16);
    const std::size_t empty = message.size();
    const double most_bits = 8 * std::max(round.allowance, static_cast<double>(bulk_piece_bytes));
    std::size_t missed = 0;
    for (const Happening& event : round.events) {
        if (!concerns(event)) continue;
        if (round.congested || static_cast<double>(message.size()) > most_bits) {
            ++missed;
            continue;
        }
        message.bit(true);
        message.number(round.header.tick - event.tick, 1);
        message.number(event.type, 2);
        message.number(event.bytes.size(), 4);
        message.bytes(event.bytes);
    }
    if (missed > 0 && !std::exchange(told_of_missed_events_, true))
        log::warning("player ", player_, " misses ", missed, " events, and perhaps more later, for lack of bandwidth");
    if (message.size() == empty) return;
    message.bit(false);
    send(Delivery::Reliable, message.written());
}

} // namespace weft::net::detail::replica
