#include "type_builder.hpp"

#include <weft/core/detail/type_hooks.hpp>
#include <weft/core/detail/type_spelling.hpp>

#include <weft/core/error.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {

const Field* TypeInfo::find_field(std::string_view field_name) const {
    // Names are too short to be worth a call of memcmp, and a save asks for millions.
    const auto found = std::ranges::find_if(fields, [&](const Field& field) {
        return std::ranges::equal(field.name, field_name, [](char ours, char theirs) { return ours == theirs; });
    });
    return found == fields.end() ? nullptr : &*found;
}

namespace detail {
namespace {

std::size_t offset_in(const void* object, const void* address) {
    return static_cast<std::size_t>(static_cast<const std::byte*>(address) - static_cast<const std::byte*>(object));
}

std::vector<Field>::iterator field_named(TypeRecord& type, std::string_view name) {
    const auto found = std::ranges::find(type.field_list, name, &Field::name);
    if (found == type.field_list.end())
        throw Error(concat("the describe hook of ", type.name, " names a field '", name, "' that it does not have"));
    return found;
}

std::span<const std::string_view> with_name(TypeRecord& type, std::span<const std::string_view> names,
                                            std::string_view name) {
    std::vector<std::string_view>& list = type.name_lists.emplace_back(names.begin(), names.end());
    list.push_back(keep_text(type, name));
    return list;
}

/// Numbers are named by size, since `long` and `char` mean different things on different platforms.
void name_number(TypeRecord& type) {
    const char letter = type.kind == TypeKind::Float ? 'f' : type.is_signed ? 'i' : 'u';
    set_name(type, concat(letter, type.size * 8));
}

} // namespace

std::string_view keep_text(TypeRecord& type, std::string_view text) {
    return type.texts.emplace_back(text);
}

void set_name(TypeRecord& type, std::string_view name) {
    type.name = keep_text(type, name);
    type.id = TypeId{hash_text(name)};
    type.portable_name = true;
}

void add_field(TypeRecord& type, std::string_view name, const TypeInfo& field_type, std::size_t offset) {
    if (name.empty()) throw Error(concat(type.name, " has a field with no name"));
    if (std::ranges::find(type.field_list, name, &Field::name) != type.field_list.end())
        throw Error(concat(type.name, " has two fields named '", name, "'"));
    type.field_list.push_back({keep_text(type, name), &field_type, offset, {}});
}

void build_type(TypeRecord& type) {
    const TypeDescriptor& from = *type.descriptor;
    type.size = from.size;
    type.alignment = from.alignment;
    type.storage = from.storage;
    type.view = from.view;
    type.tag = from.tag;
    type.trivial = from.trivial;

    // A name inherited from a base would make the two types collide.
    const bool inherited = from.base != nullptr && &from.base() != &from && from.base().pinned_name == from.pinned_name;
    if (from.pinned_name.empty() || inherited) {
        set_name(type, spelled_type_name(from.spelling()));
        type.portable_name = type.name.find_first_of("<({[*") == std::string_view::npos;
    } else {
        set_name(type, from.pinned_name);
    }

    TypeBuilder builder{type};
    from.describe(builder);
    // Taking it for an empty struct would drop its contents from hashes and saves without a word.
    if (!builder.unlisted.empty()) describe_opaque(builder, builder.unlisted);
}

void describe_opaque(TypeBuilder& builder, std::string_view why) {
    builder.type.kind = TypeKind::Opaque;
    builder.type.why_not_reflected = keep_text(builder.type, why);
}

void describe_kind(TypeBuilder& builder, TypeKind kind, const Accessors& accessors, Descriptors elements) {
    TypeRecord& type = builder.type;
    type.kind = kind;
    builder.unlisted = std::exchange(type.why_not_reflected, {});
    type.accessors = accessors;
    type.is_signed = kind == TypeKind::Int;
    for (const TypeDescriptor* element : elements) type.element_list.push_back(&type_info(*element));
    if (kind == TypeKind::Array) type.length = type.size / (*elements.begin())->size;
    if (kind == TypeKind::Int || kind == TypeKind::UInt || kind == TypeKind::Float) name_number(type);
}

void describe_string(TypeBuilder& builder) {
    describe_kind(builder, TypeKind::Text,
                  {.to_text = [](const std::byte* self) { return object_at<std::string>(self); },
                   .from_text = [](std::byte* self, std::string_view text) { object_at<std::string>(self) = text; },
                   .assign = assign_as<std::string>});
    describe_heap_bytes(builder, [](const std::byte* self) { return object_at<std::string>(self).size(); });
    set_name(builder.type, "string");
}

void describe_enum(TypeBuilder& builder, bool is_signed, const char* spelled_values) {
    TypeRecord& type = builder.type;
    type.kind = TypeKind::Enum;
    type.is_signed = is_signed;
    if (spelled_values == nullptr) return;
    for (const Enumerator& enumerator : spelled_enumerators(spelled_values))
        type.enumerator_list.push_back({keep_text(type, enumerator.name), enumerator.value});
}

void describe_fields(TypeBuilder& builder, const char* spelled_addresses, const void* object,
                     const void* const* addresses, Descriptors types) {
    const std::vector<std::string_view> names = spelled_field_names(spelled_addresses);
    if (names.size() != types.size()) {
        describe_opaque(builder, "this compiler does not tell the names of its fields");
        return;
    }
    builder.type.kind = TypeKind::Struct;
    for (std::size_t index = 0; index < names.size(); ++index)
        describe_field(builder, names[index], *types.begin()[index], object, addresses[index]);
}

void describe_base(TypeBuilder& builder) {
    TypeRecord& type = builder.type;
    const TypeRecord& base = record_of(type_info(type.descriptor->base()));
    if (base.kind != TypeKind::Struct || !type.descriptor->only_a_base) {
        describe_opaque(builder, "it has both a base class and fields of its own");
        return;
    }
    type.kind = TypeKind::Struct;
    type.field_list = base.field_list;
    type.skipped = base.skipped;
}

void describe_field(TypeBuilder& builder, std::string_view name, const TypeDescriptor& type, const void* object,
                    const void* address) {
    add_field(builder.type, name, type_info(type), offset_in(object, address));
    builder.unlisted = {};
}

void describe_skip(TypeBuilder& builder, std::string_view field) {
    const auto found = field_named(builder.type, field);
    builder.type.skipped.push_back(*found);
    builder.type.field_list.erase(found);
}

void describe_opt_out(TypeBuilder& builder) {
    TypeRecord& type = builder.type;
    type.skipped.insert(type.skipped.end(), type.field_list.begin(), type.field_list.end());
    type.field_list.clear();
    builder.unlisted = {};
}

void describe_rename(TypeBuilder& builder, std::string_view former, std::string_view present) {
    Field& field = *field_named(builder.type, present);
    field.former_names = with_name(builder.type, field.former_names, former);
}

void describe_former_name(TypeBuilder& builder, std::string_view former) {
    builder.type.former_names = with_name(builder.type, builder.type.former_names, former);
}

void describe_check(TypeBuilder& builder, void (*check)(const std::byte*)) {
    builder.type.check = check;
}

void describe_heap_bytes(TypeBuilder& builder, std::size_t (*bytes)(const std::byte*)) {
    builder.type.text_heap_bytes = bytes;
}

void describe_migration(TypeBuilder& builder, const Migration& migration) {
    TypeRecord& type = builder.type;
    if (migration.version <= type.version) {
        throw Error(concat("the describe hook of ", type.name, " migrates to version ", migration.version,
                           " when it is already at version ", type.version, "; list rising versions, from 2"));
    }
    type.version = migration.version;
    type.migration_list.push_back(migration);
}

} // namespace detail
} // namespace weft
