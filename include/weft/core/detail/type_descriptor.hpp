#pragma once

// What a template hands to the compiled core, which makes a TypeInfo of it when one is first asked for.

#include <weft/core/function_ref.hpp>
#include <weft/core/type_info.hpp>

#include <initializer_list>
#include <string>

namespace weft::detail {

struct TypeBuilder;

/// Its address tells which executable or shared library a descriptor was compiled into.
#if defined(_WIN32)
inline char binary_marker = 0; // Each DLL has its own.
#else
[[gnu::visibility("hidden")]] inline char binary_marker = 0;
#endif

struct TypeDescriptor {
    const char* (*spelling)();
    std::string_view pinned_name;
    const TypeDescriptor& (*base)(); ///< The first base of an aggregate that has one.
    bool only_a_base;                ///< It has no second base and no field of its own.
    const char* binary;
    std::size_t size;
    std::size_t alignment;
    Storage storage;
    bool view;
    bool tag;
    bool trivial;
    void (*construct)(std::byte* at);
    void (*destroy)(std::byte* at) noexcept;                   ///< Null when trivial.
    void (*relocate)(std::byte* to, std::byte* from) noexcept; ///< Null when trivial.
    void (*describe)(TypeBuilder& builder);
};

using EntryVisitor = FunctionRef<void(const std::byte* key, const std::byte* value)>;

/// How to reach inside a container or a text. Each kind sets only what it needs.
struct Accessors {
    std::size_t (*count)(const std::byte* self) = nullptr; ///< For a variant, which alternative it holds.
    const std::byte* (*element)(const std::byte* self, std::size_t index) = nullptr;
    void (*resize)(std::byte* self, std::size_t count) = nullptr;
    void (*visit)(const std::byte* self, EntryVisitor visitor) = nullptr;
    std::byte* (*insert)(std::byte* self, std::byte* key) = nullptr;
    std::string (*to_text)(const std::byte* self) = nullptr;
    void (*from_text)(std::byte* self, std::string_view text) = nullptr;
    void (*assign)(std::byte* to, const std::byte* from) = nullptr;
    std::byte* (*unshare)(std::byte* self) = nullptr;
    std::uint64_t* (*hash_cache)(const std::byte* self) = nullptr;
    bool contiguous = false;
    bool stable_bytes = false;
};

using Descriptors = std::initializer_list<const TypeDescriptor*>;

void describe_opaque(TypeBuilder& builder, std::string_view why);
void describe_kind(TypeBuilder& builder, TypeKind kind, const Accessors& accessors = {}, Descriptors elements = {});
void describe_enum(TypeBuilder& builder, bool is_signed, const char* spelled_values);
void describe_fields(TypeBuilder& builder, const char* spelled_addresses, const void* object,
                     const void* const* addresses, Descriptors types);
void describe_base(TypeBuilder& builder);
void describe_field(TypeBuilder& builder, std::string_view name, const TypeDescriptor& type, const void* object,
                    const void* address);
void describe_skip(TypeBuilder& builder, std::string_view field);
void describe_opt_out(TypeBuilder& builder);
void describe_rename(TypeBuilder& builder, std::string_view former, std::string_view present);
void describe_former_name(TypeBuilder& builder, std::string_view former);
void describe_migration(TypeBuilder& builder, const Migration& migration);

/// A type's place in this process's table. Never 0, which is what a static holds before it is initialised.
enum class TypeIndex : std::uint32_t {};

[[nodiscard]] TypeIndex enrol_type(const TypeDescriptor& descriptor);
[[nodiscard]] const TypeInfo& type_info(const TypeDescriptor& descriptor);

} // namespace weft::detail
