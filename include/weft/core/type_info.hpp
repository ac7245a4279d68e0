#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace weft {

class StoredValue;
struct TypeInfo;

/// The hash of a type's name: the same across processes, compilers and shared libraries.
enum class TypeId : std::uint64_t {};

/// Where a world keeps a component. A type chooses with `static constexpr Storage storage = Storage::Sparse;`.
enum class Storage : std::uint8_t {
    Table,  ///< Fastest to loop over.
    Sparse, ///< Fastest to add and remove.
};

enum class TypeKind : std::uint8_t {
    Opaque, ///< Nothing is known of its contents.
    Bool,
    Int,
    UInt,
    Float,
    Enum,
    Text,   ///< `std::string`, or a type with `to_text()` and `static from_text(text)`.
    Entity, ///< A handle, which reads as a 64-bit unsigned number.
    Struct,
    Array,    ///< `std::array` or a C array.
    List,     ///< `std::vector` or `std::deque`.
    Optional, ///< A list of at most one.
    Variant,
    Map,    ///< `std::map`, or `std::set`, whose values are empty structs.
    Shared, ///< `weft::Shared`: always one element.
};

struct Field {
    std::string_view name;
    const TypeInfo* type = nullptr;
    std::size_t offset = 0;
    std::span<const std::string_view> former_names;
};

/// A named value of an enum. Names are known from 0 to 127, for an `enum class` or an enum with a stated base.
struct Enumerator {
    std::string_view name;
    std::int64_t value = 0;
};

/// A step that brings a loaded value up to `version`. See `Describe::migrate`.
struct Migration {
    using Erased = void (*)();

    std::uint32_t version = 0;
    Erased function = nullptr;
    void (*call)(Erased function, std::byte* value, const StoredValue& stored) = nullptr;
};

/// All that is known of a type at run time. It lives as long as the process, so its address identifies the type.
struct TypeInfo {
    std::string_view name;
    TypeId id{};
    TypeKind kind = TypeKind::Opaque;
    std::size_t size = 0;
    std::size_t alignment = 1;
    Storage storage = Storage::Table;

    bool view = false;          ///< As a resource, it belongs to the view world.
    bool tag = false;           ///< Empty and trivial, so a world stores no bytes for it.
    bool trivial = false;       ///< Its bytes can be copied.
    bool is_signed = false;     ///< For `Int` and `Enum`.
    bool portable_name = false; ///< False for a template without a `type_name`: compilers spell those differently.
    bool reflected = false;     ///< Known all the way down, so it can be copied, hashed and saved.
    bool has_entities = false;  ///< Some part of it is an `Entity`.
    std::string_view why_not_reflected;

    std::span<const Field> fields;
    std::span<const Enumerator> enumerators;
    /// A container's element, a variant's alternatives, or a map's key and value.
    std::span<const TypeInfo* const> elements;
    std::size_t length = 0; ///< Of an `Array`.

    std::span<const std::string_view> former_names;
    std::uint32_t version = 1;
    std::span<const Migration> migrations; ///< Oldest first.

    /// The field with this name, or null.
    [[nodiscard]] const Field* find_field(std::string_view field_name) const;
};

} // namespace weft
