#pragma once

// What one step of physics leaves in the world for the next.

#include <weft/core/reflect.hpp>
#include <weft/core/shared.hpp>
#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

#include <vector>

namespace weft {

class Contacts;

namespace detail {

/// Two colliders that touch or nearly do. It has no padding and no bool, so a list of them is hashed as bytes.
struct PairRecord {
    static constexpr const char* type_name = "weft::PairRecord";

    static constexpr std::uint16_t touching = 1;
    static constexpr std::uint16_t silent = 2;  ///< It sends no events.
    static constexpr std::uint16_t passing = 4; ///< One is on its way through the other, which is one-way.
    static constexpr std::uint16_t relayed = 8; ///< One is a character, so the list of characters speaks for it.

    Entity a;
    Entity b;
    std::uint16_t part_a = 0;
    std::uint16_t part_b = 0;
    std::uint32_t piece = 0; ///< Which segment or tile, if one is a chain or a grid.
    Vec2 point;
    Vec2 normal;
    float depth = 0;
    float impulse = 0;
    /// The solver starts from these: two along the normal, and one of friction.
    float first_push = 0;
    float second_push = 0;
    float grip = 0;
    std::uint16_t points = 0;
    std::uint16_t flags = 0;
};

struct FaultRecord {
    static constexpr const char* type_name = "weft::FaultRecord";

    Entity entity;
    std::uint64_t cause = 0; ///< A hash of the message.
};

/// Each list of pairs is sorted by `a`'s index, its part, `b`'s index, its part and the piece.
struct PhysicsMemory {
    Shared<std::vector<PairRecord>> bodies;
    Shared<std::vector<PairRecord>> characters;
    Shared<std::vector<PairRecord>> triggers;
    std::vector<FaultRecord> faults;
    static constexpr const char* type_name = "weft::PhysicsMemory";
};

PhysicsMemory& memory_of(Contacts& contacts);

} // namespace detail
} // namespace weft
