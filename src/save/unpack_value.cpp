#include "unpack_value.hpp"

#include "names.hpp"
#include "scalars.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

/// `decode` does not count the levels inside plain data, so what it accepts can be a little deeper than its limit.
constexpr std::size_t max_unpacked_depth = max_value_depth + 64;
static_assert(2 * max_unpacked_depth + 8 <= max_json_depth, "a map is two levels of JSON");

struct Unpacker {
    std::span<const StoredType> types;
    ByteReader& reader;
    JsonTree& tree;

    void add(JsonKind kind, std::string_view key, std::string_view text = {}) {
        reader.allow(1, key.size() + sizeof(JsonTree::Entry));
        tree.add(kind, key, text);
    }

    template <class Fill>
    void nest(JsonKind kind, std::string_view key, const Fill& fill) {
        // An empty struct takes no bytes, so the data's length alone does not bound how many there are.
        reader.allow(1, key.size() + sizeof(JsonTree::Entry));
        const std::uint32_t index = tree.add(kind, key);
        fill();
        tree.close(index);
    }

    void value(std::uint32_t place, std::string_view key, std::size_t depth) {
        if (++depth > max_unpacked_depth) reader.fail(concat("values nest more than ", max_value_depth, " deep"));
        const StoredType& type = types[place];
        switch (type.kind) {
        case TypeKind::Bool: add(JsonKind::Bool, key, flag("a bool") ? "true" : "false"); break;
        case TypeKind::Float: add_float(tree, key, reader.read_bytes(type.size)); break;
        case TypeKind::Text: add(JsonKind::Text, key, reader.read_text()); break;
        case TypeKind::Entity:
            add(JsonKind::Text, key, to_string(Entity::from_bits(reader.read<std::uint64_t>())));
            break;
        case TypeKind::Struct:
            nest(JsonKind::Object, key, [&] {
                for (const StoredType::Field& field : type.fields) value(field.type, field.name, depth);
            });
            break;
        case TypeKind::Array: list(type, type.size, key, depth); break;
        case TypeKind::List: list(type, reader.read_varint(), key, depth); break;
        case TypeKind::Optional: optional(type, key, depth); break;
        case TypeKind::Variant: variant(type, key, depth); break;
        case TypeKind::Map: map(type, key, depth); break;
        case TypeKind::Shared: value(type.elements[0], key, depth); break;
        default: integer(type, key);
        }
    }

    bool flag(std::string_view what) {
        const auto byte = reader.read<std::uint8_t>();
        if (byte > 1) reader.fail(concat(what, " is ", byte));
        return byte == 1;
    }

    void integer(const StoredType& type, std::string_view key) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, reader.read_bytes(type.size).data(), type.size);
        const std::size_t unused = type.is_signed ? 64 - 8 * type.size : 0;
        const std::int64_t number = static_cast<std::int64_t>(bits << unused) >> unused;
        const auto named = std::ranges::find(type.enumerators, number, &StoredType::Enumerator::value);
        if (named != type.enumerators.end())
            add(JsonKind::Text, key, named->name);
        else
            add(JsonKind::Number, key, type.is_signed ? std::to_string(number) : std::to_string(bits));
    }

    void list(const StoredType& type, std::uint64_t count, std::string_view key, std::size_t depth) {
        reader.allow(count, 1);
        nest(JsonKind::Array, key, [&] {
            for (; count > 0; --count) value(type.elements[0], {}, depth);
        });
    }

    void optional(const StoredType& type, std::string_view key, std::size_t depth) {
        if (!flag("an optional's count")) {
            add(JsonKind::Null, key);
            return;
        }
        const StoredType* held = &types[type.elements[0]];
        for (std::size_t level = 0; held->kind == TypeKind::Shared && level < max_value_depth; ++level)
            held = &types[held->elements[0]];
        // Brackets tell an empty optional from a full one that holds an empty one.
        if (held->kind == TypeKind::Optional)
            list(type, 1, key, depth);
        else
            value(type.elements[0], key, depth);
    }

    void variant(const StoredType& type, std::string_view key, std::size_t depth) {
        const std::uint64_t index = reader.read_varint();
        if (index >= type.fields.size()) reader.fail(concat("a variant has no alternative ", index));
        nest(JsonKind::Object, key, [&] { value(type.fields[index].type, type.fields[index].name, depth); });
    }

    void map(const StoredType& type, std::string_view key, std::size_t depth) {
        std::uint64_t count = reader.read_varint();
        const StoredType& mapped = types[type.elements[1]];
        if (mapped.name == Nothing::type_name && mapped.kind == TypeKind::Struct && mapped.fields.empty()) {
            list(type, count, key, depth);
        } else if (types[type.elements[0]].kind == TypeKind::Text) {
            nest(JsonKind::Object, key, [&] {
                for (; count > 0; --count) value(type.elements[1], reader.read_text(), depth);
            });
        } else {
            const auto pair = [&] {
                value(type.elements[0], {}, depth);
                value(type.elements[1], {}, depth);
            };
            nest(JsonKind::Array, key, [&] {
                for (; count > 0; --count) nest(JsonKind::Array, {}, pair);
            });
        }
    }
};

struct Matcher {
    std::span<const StoredType> types;
    std::set<std::pair<std::uint32_t, const TypeInfo*>> assumed; ///< So that a type may hold itself.

    bool same(std::uint32_t place, const TypeInfo& type) {
        if (!assumed.emplace(place, &type).second) return true;
        const StoredType& stored = types[place];
        if (stored.kind != type.kind || stored.is_signed != type.is_signed || stored.version != type.version)
            return false;
        switch (type.kind) {
        case TypeKind::Int:
        case TypeKind::UInt:
        case TypeKind::Float: return stored.size == type.size;
        case TypeKind::Enum: return stored.size == type.size && keeps_enumerators(stored, type);
        case TypeKind::Struct:
            return std::ranges::equal(stored.fields, type.fields, [&](const StoredType::Field& was, const Field& is) {
                return was.name == is.name && same(was.type, *is.type);
            });
        case TypeKind::Variant: return keeps_alternatives(stored, type);
        default:
            return stored.size == type.length &&
                   std::ranges::equal(stored.elements, type.elements,
                                      [&](std::uint32_t was, const TypeInfo* is) { return same(was, *is); });
        }
    }

    static bool keeps_enumerators(const StoredType& stored, const TypeInfo& type) {
        return std::ranges::all_of(stored.enumerators, [&](const StoredType::Enumerator& was) {
            const auto is = std::ranges::find(type.enumerators, was.name, &Enumerator::name);
            return is != type.enumerators.end() && is->value == was.value;
        });
    }

    bool keeps_alternatives(const StoredType& stored, const TypeInfo& type) {
        if (stored.fields.size() > type.elements.size()) return false;
        for (std::size_t index = 0; index < stored.fields.size(); ++index) {
            const StoredType::Field& was = stored.fields[index];
            if (was.name != alternative_name(type, index) || !same(was.type, *type.elements[index])) return false;
        }
        return true;
    }
};

} // namespace

JsonNode unpack_value(const Schema& schema, std::uint32_t type, ByteReader& reader, JsonTree& tree) {
    tree.clear();
    Unpacker{schema.types(), reader, tree}.value(type, {}, 0);
    return tree.root();
}

bool is_unchanged(const Schema& schema, std::uint32_t stored, const TypeInfo& type) {
    return Matcher{schema.types(), {}}.same(stored, type);
}

} // namespace weft::detail
