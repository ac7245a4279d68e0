#pragma once

#include <weft/physics/detail/character_memory.hpp>

#include <optional>

namespace weft {

/// What the last step found out about a character. Only the engine writes it.
struct CharacterState {
    static constexpr const char* type_name = "weft::CharacterState";

    bool grounded = false;
    Entity ground; ///< Whose collider it stands on.
    Vec2 ground_normal;
    Vec2 ground_velocity; ///< At which the ground carries it. In the air, what it has kept of that.

    Entity wall;      ///< What it has run into, for as long as it stays beside it.
    Vec2 wall_normal; ///< Out of the wall.
    Entity ceiling;   ///< What its head struck in this step.

    bool jumped = false;     ///< In this step.
    bool landed = false;     ///< In this step.
    float landing_speed = 0; ///< How fast it was falling, if it landed.
    bool crushed = false;    ///< Something is pressed into it, and it has nowhere to go.

    detail::CharacterMemory memory;
};

/// Makes an entity with a convex `Collider`, and no `Body`, walk, jump and slide along what it meets. Its `Velocity`,
/// which it is given if it lacks one, is measured from the ground that carries it. Write that for a knock-back, a
/// spring or a dash. A setting with no value follows from the height of its shape.
///
///     hero.move.x = input.axis(Action::Run) * 120;
///     hero.jump = input.held(Action::Jump);
///     if (hero.state.landed) raise_dust();
struct Character {
    static constexpr const char* type_name = "weft::Character";

    // What the game wants. Each stays as it is until the game changes it.

    Vec2 move;         ///< The velocity to reach. Under gravity, only the part across it counts.
    bool jump = false; ///< Whether the button is held. It jumps once for each press.
    bool drop = false; ///< Falls through what is one-way. One tick is enough.

    bool top_down = false; ///< No gravity, ground or jumps: all that it meets is a wall.

    /// Pixels a second squared, towards `move`: 100 heights by default. 0 leaves its `Velocity` to the game.
    std::optional<float> acceleration;
    float air_control = 0.6F; ///< The part of that which it has in the air.

    std::optional<float> jump_height; ///< With the button held: 2.5 heights by default.
    float jump_release = 0.5F;        ///< The part of its rising speed that it keeps when the button is let go.
    float coyote_time = 0.1F;         ///< For so many seconds after it walks off an edge, it can still jump.
    float jump_buffer = 0.1F;         ///< A press so many seconds before it lands still counts.
    int air_jumps = 0;                ///< 1 is a double jump.

    float gravity_scale = 1;             ///< 0 suits a ladder, and less than 0 walks on the ceiling.
    float fall_gravity = 1.5F;           ///< How many times stronger gravity is on the way down.
    std::optional<float> max_fall_speed; ///< Gravity takes it no faster: 25 heights a second by default.

    float max_slope = math::radians(50); ///< Anything steeper is a wall.
    std::optional<float> step_height;    ///< It walks up steps this high: a quarter of its height by default.
    std::optional<float> snap_distance;  ///< And down steps this deep, without falling: the same by default.
    std::optional<float>
        corner_slip;                ///< A jump slips so far aside to miss a corner: a quarter of its width by default.
    float keep_ground_velocity = 1; ///< The part of a platform's velocity that it takes into the air.

    std::optional<float> mass;       ///< With which it weighs on a dynamic body: that of its colliders by default.
    std::optional<float> push_force; ///< The most with which it pushes one: 5 times its weight on Earth by default.

    CharacterState state;
};

} // namespace weft
