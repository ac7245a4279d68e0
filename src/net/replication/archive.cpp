#include "archive.hpp"

#include <weft/core/bytes.hpp>
#include <weft/core/text.hpp>

namespace weft::net::detail::replica {
namespace {

constexpr std::size_t most_samples = 2 * max_updates_in_flight;
constexpr std::size_t most_archived_bytes = std::size_t{1} << 30U;

std::size_t bytes_apart_from(const Picture* picture, const Picture* base) {
    std::size_t bytes = sizeof(Sample) + sizeof(Picture);
    if (picture == nullptr) return bytes;
    for (const auto& [slot, part] : picture->pieces) {
        const Part* before = base != nullptr ? base->find(slot).get() : nullptr;
        bytes += sizeof(Picture::Piece);
        if (before == part.get()) continue;
        bytes += sizeof(Part) + part->words.size() * sizeof(std::uint64_t);
        for (std::size_t blob = 0; blob < part->blobs.size(); ++blob)
            if (before == nullptr || before->blobs[blob] != part->blobs[blob]) bytes += part->blobs[blob]->size();
    }
    return bytes;
}

} // namespace

std::vector<Sample>::const_iterator Track::after(double tick) const {
    return std::ranges::upper_bound(samples, tick, {},
                                    [](const Sample& sample) { return static_cast<double>(sample.tick); });
}

bool Archive::read_packet(BitReader& reader, Tick tick) {
    // It might bring back what has been removed and forgotten.
    if (tick + late_ticks_ < newest_) return false;
    arrivals_.clear();
    while (reader.bit())
        if (!read_record(reader, arrivals_.empty() ? 0 : arrivals_.back().header.id + 1, tick)) return false;
    newest_ = std::max(newest_, tick);
    for (Arrival& arrival : arrivals_) keep(arrival);
    forget_the_gone();
    return true;
}

void Archive::read_bulk(std::span<const std::byte> piece) {
    bulk_.insert(bulk_.end(), piece.begin(), piece.end());
    ByteReader stream(bulk_);
    std::size_t used = 0;
    while (stream.remaining() >= sizeof(std::uint32_t)) {
        const auto size = stream.read<std::uint32_t>();
        if (size > max_record_bytes) throw Error(concat("an entity takes ", size, " bytes, and the limit is 128 MiB"));
        if (size > stream.remaining()) break;
        const Bytes record = unpack_bulk(stream.read_bytes(size));
        BitReader reader(record);
        arrivals_.clear();
        if (!read_record(reader, 0, reader.number_below(tick_end, 16))) throw Error("a change has no base");
        keep(arrivals_.back());
        ++bulk_records_;
        used = stream.offset();
    }
    bulk_.erase(bulk_.begin(), bulk_.begin() + static_cast<std::ptrdiff_t>(used));
}

bool Archive::read_record(BitReader& reader, RecordId lowest, Tick tick) {
    const RecordHeader header = read_record_header(reader, lowest, tick);
    const Picture* base = nullptr;
    if (header.kind == RecordHeader::Kind::Change) {
        const auto track = tracks_.find(header.id);
        if (track == tracks_.end()) return false;
        const auto found = std::ranges::lower_bound(track->second.samples, header.base, {}, &Sample::tick);
        if (found == track->second.samples.end() || found->tick != header.base || !found->picture) return false;
        base = found->picture.get();
    }
    Sample sample{tick, header.rested};
    if (header.kind != RecordHeader::Kind::Gone) sample.picture = read_picture(reader, *schema_, header.id, base);
    sample.bytes = bytes_apart_from(sample.picture.get(), base);
    arrivals_.push_back({header, std::move(sample)});
    return true;
}

void Archive::keep(Arrival& arrival) {
    const RecordId id = arrival.header.id;
    const Tick tick = arrival.sample.tick;
    Track& track = tracks_[id];
    const auto place = std::ranges::lower_bound(track.samples, tick, {}, &Sample::tick);
    if (place != track.samples.end() && place->tick == tick) return;

    const bool gone = arrival.header.kind == RecordHeader::Kind::Gone;
    if (gone) gone_.emplace_back(newest_, id);
    if (is_owned(arrival.sample.picture)) owned_.insert(id);
    track.latest_base = std::max(track.latest_base, gone ? tick : arrival.header.base);
    bytes_ += arrival.sample.bytes;
    track.samples.insert(place, std::move(arrival.sample));
    prune(track);
    set_moving(id, track);
    if (tracks_.size() > max_known_entities || gone_.size() > max_known_entities || bytes_ > most_archived_bytes)
        throw Error(concat("it has sent more than ", max_known_entities, " entities, or 1 GiB of them"));
}

/// Keeps the bases that a late packet may still start from, and what is yet to be shown.
void Archive::prune(Track& track) {
    std::vector<Sample>& samples = track.samples;
    const auto drop = [&](std::size_t index) {
        // The next one now answers for what the two shared.
        Sample& next = samples[index + 1];
        const std::size_t bytes = bytes_apart_from(next.picture.get(), nullptr);
        bytes_ = bytes_ + bytes - std::exchange(next.bytes, bytes) - samples[index].bytes;
        samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(index));
    };
    while (samples.size() > 1 && samples[1].tick + late_ticks_ / 2 <= track.latest_base &&
           static_cast<double>(samples[1].tick) <= track.clock)
        drop(0);
    if (samples.size() > most_samples) drop(samples[0].tick == track.latest_base ? 1 : 0);
}

void Archive::forget_the_gone() {
    for (std::size_t left = gone_.size(); left > 0 && gone_.front().first + late_ticks_ < newest_; --left) {
        const RecordId id = gone_.front().second;
        gone_.pop_front();
        const auto found = tracks_.find(id);
        if (found == tracks_.end() || found->second.samples.back().picture != nullptr) continue;
        const Track& track = found->second;
        if (track.moving || owned_.contains(id) || track.samples.back().tick + late_ticks_ >= newest_) {
            gone_.emplace_back(newest_, id);
            continue;
        }
        for (const Sample& sample : track.samples) bytes_ -= sample.bytes;
        tracks_.erase(found);
    }
}

void Archive::set_moving(RecordId id, Track& track) {
    if (!std::exchange(track.moving, true)) moving_.push_back(id);
}

void Archive::each_moving(FunctionRef<bool(RecordId, Track&)> visit) {
    std::erase_if(moving_, [&](RecordId id) {
        Track& track = tracks_.at(id);
        track.moving = visit(id, track);
        return !track.moving;
    });
}

void Archive::each_owned(FunctionRef<bool(RecordId, Track&)> visit) {
    std::erase_if(owned_, [&](RecordId id) {
        Track& track = tracks_.at(id);
        const bool kept = visit(id, track);
        if (!track.predicted) set_moving(id, track);
        return !kept;
    });
}

} // namespace weft::net::detail::replica
