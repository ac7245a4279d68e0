#include "parts.hpp"

#include "blob_delta.hpp"

#include <weft/core/codec.hpp>
#include <weft/scene/transform.hpp>

#include <cmath>

namespace weft::net::detail::replica {
namespace {

using Kind = Leaf::Kind;

bool is_rounded(const Leaf& leaf, Precision precision) {
    return leaf.step > 0 && precision == Precision::Rounded;
}

ConstValue leaf_of(const Leaf& leaf, ConstValue whole) {
    return {*leaf.type, whole.data() + leaf.offset};
}

Value leaf_of(const Leaf& leaf, Value whole) {
    return {*leaf.type, whole.data() + leaf.offset};
}

template <class Number>
std::uint64_t widened(const std::byte* data) {
    Number number = 0;
    std::memcpy(&number, data, sizeof number);
    return static_cast<std::uint64_t>(std::int64_t{number});
}

std::uint64_t word_of(const Leaf& leaf, ConstValue whole, Precision precision) {
    const ConstValue value = leaf_of(leaf, whole);
    if (leaf.kind == Kind::Blob) return hash_value(value);
    if (is_rounded(leaf, precision)) {
        const double steps = value.as_float() / leaf.step;
        return std::isnan(steps) ? 0 : static_cast<std::uint64_t>(std::llround(std::clamp(steps, -0x1p60, 0x1p60)));
    }
    switch (leaf.type->size) {
    case 1: return std::to_integer<std::uint64_t>(*value.data());
    case 2: return widened<std::int16_t>(value.data());
    case 4: return widened<std::int32_t>(value.data());
    default: return widened<std::int64_t>(value.data());
    }
}

/// About how many bits a change usually takes.
unsigned order_of(const Leaf& leaf, Precision precision) {
    if (is_rounded(leaf, precision)) return 7;
    if (leaf.kind != Kind::Float) return 2;
    return leaf.type->size == sizeof(float) ? 20 : 48;
}

const Part& or_default(const Layout& layout, Precision precision, const Part* part) {
    if (part != nullptr) return *part;
    return precision == Precision::Exact ? *layout.exact_default : *layout.rounded_default;
}

void interpolate_transform(Transform& from, const Transform& to, float part) {
    if (from.teleports != to.teleports) return;
    // A scale that changes sign is a sprite turning to face the other way.
    const auto between = [&](float one, float other) { return one * other < 0 ? one : math::lerp(one, other, part); };
    from.position += (to.position - from.position) * part;
    if (from.rotation != to.rotation) from.rotation = math::lerp_angle(from.rotation, to.rotation, part);
    if (from.scale != to.scale) from.scale = {between(from.scale.x, to.scale.x), between(from.scale.y, to.scale.y)};
}

} // namespace

PartPointer capture(const Layout& layout, ConstValue value, Precision precision, const PartPointer& before) {
    std::shared_ptr<Part> part;
    if (before == nullptr) {
        part = std::make_shared<Part>();
        part->words.resize(layout.leaves.size());
    }
    for (std::size_t index = 0; index < layout.leaves.size(); ++index) {
        const Leaf& leaf = layout.leaves[index];
        const std::uint64_t word = word_of(leaf, value, precision);
        if (before != nullptr && before->words[index] == word) continue;
        if (part == nullptr) part = std::make_shared<Part>(*before);
        part->words[index] = word;
        if (leaf.kind != Kind::Blob) continue;
        ByteWriter writer;
        encode(leaf_of(leaf, value), writer);
        if (leaf.blob == part->blobs.size()) part->blobs.emplace_back();
        part->blobs[leaf.blob] = std::make_shared<const Bytes>(std::move(writer).take());
    }
    return part != nullptr ? part : before;
}

OwnedValue value_from(const Layout& layout, const Part& part, Precision precision) {
    OwnedValue whole(*layout.type);
    for (std::size_t index = 0; index < layout.leaves.size(); ++index) {
        const Leaf& leaf = layout.leaves[index];
        const Value value = leaf_of(leaf, whole.get());
        const std::uint64_t word = part.words[index];
        if (leaf.kind == Kind::Blob) {
            ByteReader reader(*part.blobs[leaf.blob]);
            decode(value, reader);
        } else if (leaf.kind == Kind::Bool) {
            value.set_bool(word != 0);
        } else if (is_rounded(leaf, precision)) {
            const double number = static_cast<double>(static_cast<std::int64_t>(word)) * leaf.step;
            value.set_float(std::clamp(number, -0x1p127, 0x1p127));
        } else {
            std::memcpy(value.data(), &word, leaf.type->size);
        }
    }
    return whole;
}

void copy_leaves(const Layout& layout, Value to, ConstValue from) {
    for (const Leaf& leaf : layout.leaves) {
        if (leaf.type->trivial)
            std::memcpy(to.data() + leaf.offset, from.data() + leaf.offset, leaf.type->size);
        else
            leaf_of(leaf, to).assign(leaf_of(leaf, from));
    }
}

Hash hash_leaves(const Layout& layout, ConstValue value) {
    Hash hash = 0;
    for (const Leaf& leaf : layout.leaves) hash = hash_combine(hash, word_of(leaf, value, Precision::Exact));
    return hash;
}

void interpolate(const Layout& layout, Value value, ConstValue next, double part) {
    if (layout.type == &type_of<Transform>()) {
        interpolate_transform(value.as<Transform>(), next.as<Transform>(), static_cast<float>(part));
        return;
    }
    for (const Leaf& leaf : layout.leaves) {
        if (!leaf.interpolated) continue;
        const Value number = leaf_of(leaf, value);
        number.set_float(number.as_float() + (leaf_of(leaf, next).as_float() - number.as_float()) * part);
    }
}

void write_part(BitWriter& writer, const Layout& layout, Precision precision, const Part* base, const Part& part) {
    const Part& before = or_default(layout, precision, base);
    std::size_t next = 0;
    for (std::size_t index = 0; index < layout.leaves.size(); ++index) {
        const std::uint64_t word = part.words[index];
        if (word == before.words[index]) continue;
        const Leaf& leaf = layout.leaves[index];
        writer.bit(true);
        writer.number(index - std::exchange(next, index + 1), 1);
        if (leaf.kind == Kind::Blob) {
            write_blob(writer, *before.blobs[leaf.blob], *part.blobs[leaf.blob]);
        } else if (leaf.kind == Kind::Handle) {
            writer.number(word & 0xffff'ffffU, 8);
            writer.number(word >> 32U, 3);
        } else if (leaf.kind != Kind::Bool) {
            writer.difference(word - before.words[index], order_of(leaf, precision));
        }
    }
    writer.bit(false);
}

PartPointer read_part(BitReader& reader, const Layout& layout, Precision precision, const Part* base) {
    auto part = std::make_shared<Part>(or_default(layout, precision, base));
    for (std::size_t index = 0; reader.bit(); ++index) {
        index += reader.number_below(layout.leaves.size() - index, 1);
        const Leaf& leaf = layout.leaves[index];
        std::uint64_t& word = part->words[index];
        if (leaf.kind == Kind::Blob) {
            Bytes blob = read_blob(reader, *part->blobs[leaf.blob]);
            if (blob.size() > max_blob_bytes) throw Error("a replicated field takes more than 64 MiB");
            part->blobs[leaf.blob] = std::make_shared<const Bytes>(std::move(blob));
        } else if (leaf.kind == Kind::Handle) {
            word = reader.number(8);
            word |= reader.number(3) << 32U;
        } else if (leaf.kind == Kind::Bool) {
            word ^= 1U;
        } else {
            word += reader.difference(order_of(leaf, precision));
        }
    }
    return part;
}

} // namespace weft::net::detail::replica
