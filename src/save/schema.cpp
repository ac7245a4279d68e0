#include <weft/save/schema.hpp>

#include "names.hpp"
#include <weft/save/detail/json_tree.hpp>

#include <weft/core/detail/type_record.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

/// A kind's code in a file is its place here, so this list only ever grows at its end.
constexpr std::array kind_codes{TypeKind::Bool,  TypeKind::Int,   TypeKind::UInt,     TypeKind::Float,
                                TypeKind::Enum,  TypeKind::Text,  TypeKind::Entity,   TypeKind::Struct,
                                TypeKind::Array, TypeKind::List,  TypeKind::Optional, TypeKind::Variant,
                                TypeKind::Map,   TypeKind::Shared};

bool is_number(TypeKind kind) {
    return kind == TypeKind::Int || kind == TypeKind::UInt || kind == TypeKind::Float || kind == TypeKind::Enum;
}

std::size_t element_count(TypeKind kind) {
    if (kind == TypeKind::Map) return 2;
    const bool holds_one =
        kind == TypeKind::Array || kind == TypeKind::List || kind == TypeKind::Optional || kind == TypeKind::Shared;
    return holds_one ? 1 : 0;
}

bool is_storable_name(std::string_view name) {
    return !name.empty() && name.size() <= max_schema_name && detail::is_utf8(name);
}

std::size_t read_bounded(ByteReader& reader, std::size_t limit, std::string_view what) {
    const std::uint64_t number = reader.read_varint();
    if (number > limit) reader.fail(concat(what, " is ", number, ", and the limit is ", limit));
    return number;
}

std::string read_name(ByteReader& reader) {
    const std::string_view name = reader.read_text();
    if (!is_storable_name(name)) reader.fail("a name is empty, too long or not UTF-8");
    return std::string(name);
}

StoredType read_type(ByteReader& reader, std::size_t type_count) {
    const auto read_place = [&] {
        return static_cast<std::uint32_t>(read_bounded(reader, type_count - 1, "a type's place"));
    };
    StoredType type{.name = read_name(reader)};
    type.kind = kind_codes[read_bounded(reader, kind_codes.size() - 1, "a type's kind")];
    type.size = read_bounded(reader, UINT32_MAX, "a type's size");
    type.is_signed = read_bounded(reader, 1, "a type's sign") == 1;
    type.version = static_cast<std::uint32_t>(read_bounded(reader, UINT32_MAX, "a type's version"));
    const std::size_t least_size = type.kind == TypeKind::Float ? 4 : 1;
    if (is_number(type.kind) && (!std::has_single_bit(type.size) || type.size < least_size || type.size > 8))
        reader.fail(concat(type.name, " is a number of ", type.size, " bytes"));

    if (type.kind == TypeKind::Struct || type.kind == TypeKind::Variant) {
        for (std::size_t left = read_bounded(reader, max_schema_parts, "a count of fields"); left > 0; --left)
            type.fields.push_back({read_name(reader), read_place()});
    } else if (type.kind == TypeKind::Enum) {
        for (std::size_t left = read_bounded(reader, max_schema_parts, "a count of enumerators"); left > 0; --left)
            type.enumerators.push_back({read_name(reader), static_cast<std::int64_t>(reader.read_varint())});
    }
    for (std::size_t left = element_count(type.kind); left > 0; --left) type.elements.push_back(read_place());
    return type;
}

} // namespace

std::uint32_t Schema::add(const TypeInfo& type) {
    detail::require_reflected(type, "save a value");
    if (!type.portable_name) {
        throw Error(concat("cannot save ", type.name, ", because compilers spell its name differently; give it a ",
                           "static constexpr type_name, or wrap it in a struct"));
    }
    const std::size_t before = types_.size();
    try {
        return add_part(type);
    } catch (const Error&) {
        types_.resize(before);
        std::erase_if(places_, [&](const auto& entry) { return entry.second >= before; });
        throw;
    }
}

std::uint32_t Schema::add_part(const TypeInfo& type) {
    const auto place = static_cast<std::uint32_t>(types_.size());
    if (const auto [found, is_new] = places_.try_emplace(&type, place); !is_new) return found->second;
    types_.emplace_back();

    StoredType stored{.name = detail::stored_name(type),
                      .kind = type.kind,
                      .size = is_number(type.kind) ? type.size : type.length,
                      .is_signed = type.is_signed,
                      .version = type.version};
    for (const Field& field : type.fields) stored.fields.push_back({std::string(field.name), add_part(*field.type)});
    for (const Enumerator& named : type.enumerators)
        stored.enumerators.push_back({std::string(named.name), named.value});
    for (std::size_t index = 0; index < type.elements.size(); ++index) {
        if (type.kind == TypeKind::Variant)
            stored.fields.push_back({detail::alternative_name(type, index), add_part(*type.elements[index])});
        else
            stored.elements.push_back(add_part(*type.elements[index]));
    }
    if (types_.size() > max_schema_types || stored.fields.size() > max_schema_parts || !is_storable_name(stored.name) ||
        !std::ranges::all_of(stored.fields, is_storable_name, &StoredType::Field::name)) {
        throw Error(concat("cannot save ", type.name, ": a file holds ", max_schema_types, " types of ",
                           max_schema_parts, " fields, with UTF-8 names of ", max_schema_name, " bytes"));
    }
    types_[place] = std::move(stored);
    return place;
}

void Schema::write(ByteWriter& writer) const {
    writer.write_varint(types_.size());
    for (const StoredType& type : types_) {
        writer.write_text(type.name);
        writer.write_varint(static_cast<std::size_t>(std::ranges::find(kind_codes, type.kind) - kind_codes.begin()));
        writer.write_varint(type.size);
        writer.write_varint(type.is_signed ? 1 : 0);
        writer.write_varint(type.version);
        if (type.kind == TypeKind::Struct || type.kind == TypeKind::Variant) writer.write_varint(type.fields.size());
        for (const StoredType::Field& field : type.fields) {
            writer.write_text(field.name);
            writer.write_varint(field.type);
        }
        if (type.kind == TypeKind::Enum) writer.write_varint(type.enumerators.size());
        for (const StoredType::Enumerator& named : type.enumerators) {
            writer.write_text(named.name);
            writer.write_varint(static_cast<std::uint64_t>(named.value));
        }
        for (const std::uint32_t element : type.elements) writer.write_varint(element);
    }
}

Schema Schema::read(ByteReader& reader) {
    Schema schema;
    const std::size_t count = read_bounded(reader, max_schema_types, "the count of types");
    while (schema.types_.size() < count) schema.types_.push_back(read_type(reader, count));
    return schema;
}

std::uint32_t Schema::read_place(ByteReader& reader) const {
    const std::uint64_t place = reader.read_varint();
    if (place >= types_.size()) reader.fail(concat("type ", place, " is used, but there are ", types_.size()));
    return static_cast<std::uint32_t>(place);
}

} // namespace weft
