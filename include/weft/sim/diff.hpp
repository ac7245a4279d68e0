#pragma once

#include <weft/ecs/entity.hpp>

#include <string>
#include <vector>

namespace weft {

class World;

/// One way in which two worlds differ.
struct Difference {
    enum class Kind : std::uint8_t {
        Entity, ///< It is alive in only one.
        Component,
        Resource,
        Event, ///< One that is pending.
        Order, ///< Of rows, or of the handles still to be issued. It decides what later ticks do.
    };

    Kind kind = Kind::Component;
    Entity entity;     ///< For `Entity` and `Component`.
    std::string type;  ///< For `Order`, what is ordered.
    std::string field; ///< Such as `items[2].count`. Empty for the whole value.
    std::string left;  ///< As text, or "absent".
    std::string right;

    friend bool operator==(const Difference&, const Difference&) = default;
};

/// Up to `limit` differences: of entities by index and then by type, then of resources, events and order. There are
/// none only if the worlds are the same value. O(n log n). Throws as `World::hash` does.
[[nodiscard]] std::vector<Difference> diff(const World& left, const World& right, std::size_t limit = SIZE_MAX);

/// `entity 12v3, Health.points: 9 against 8`
[[nodiscard]] std::string to_string(const Difference& difference);

} // namespace weft
