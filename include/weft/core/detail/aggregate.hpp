#pragma once

// Counts the fields of an aggregate, and has the compiler spell their names.

#include <weft/core/detail/field_ladder.hpp>

#include <type_traits>
#include <utility>

namespace weft::detail {

struct AnyField {
    template <class T>
    operator T() const {
        __builtin_unreachable();
    }
};

template <class Derived>
struct AnyBase {
    AnyBase() = default;
    AnyBase(const AnyBase&) = delete; // Or a first field such as std::any would take it, and pass for a base.

    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived>)
    operator Base() const {
        __builtin_unreachable();
    }
};

template <class T>
concept HasBase = std::is_aggregate_v<T> && std::is_class_v<T> && requires { T{AnyBase<T>{}}; };

template <std::size_t>
struct AnyFieldAt : AnyField {};

template <class T, std::size_t... Before, std::size_t... After>
constexpr bool takes_braces_between(std::index_sequence<Before...> /*before*/,
                                    std::index_sequence<After...> /*after*/) {
    return requires { T{AnyFieldAt<Before>{}..., {}, AnyFieldAt<After>{}...}; };
}

/// The fields that the values from `At` to `Values` fill. A C array takes several, which one pair of braces replaces.
template <class T, std::size_t Values, std::size_t At = 0, std::size_t Span = 1>
constexpr std::size_t fields_filled() {
    if constexpr (At == Values)
        return 0;
    else if constexpr (At + Span > Values)
        return 1 + fields_filled<T, Values, At + 1>();
    else if constexpr (takes_braces_between<T>(std::make_index_sequence<At>(),
                                               std::make_index_sequence<Values - At - Span>()))
        return 1 + fields_filled<T, Values, At + Span>();
    else
        return fields_filled<T, Values, At, Span + 1>();
}

template <class T, class... Given>
constexpr std::size_t count_by_conversion() {
    if constexpr (sizeof...(Given) > max_fields)
        return sizeof...(Given);
    else if constexpr (requires { T{Given{}..., AnyField{}}; })
        return count_by_conversion<T, Given..., AnyField>();
    else
        return fields_filled<T, sizeof...(Given)>();
}

/// Empty braces count a C array as one field, where a conversion would count each element.
template <class T, std::size_t Count = 1>
constexpr std::size_t count_fields() {
    if constexpr (!Rung<Count>::template takes_braces<T>)
        return count_by_conversion<T>(); // NOLINT(bugprone-branch-clone): each test is valid only after the last.
    else if constexpr (Count == max_fields)
        return Count + (Rung<Count>::template takes_braces<T, AnyField> ? 1 : 0);
    else if constexpr (Rung<Count + 1>::template takes_braces<T>)
        return count_fields<T, Count + 1>();
    else if constexpr (Rung<Count>::template takes_braces<T, AnyField>)
        return count_by_conversion<T>();
    else
        return Count;
}

/// Room for a T that is never made: only the addresses of its fields are used.
template <class T>
union Probe {
    constexpr Probe() : nothing() {}
    constexpr ~Probe() {} // NOLINT(modernize-use-equals-default): a defaulted one would be deleted.

    char nothing;
    T probed;
};
template <class T>
inline Probe<T> probe;

template <std::size_t Count>
struct Addresses {
    const void* of[Count];
};

struct TakeAddresses {
    template <class... Fields>
    constexpr auto operator()(const Fields&... fields) const {
        // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): a field may be a pointer.
        return Addresses<sizeof...(Fields)>{{&fields...}};
    }
};

/// The compiler writes the arguments into this text, and the compiled core reads the names out of it.
template <auto... Values>
const char* spell_values() {
    return __PRETTY_FUNCTION__;
}

template <class T>
const char* spell_type() {
    return __PRETTY_FUNCTION__;
}

template <auto>
struct Constant {};

/// False when a field has no address of its own, as a bit-field has not.
template <class T, std::size_t Count>
concept Addressable = requires { typename Constant<Rung<Count>::bind(probe<T>.probed, TakeAddresses{})>; };

} // namespace weft::detail
