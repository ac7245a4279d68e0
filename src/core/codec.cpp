#include <weft/core/codec.hpp>

#include "scans.hpp"

#include <weft/core/detail/per_thread.hpp>
#include <weft/core/detail/type_record.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

using detail::FlatLayout, detail::record_of, detail::TypeRecord;

/// For a hash, NaNs are made alike, and stable text and `Shared` stand for themselves by 8 bytes.
enum class Purpose : std::uint8_t { Store, Hash };

bool is_dense(const TypeRecord& type) {
    return type.layout.flat && type.layout.runs.size() == 1 && type.layout.packed_size == type.size;
}

template <class Bits>
void unify_nans(std::byte* packed, const std::vector<FlatLayout::Run>& runs, Bits infinity) {
    constexpr Bits magnitude = ~Bits{0} >> 1U;
    for (const FlatLayout::Run& run : runs) {
        for (std::byte* at = packed + run.offset; at != packed + run.offset + run.size; at += sizeof(Bits)) {
            Bits bits = 0;
            std::memcpy(&bits, at, sizeof bits);
            if ((bits & magnitude) > infinity) std::memcpy(at, &magnitude, sizeof bits);
        }
    }
}

bool may_hold_nan(const std::byte* data, std::size_t size) {
#if defined(__x86_64__)
    if (detail::suits_avx2(size)) return detail::scan_for_nan_with_avx2(data, size);
#endif
    return detail::scan_for_nan(data, size);
}

void write_flat(const TypeRecord& type, const std::byte* data, std::size_t count, ByteWriter& writer, Purpose purpose) {
    const FlatLayout& layout = type.layout;
    const std::span<std::byte> packed = writer.extend(count * layout.packed_size);
    if (packed.empty()) return;
    if (is_dense(type)) {
        std::memcpy(packed.data(), data, packed.size());
    } else {
        for (std::byte* to = packed.data(); count > 0; --count, data += type.size)
            for (const FlatLayout::Run& run : layout.runs)
                to = static_cast<std::byte*>(std::memcpy(to, data + run.offset, run.size)) + run.size;
    }
    if (purpose == Purpose::Store || (layout.floats.empty() && layout.doubles.empty())) return;
    for (std::size_t at = 0; at < packed.size(); at += layout.packed_size) {
        unify_nans<std::uint32_t>(&packed[at], layout.floats, 0x7f800000U);
        unify_nans<std::uint64_t>(&packed[at], layout.doubles, 0x7ff0000000000000U);
    }
}

Hash shared_hash(ConstValue shared) {
    // Worlds on different threads can hold the same data; they would store the same hash.
    std::uint64_t* cache = record_of(shared.type()).accessors.hash_cache(shared.data());
    Hash hash = __atomic_load_n(cache, __ATOMIC_RELAXED);
    if (hash == 0) {
        hash = hash_value(shared.element(0));
        __atomic_store_n(cache, hash, __ATOMIC_RELAXED);
    }
    return hash;
}

void write(ConstValue first, std::size_t count, ByteWriter& writer, Purpose purpose);

void write_parts(ConstValue value, ByteWriter& writer, Purpose purpose) {
    const TypeRecord& type = record_of(value.type());
    switch (type.kind) {
    case TypeKind::Text: writer.write_text(value.as_text()); break;
    case TypeKind::Struct:
        for (const Field& field : type.fields) write(value.field(field), 1, writer, purpose);
        break;
    case TypeKind::Array: write(value.element(0), type.length, writer, purpose); break;
    case TypeKind::Variant:
        writer.write_varint(value.alternative());
        write(value.element(0), 1, writer, purpose);
        break;
    case TypeKind::Shared:
        if (purpose == Purpose::Hash)
            writer.write(shared_hash(value));
        else
            write(value.element(0), 1, writer, purpose);
        break;
    case TypeKind::Map:
        writer.write_varint(value.count());
        value.each_entry([&](ConstValue key, ConstValue mapped) {
            write(key, 1, writer, purpose);
            write(mapped, 1, writer, purpose);
        });
        break;
    default: {
        const std::size_t count = value.count();
        const std::size_t stride = type.accessors.contiguous ? count : 1;
        writer.write_varint(count);
        for (std::size_t index = 0; index < count; index += stride)
            write(value.element(index), stride, writer, purpose);
    }
    }
}

void write(ConstValue first, std::size_t count, ByteWriter& writer, Purpose purpose) {
    const TypeRecord& type = record_of(first.type());
    if (type.layout.flat && (purpose == Purpose::Hash || !type.layout.has_text)) {
        write_flat(type, first.data(), count, writer, purpose);
        return;
    }
    for (std::size_t index = 0; index < count; ++index)
        write_parts({type, first.data() + index * type.size}, writer, purpose);
}

void read(Value first, std::size_t count, ByteReader& reader, std::size_t depth);

std::size_t read_count(const TypeInfo& type, ByteReader& reader) {
    const std::uint64_t count = reader.read_varint();
    if (type.kind == TypeKind::Optional && count > 1) reader.fail(concat("an optional holds ", count, " values"));
    for (const TypeInfo* element : type.elements) reader.allow(count, element->size);
    return count;
}

void read_parts(Value value, ByteReader& reader, std::size_t depth) {
    const TypeRecord& type = record_of(value.type());
    switch (type.kind) {
    case TypeKind::Bool: {
        const auto byte = reader.read<std::uint8_t>();
        if (byte > 1) reader.fail(concat("a bool is ", byte));
        value.set_bool(byte == 1);
        break;
    }
    case TypeKind::Text: value.set_text(reader.read_text()); break;
    case TypeKind::Struct:
        for (const Field& field : type.fields) read(value.field(field), 1, reader, depth);
        break;
    case TypeKind::Array: read(value.element(0), type.length, reader, depth); break;
    case TypeKind::Variant: {
        const std::uint64_t alternative = reader.read_varint();
        if (alternative >= type.elements.size()) reader.fail(concat(type.name, " has no alternative ", alternative));
        read(value.set_alternative(alternative), 1, reader, depth);
        break;
    }
    case TypeKind::Shared:
        reader.allow(1, type.elements[0]->size);
        read(value.element(0), 1, reader, depth);
        break;
    case TypeKind::Map:
        value.resize(0);
        for (std::size_t left = read_count(type, reader); left > 0; --left) {
            OwnedValue key(*type.elements[0]);
            read(key.get(), 1, reader, depth);
            read(value.insert(key.get()), 1, reader, depth);
        }
        break;
    default: {
        const std::size_t count = read_count(type, reader);
        const std::size_t stride = type.accessors.contiguous ? count : 1;
        value.resize(count);
        for (std::size_t index = 0; index < count; index += stride) read(value.element(index), stride, reader, depth);
    }
    }
}

void read_checked(Value value, ByteReader& reader, std::size_t depth) {
    try {
        read_parts(value, reader, depth);
        record_of(value.type()).check(value.data());
    } catch (const Error& error) {
        // The reader's own failures give their place already.
        if (std::string_view(error.what()).starts_with("byte ")) throw;
        reader.fail(concat(value.type().name, " is damaged: ", error.what()));
    }
}

void read_flat(const TypeRecord& type, std::byte* data, std::size_t count, ByteReader& reader) {
    const std::span<const std::byte> packed = reader.read_bytes(count * type.layout.packed_size);
    if (packed.empty()) return;
    if (is_dense(type)) {
        std::memcpy(data, packed.data(), packed.size());
        return;
    }
    for (const std::byte* from = packed.data(); count > 0; --count, data += type.size) {
        for (const FlatLayout::Run& run : type.layout.runs) {
            std::memcpy(data + run.offset, from, run.size);
            from += run.size;
        }
    }
}

void read(Value first, std::size_t count, ByteReader& reader, std::size_t depth) {
    if (depth > max_value_depth) reader.fail(concat("values nest more than ", max_value_depth, " deep"));
    const TypeRecord& type = record_of(first.type());
    if (type.layout.flat && !type.layout.has_text && !type.layout.has_bool) {
        read_flat(type, first.data(), count, reader);
        return;
    }
    const auto read_one = type.check != nullptr ? read_checked : read_parts;
    for (std::size_t index = 0; index < count; ++index)
        read_one({type, first.data() + index * type.size}, reader, depth + 1);
}

} // namespace

void encode(ConstValue first, ByteWriter& writer, std::size_t count) {
    detail::require_reflected(first.type(), "encode a value");
    write(first, count, writer, Purpose::Store);
}

void decode(Value first, ByteReader& reader, std::size_t count) {
    detail::require_reflected(first.type(), "decode a value");
    read(first, count, reader, 0);
}

Hash hash_value(ConstValue first, std::size_t count) {
    const TypeRecord& type = record_of(first.type());
    detail::require_reflected(type, "hash a value");
    const std::span bytes(first.data(), count * type.size);
    const bool has_floats = !type.layout.floats.empty() || !type.layout.doubles.empty();
    if (is_dense(type) && !(has_floats && may_hold_nan(bytes.data(), bytes.size()))) return hash_bytes(bytes);
    // Every event is hashed, so small values share a buffer. It is taken out because a `Shared` part comes back here.
    constexpr std::size_t largest_kept = 4096;
    auto& spare = detail::per_thread<ByteWriter>();
    ByteWriter writer = std::move(spare);
    writer.clear();
    write(first, count, writer, Purpose::Hash);
    const Hash hash = hash_bytes(writer.bytes());
    if (writer.bytes().size() <= largest_kept) spare = std::move(writer);
    return hash;
}

} // namespace weft
