#pragma once

// The whole of what the engine's compiled code knows about a type. Every TypeInfo is one of these.

#include <weft/core/value.hpp>

#include <cstring>
#include <deque>

namespace weft::detail {

/// Where the parts of a type lie, when all of them lie inside the object itself.
struct FlatLayout {
    struct Run {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    bool flat = false;
    bool has_text = false; ///< Text whose bytes can be hashed as they are, but which is encoded as text.
    bool has_bool = false;
    std::size_t packed_size = 0;
    std::vector<Run> runs;
    std::vector<Run> floats; ///< Stretches of 4-byte floats, by packed offset.
    std::vector<Run> doubles;
};

struct TypeRecord : TypeInfo {
    TypeIndex index{};
    const TypeDescriptor* descriptor = nullptr; ///< Null for a type defined at run time.
    Accessors accessors;
    // These two are those of type_hooks.hpp, or null.
    void (*check)(const std::byte* self) = nullptr;
    std::size_t (*text_heap_bytes)(const std::byte* self) = nullptr;
    FlatLayout layout;
    std::vector<Field> skipped;
    std::vector<OwnedValue> initial_values; ///< Of a type defined at run time.

    // What the views in TypeInfo point into.
    std::deque<std::string> texts;
    std::deque<std::vector<std::string_view>> name_lists;
    std::vector<Field> field_list;
    std::vector<Enumerator> enumerator_list;
    std::vector<const TypeInfo*> element_list;
    std::vector<Migration> migration_list;
};

inline const TypeRecord& record_of(const TypeInfo& type) {
    return static_cast<const TypeRecord&>(type);
}

/// Throws an error that names the type, why it is not reflected, and what that stopped (`action`).
void require_reflected(const TypeInfo& type, std::string_view action);

// Each of these works on `count` values side by side.

/// If one throws, none is left made.
void construct_values(const TypeInfo& type, std::byte* at, std::size_t count = 1);
void destroy_values(const TypeInfo& type, std::byte* at, std::size_t count = 1) noexcept;
/// Moves into raw memory, and destroys the originals.
void relocate_values(const TypeInfo& type, std::byte* to, std::byte* from, std::size_t count = 1) noexcept;
void assign_values(const TypeInfo& type, std::byte* to, const std::byte* from, std::size_t count = 1);
/// Copies into raw memory. If one throws, none is left made.
void copy_values(const TypeInfo& type, std::byte* to, const std::byte* from, std::size_t count = 1);

} // namespace weft::detail
