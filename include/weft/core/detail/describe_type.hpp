#pragma once

// How the compiler finds out what a type is made of.

#include <weft/core/detail/aggregate.hpp>
#include <weft/core/detail/type_access.hpp>

namespace weft {
template <class T>
class Describe;
}

namespace weft::detail {

template <class T>
void describe_type(TypeBuilder& builder);
template <class T>
const TypeDescriptor& base_descriptor();

// Only a static member is a setting: a struct is free to have a field called `view` or `storage`.
template <class T>
concept Sparse = std::is_same_v<decltype(&T::storage), const Storage*> && T::storage == Storage::Sparse;
template <class T>
concept OfTheView = std::is_same_v<decltype(&T::view), const bool*> && T::view;
template <class T>
concept Unreflected = std::is_same_v<decltype(&T::reflect), const bool*> && (!T::reflect);
template <class T>
concept Pinned = std::is_pointer_v<decltype(&T::type_name)> && requires { std::string_view(T::type_name); };
template <class T>
concept Trivial = std::is_trivially_copyable_v<T>;
template <class T>
concept Tag = std::is_empty_v<T> && Trivial<T>;
template <class T>
concept DefaultConstructible = requires { ::new (static_cast<void*>(nullptr)) T(); };

// NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
template <class T>
constexpr TypeDescriptor make_descriptor() {
    TypeDescriptor made{spell_type<T>, {},         nullptr,        false,        &binary_marker,
                        sizeof(T),     alignof(T), Storage::Table, OfTheView<T>, Tag<T>,
                        Trivial<T>,    nullptr,    nullptr,        nullptr,      describe_type<T>};
    if constexpr (Sparse<T>) made.storage = Storage::Sparse;
    if constexpr (Pinned<T>) made.pinned_name = T::type_name;
    if constexpr (HasBase<T>) {
        made.base = base_descriptor<T>;
        made.only_a_base = !requires { T{AnyBase<T>{}, AnyField{}}; } && !requires { T{AnyBase<T>{}, {}}; };
    }
    // An array is only ever made, moved and destroyed as part of the struct that holds it.
    if constexpr (!std::is_array_v<T>) {
        if constexpr (DefaultConstructible<T>)
            made.construct = [](std::byte* at) { ::new (static_cast<void*>(at)) T(); };
        if constexpr (!Trivial<T>) made.destroy = [](std::byte* at) noexcept { object_at<T>(at).~T(); };
        if constexpr (!Trivial<T> && std::is_move_constructible_v<T>) {
            made.relocate = [](std::byte* to, std::byte* from) noexcept {
                ::new (static_cast<void*>(to)) T(std::move(object_at<T>(from)));
                object_at<T>(from).~T();
            };
        }
    }
    return made;
}
// NOLINTEND(bugprone-sizeof-expression)

template <class T>
inline constexpr TypeDescriptor descriptor = make_descriptor<T>();

template <class T>
constexpr const TypeDescriptor* descriptor_of = &descriptor<std::remove_cv_t<T>>;

/// Using this enrols the type before `main`, which is how a loader knows every component by name.
template <class T>
inline const TypeIndex type_index = enrol_type(descriptor<T>);

template <class Derived>
struct BaseFinder {
    const TypeDescriptor** found;

    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived>)
    operator Base() const {
        *found = descriptor_of<Base>;
        return Base();
    }
};

template <class T>
const TypeDescriptor& base_descriptor() {
    const TypeDescriptor* found = descriptor_of<T>;
    if constexpr (DefaultConstructible<T>) delete new T{BaseFinder<T>{&found}};
    return *found;
}

struct ListFields {
    TypeBuilder* builder;
    const char* spelled;
    const void* object;

    template <class... Fields>
    void operator()(const Fields&... fields) const {
        // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): a field may be a pointer.
        const void* const addresses[] = {&fields...};
        describe_fields(*builder, spelled, object, addresses, {descriptor_of<Fields>...});
    }
};

template <class T>
void describe_aggregate(TypeBuilder& builder) {
    if constexpr (std::is_empty_v<T>) {
        describe_kind(builder, TypeKind::Struct);
    } else if constexpr (!std::is_aggregate_v<T> || Unreflected<T>) {
        describe_opaque(builder, "it is not a plain struct");
    } else if constexpr (HasBase<T>) {
        describe_base(builder);
    } else if constexpr (constexpr std::size_t count = count_fields<T>(); count == 0 || count > max_fields) {
        describe_opaque(builder, "its fields cannot be counted, or are more than 64");
    } else if constexpr (!Addressable<T, count>) {
        describe_opaque(builder, "it has a bit-field or a packed field");
    } else {
        const char* spelled = spell_values<Rung<count>::bind(probe<T>.probed, TakeAddresses{})>();
        Rung<count>::bind(probe<T>.probed, ListFields{&builder, spelled, &probe<T>});
    }
}

template <class T, std::size_t... Value>
const char* spell_enum(std::index_sequence<Value...> /*values*/) {
    return spell_values<static_cast<T>(Value)...>();
}

template <template <class...> class Variant, class... Alternatives>
void describe_variant(TypeBuilder& builder, const Variant<Alternatives...>* /*deduced*/) {
    if constexpr ((DefaultConstructible<Alternatives> && ...)) {
        describe_kind(builder, TypeKind::Variant,
                      variant_accessors<Variant<Alternatives...>>(std::index_sequence_for<Alternatives...>()),
                      {descriptor_of<Alternatives>...});
    } else {
        describe_opaque(builder, "one of its alternatives has no default constructor");
    }
}

template <class T>
void describe_container(TypeBuilder& builder) {
    using Element = typename T::value_type;
    if constexpr (!DefaultConstructible<Element>) {
        describe_opaque(builder, "its elements have no default constructor");
    } else if constexpr (HasMappedType<T>) {
        describe_kind(builder, TypeKind::Map, map_accessors<T>(),
                      {descriptor_of<typename T::key_type>, descriptor_of<typename T::mapped_type>});
    } else if constexpr (MapLike<T>) {
        describe_kind(builder, TypeKind::Map, map_accessors<T>(), {descriptor_of<Element>, descriptor_of<Nothing>});
    } else if constexpr (OptionalLike<T>) {
        describe_kind(builder, TypeKind::Optional, optional_accessors<T>(), {descriptor_of<Element>});
    } else if constexpr (!std::is_reference_v<typename T::reference>) {
        describe_kind(builder, TypeKind::Text, text_accessors<T>());
    } else {
        describe_kind(builder, TypeKind::List, list_accessors<T>(), {descriptor_of<Element>});
    }
}

void describe_string(TypeBuilder& builder);

template <class T>
void describe_type(TypeBuilder& builder) {
    constexpr bool member_hook = requires(Describe<T>& type) { T::describe(type); };
    constexpr bool free_hook = requires(Describe<T>& type) { describe(type); };
    if constexpr (std::is_same_v<T, bool>) {
        describe_kind(builder, TypeKind::Bool);
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        describe_kind(builder, TypeKind::Float);
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) { // NOLINT(bugprone-sizeof-expression)
        // Plain char is signed on x86 and unsigned on ARM, and a save must read alike on both.
        describe_kind(builder, std::is_signed_v<T> && !std::is_same_v<T, char> ? TypeKind::Int : TypeKind::UInt);
    } else if constexpr (std::is_enum_v<T>) {
        const char* spelled = nullptr;
        // Only an enum with a stated base can be made from a number, and only for those is every number a value.
        if constexpr (requires { T{127}; }) spelled = spell_enum<T>(std::make_index_sequence<128>());
        describe_enum(builder, std::is_signed_v<std::underlying_type_t<T>>, spelled);
    } else if constexpr (std::is_array_v<T>) {
        describe_kind(builder, TypeKind::Array, {}, {descriptor_of<std::remove_extent_t<T>>});
    } else if constexpr (!std::is_class_v<T>) {
        describe_opaque(builder, "it is a pointer, a union or a number of no portable size");
    } else if constexpr (!DefaultConstructible<T>) {
        describe_opaque(builder, "it has no default constructor");
    } else if constexpr (std::is_same_v<T, std::string>) {
        describe_string(builder);
    } else if constexpr (requires { T::describe_to(builder); }) {
        T::describe_to(builder);
    } else if constexpr (member_hook || free_hook) {
        describe_aggregate<T>(builder);
        Accessors accessors;
        // An aggregate is copied field by field: it claims to be copyable even when it holds a vector of unique_ptr.
        if constexpr (!std::is_aggregate_v<T> && std::is_copy_assignable_v<T>) accessors.assign = assign_as<T>;
        describe_kind(builder, TypeKind::Struct, accessors);
        Describe<T> type(builder);
        if constexpr (member_hook)
            T::describe(type);
        else
            describe(type);
    } else if constexpr (ConvertsToText<T>) {
        describe_kind(builder, TypeKind::Text, text_accessors<T>());
    } else if constexpr (ArrayLike<T>) {
        describe_kind(builder, TypeKind::Array, {}, {descriptor_of<typename T::value_type>});
    } else if constexpr (PairLike<T>) {
        describe_kind(builder, TypeKind::Struct);
        Describe<T>(builder).field("first", &T::first).field("second", &T::second);
    } else if constexpr (VariantLike<T>) {
        describe_variant(builder, static_cast<const T*>(nullptr));
    } else if constexpr (MapLike<T> || OptionalLike<T> || ListLike<T>) {
        describe_container<T>(builder);
    } else if constexpr (requires { typename T::hasher; }) {
        describe_opaque(builder, "its order differs from run to run, where that of std::map or std::set does not");
    } else {
        describe_aggregate<T>(builder);
    }
}

} // namespace weft::detail
