#include "wire.hpp"

#include <weft/core/bytes.hpp>
#include <weft/ecs/detail/world_state.hpp>
#include <weft/save/detail/packed_size.hpp>

namespace weft::net::detail::replica {
namespace {

constexpr unsigned topic_bits = 3;
constexpr unsigned tick_order = 16;
constexpr std::uint64_t clock_end = tick_end * 16;
constexpr FileFormat bulk_format{"bulk"};
/// So that a few bytes cannot make a client set aside a great many.
constexpr std::size_t most_compression = 4096;

} // namespace

BitWriter begin_message(Topic topic) {
    BitWriter writer;
    writer.bits(static_cast<std::uint64_t>(topic), topic_bits);
    return writer;
}

Topic read_topic(BitReader& reader) {
    return static_cast<Topic>(reader.bits(topic_bits));
}

const PartPointer& Picture::find(Slot slot) const {
    static const PartPointer none;
    const auto found = std::ranges::lower_bound(pieces, slot, {}, &Piece::slot);
    return found != pieces.end() && found->slot == slot ? found->part : none;
}

void write_picture(BitWriter& writer, const Schema& schema, const Picture* base, const Picture& picture) {
    std::span<const Picture::Piece> before;
    if (base != nullptr) {
        before = base->pieces;
    } else {
        writer.number(picture.generation, 2);
        writer.bit(picture.precision == Precision::Exact);
    }
    const auto take = [](std::span<const Picture::Piece>& pieces, Slot slot) -> const Part* {
        if (pieces.empty() || pieces.front().slot != slot) return nullptr;
        return std::exchange(pieces, pieces.subspan(1)).front().part.get();
    };
    Slot next = 0;
    for (std::span<const Picture::Piece> after = picture.pieces; !before.empty() || !after.empty();) {
        const Slot slot =
            std::min(before.empty() ? ~Slot{0} : before[0].slot, after.empty() ? ~Slot{0} : after[0].slot);
        const Part* old = take(before, slot);
        const Part* part = take(after, slot);
        if (old == part || (old != nullptr && part != nullptr && old->words == part->words)) continue;
        writer.bit(true);
        writer.number(slot - std::exchange(next, slot + 1), 2);
        writer.bit(part != nullptr);
        if (part != nullptr) write_part(writer, schema.layouts[slot], picture.precision, old, *part);
    }
    writer.bit(false);
}

PicturePointer read_picture(BitReader& reader, const Schema& schema, RecordId id, const Picture* base) {
    const bool resource = id < schema.resource_count();
    auto picture = base != nullptr ? std::make_shared<Picture>(*base) : std::make_shared<Picture>();
    if (base == nullptr) {
        picture->generation = static_cast<std::uint32_t>(reader.number_below(weft::detail::max_generation + 1, 2));
        picture->precision = reader.bit() ? Precision::Exact : Precision::Rounded;
        if (picture->generation == 0 || (resource && is_owned(picture))) throw Error("a record is damaged");
    }
    std::vector<Picture::Piece>& pieces = picture->pieces;
    for (Slot slot = 0; reader.bit(); ++slot) {
        slot += static_cast<Slot>(reader.number_below(schema.layouts.size() - slot, 2));
        if (resource ? slot != schema.first_resource + id : slot >= schema.first_resource)
            throw Error("a record mixes components and resources");
        auto place = std::ranges::lower_bound(pieces, slot, {}, &Picture::Piece::slot);
        if (place == pieces.end() || place->slot != slot) place = pieces.insert(place, {slot, nullptr});
        if (reader.bit())
            place->part = read_part(reader, schema.layouts[slot], picture->precision, place->part.get());
        else
            pieces.erase(place);
    }
    return picture;
}

void write_record_header(BitWriter& writer, const RecordHeader& header, RecordId lowest, Tick now) {
    writer.number(header.id - lowest, 2);
    writer.bit(header.kind == RecordHeader::Kind::Change);
    if (header.kind != RecordHeader::Kind::Change) {
        writer.bit(header.kind == RecordHeader::Kind::Whole);
        return;
    }
    writer.number(now - header.base, 4);
    writer.bit(header.rested > header.base);
    if (header.rested > header.base) writer.number(now - header.rested, 2);
}

RecordHeader read_record_header(BitReader& reader, RecordId lowest, Tick now) {
    RecordHeader header{lowest + static_cast<RecordId>(reader.number_below(record_id_end - lowest, 2))};
    if (!reader.bit()) {
        header.kind = reader.bit() ? RecordHeader::Kind::Whole : RecordHeader::Kind::Gone;
        return header;
    }
    header.kind = RecordHeader::Kind::Change;
    header.base = now - reader.number_below(now + 1, 4);
    if (reader.bit()) header.rested = now - reader.number_below(now + 1, 2);
    return header;
}

void append_to_bulk(Bytes& stream, std::span<const std::byte> record) {
    const Result<Bytes> packed = pack_file(bulk_format, record);
    const bool gains = packed && packed->size() < record.size() && record.size() <= packed->size() * most_compression;
    if (gains) record = *packed;
    ByteWriter header;
    header.write(static_cast<std::uint32_t>(record.size() + 1));
    header.write(static_cast<std::uint8_t>(gains));
    stream.insert(stream.end(), header.bytes().begin(), header.bytes().end());
    stream.insert(stream.end(), record.begin(), record.end());
}

Bytes unpack_bulk(std::span<const std::byte> packed) {
    const bool compressed = ByteReader(packed).read<std::uint8_t>() != 0;
    packed = packed.subspan(1);
    if (!compressed) return {packed.begin(), packed.end()};
    const std::uint64_t size = weft::detail::unpacked_size(packed, "an entity").value();
    if (size > max_record_bytes) throw Error("an entity takes more than 128 MiB");
    if (size > packed.size() * most_compression) throw Error("an entity is compressed further than a server may");
    return unpack_file(bulk_format, packed, "an entity").value().body;
}

void write_update_header(BitWriter& writer, const UpdateHeader& header) {
    writer.bits(header.sequence, 16);
    writer.number(header.tick, tick_order);
    for (const bool flag : {header.waiting, header.ready, header.idle, header.urgent, header.transit.has_value()})
        writer.bit(flag);
    writer.number(header.urgent_packets, 1);
    writer.difference(header.input_heard - header.tick, 3);
    if (header.transit) writer.difference(static_cast<std::uint64_t>(*header.transit), tick_order);
    writer.bits(header.era, era_bits);
}

UpdateHeader read_update_header(BitReader& reader) {
    UpdateHeader header;
    header.sequence = static_cast<std::uint16_t>(reader.bits(16));
    header.tick = reader.number_below(tick_end, tick_order);
    bool has_transit = false;
    for (bool* flag : {&header.waiting, &header.ready, &header.idle, &header.urgent, &has_transit})
        *flag = reader.bit();
    header.urgent_packets = reader.number_below(2 * max_update_packets, 1);
    header.input_heard = header.tick + reader.difference(3);
    if (has_transit) header.transit = static_cast<std::int64_t>(reader.difference(tick_order));
    header.era = static_cast<std::uint8_t>(reader.bits(era_bits));
    return header;
}

bool Receipts::has(std::uint16_t sequence) const {
    const auto age = static_cast<std::uint16_t>(newest - sequence);
    return age < 64 && (taken >> age & 1U) != 0;
}

void Receipts::add(std::uint16_t sequence) {
    const auto ahead = static_cast<std::int16_t>(sequence - newest);
    if (taken == 0 || ahead > 0) {
        taken = taken != 0 && ahead < 64 ? taken << static_cast<unsigned>(ahead) | 1U : 1U;
        newest = sequence;
    } else if (ahead > -64) {
        taken |= std::uint64_t{1} << static_cast<unsigned>(-ahead);
    }
}

void write_controls_header(BitWriter& writer, const ControlsHeader& header) {
    writer.bits(header.receipts.newest, 16);
    // Mostly nothing is missing.
    writer.bit(~header.receipts.taken != 0);
    if (~header.receipts.taken != 0) writer.bits(header.receipts.taken, 64);
    writer.number(header.bulk_records, 3);
    writer.number(header.clock, tick_order + 3);
    writer.number(header.first_tick, tick_order);
    writer.number(header.ticks, 3);
    writer.bits(header.era, era_bits);
}

ControlsHeader read_controls_header(BitReader& reader) {
    ControlsHeader header;
    header.receipts.newest = static_cast<std::uint16_t>(reader.bits(16));
    header.receipts.taken = reader.bit() ? reader.bits(64) : ~std::uint64_t{0};
    header.bulk_records = reader.number(3);
    header.clock = reader.number_below(clock_end, tick_order + 3);
    header.first_tick = reader.number_below(tick_end, tick_order);
    header.ticks = reader.number_below(max_controls_ticks + 1, 3);
    header.era = static_cast<std::uint8_t>(reader.bits(era_bits));
    return header;
}

} // namespace weft::net::detail::replica
