#pragma once

#include <weft/core/detail/type_descriptor.hpp>

#include <compare>

namespace weft {

/// The simulation decides the game, and is snapshotted, hashed and saved. The view only shows it.
enum class Role : std::uint8_t { Simulation, View };

/// A handle to an entity: safe to keep, copy and store in components. Once its entity is destroyed it is never alive
/// again, until a restore brings that entity back. `Entity{}` is never alive.
class Entity {
public:
    static constexpr const char* type_name = "weft::Entity";

    constexpr Entity() = default;

    /// For files and packets. A world checks every handle, so any bits are safe.
    [[nodiscard]] static constexpr Entity from_bits(std::uint64_t bits) { return Entity(bits); }
    [[nodiscard]] static constexpr Entity from_parts(std::uint32_t index, std::uint32_t generation,
                                                     Role role = Role::Simulation) {
        return Entity(std::uint64_t{generation} << 33U | std::uint64_t{role == Role::View} << 32U | index);
    }

    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
    /// Small, and unique among the living of one world.
    [[nodiscard]] constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits_); }
    /// Counts the users of this index, from 1.
    [[nodiscard]] constexpr std::uint32_t generation() const { return static_cast<std::uint32_t>(bits_ >> 33U); }
    [[nodiscard]] constexpr Role role() const { return static_cast<Role>(bits_ >> 32U & 1U); }

    /// Whether it was ever set, not whether it is alive.
    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr auto operator<=>(const Entity&) const = default;

    static void describe_to(detail::TypeBuilder& builder);

private:
    constexpr explicit Entity(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_ = 0;
};

/// `12v3` is index 12 in its third generation. The view's read `view 12v3`, and `Entity{}` reads `none`.
[[nodiscard]] std::string to_string(Entity entity);

/// Hides an entity from queries and observers, except those that name `Disabled`. Its handle works as ever.
struct Disabled {
    static constexpr const char* type_name = "weft::Disabled";
};

/// Every child has one. Only `World::set_parent` writes it.
struct Parent {
    static constexpr const char* type_name = "weft::Parent";

    Entity entity;
    Entity previous_sibling;
    Entity next_sibling;
};

/// Every entity with a child has one. Only `World::set_parent` writes it.
struct Children {
    static constexpr const char* type_name = "weft::Children";

    Entity first;
    Entity last;
};

} // namespace weft

template <>
struct std::hash<weft::Entity> {
    std::size_t operator()(weft::Entity entity) const noexcept { return entity.bits(); }
};
