#pragma once

// What one step of a character leaves for the next.

#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

#include <vector>

namespace weft::detail {

/// Where an entity was in the world. The next step tells from this how it has moved, whatever moved it.
struct Landmark {
    static constexpr const char* type_name = "weft::Landmark";

    Entity entity;
    Vec2 position;
    float rotation = 0;
    std::uint32_t teleports = 0;
};

struct CharacterMemory {
    static constexpr const char* type_name = "weft::CharacterMemory";

    Landmark self;
    Landmark parent;
    std::vector<Landmark> nearby; ///< Its ground, and all that could push it, in order of entity.
    Vec2 foothold;                ///< Where it touches the ground, in the world.
    Entity crusher;               ///< What is moving into it, while it cannot give way.
    Vec2 squeeze;                 ///< The way in which that pushes.
    float coyote_left = 0;
    float buffer_left = 0;
    float jump_speed = 0; ///< How fast it is rising, while letting go can still cut the jump short.
    int air_jumps = 0;    ///< Since it last stood.
    bool jump_held = false;
    bool on_one_way = false;
};

} // namespace weft::detail
