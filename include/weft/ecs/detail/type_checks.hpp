#pragma once

// Turns a type that cannot be meant into one line from the compiler. Most would otherwise compile, and match nothing.

#include <weft/ecs/entity.hpp>

#include <type_traits>

namespace weft::detail {

template <class>
inline constexpr bool never = false;

template <class T, class... Ts>
inline constexpr std::size_t times_listed = (std::size_t{0} + ... + std::size_t{std::is_same_v<T, Ts>});

template <class T>
concept Link = std::is_same_v<T, Parent> || std::is_same_v<T, Children>;

template <class T>
struct CheckName {
    static_assert(!std::is_reference_v<T> && !std::is_pointer_v<T>, "name the type as T or const T, with no & or *");
};

template <class T>
struct NameOf {
    static_assert(sizeof(CheckName<T>) != 0);
    using Type = std::remove_reference_t<T>;
};

/// `T`, where a caller has spelled out a component, a resource or an event.
template <class T>
using Named = typename NameOf<T>::Type;

/// For what a world is to store.
template <class T>
consteval void check_value() {
    static_assert(!std::is_pointer_v<T>, "a component, a resource or an event is a plain value, not a pointer");
    static_assert(!std::is_const_v<T> && !std::is_reference_v<T>, "name the type with no const, & or *");
    static_assert(std::is_move_constructible_v<T>, "a component, a resource or an event must be movable");
}

template <class... Ts>
consteval void check_bundle() {
    (check_value<Ts>(), ...);
    static_assert(((times_listed<Ts, Ts...> == 1) && ...), "an entity has at most one component of a type");
    static_assert(times_listed<Entity, Ts...> == 0,
                  "an Entity is not a component; give it more with add, or keep its handle in a struct");
    static_assert((!Link<Ts> && ...), "Parent and Children change through set_parent");
}

template <class... Ts>
consteval void check_removal() {
    static_assert(sizeof...(Ts) > 0,
                  "remove<T>(entity) removes a component; to remove the entity itself, call destroy");
    check_bundle<Ts...>();
}

} // namespace weft::detail
