#pragma once

// Give an entity a `Transform`, a `Steering` and any of the behaviours below, and `add_ai` moves it:
//
//     commands.spawn(Transform{start}, Steering{.max_speed = 80}, Seek{.entity = hero}, Separation{}, AvoidWalls{});
//
// Each behaviour asks for a velocity, which is `max_speed` times its `weight` when it tries its hardest. A weight of 0
// turns it off. What they ask for is added up, and cut to `max_speed`. Targets and areas are in the world. An entity
// may have a parent, such as a level's root, that is neither turned nor scaled.

#include <weft/core/random.hpp>
#include <weft/core/rect.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

class PathGrid;

/// Brings the entity's `Velocity`, which it is given if it lacks one, towards what its behaviours ask for. With none it
/// brakes. That happens early in `Phase::Physics`, so it acts on what `Phase::Update` decided. Write the `Velocity` for
/// a knock-back. A physics character is steered if it is `Character{.top_down = true, .acceleration = 0}`.
struct Steering {
    static constexpr const char* type_name = "weft::Steering";

    float max_speed = 100;    ///< Pixels a second.
    float acceleration = 600; ///< Pixels a second squared, to speed up, turn and brake.
    float turn_speed = 0;     ///< Radians a second at which the entity's rotation turns to the way it goes.
    Vec2 wish;                ///< A velocity that the game asks for, as one more behaviour. It stays until changed.
};

/// Heads for a target at full speed.
struct Seek {
    static constexpr const char* type_name = "weft::Seek";

    Vec2 target;
    Entity entity; ///< While this has a `Transform`, `target` follows it.
    float weight = 1;
};

/// Runs from a target.
struct Flee {
    static constexpr const char* type_name = "weft::Flee";

    Vec2 target;
    Entity entity;     ///< While this has a `Transform`, `target` follows it.
    float range = 200; ///< It is safe at this distance, and eases off over the last quarter.
    float weight = 1;
};

/// Heads for a target, brakes in time and stops on it, at any tick rate.
struct Arrive {
    static constexpr const char* type_name = "weft::Arrive";

    Vec2 target;
    Entity entity;      ///< While this has a `Transform`, `target` follows it.
    float distance = 0; ///< It stops this far short.
    float weight = 1;
    bool arrived = false; ///< Whether it was within half a pixel of that when it was last steered.
};

/// Roams in smooth curves, and turns away from whatever stops it.
struct Wander {
    static constexpr const char* type_name = "weft::Wander";

    float turn_speed = 2.5F; ///< Its sharpest curve, in radians a second.
    float interval = 0.6F;   ///< It picks another curve about this often, in seconds.
    float weight = 1;

    // Its progress. While the state of `random` is 0, that and `heading` are drawn from the world's `Random`.

    Random random;
    float heading = 0;
    float curve = 0;
    float seconds_left = 0;
    Vec2 last_velocity; ///< As steering left it. A change since then shows what it has run into.
};

/// Keeps away from the others that have a `Separation`. Those on one spot part in directions that follow from their
/// handles. O(1) each: in a crush, it judges by a sample of 48 neighbours.
struct Separation {
    static constexpr const char* type_name = "weft::Separation";

    float distance = 16; ///< Between centres. The push grows from nothing here to its hardest on the same spot.
    float weight = 2;
};

/// Walks the entity's `Path`, slows for its corners and stops on its end. `Path::arrived` holds from `corner` short of
/// that.
struct FollowPath {
    static constexpr const char* type_name = "weft::FollowPath";

    float corner = 3; ///< About how far it may stray in a turn. More is rounder and faster.
    float weight = 1;
};

/// Goes down a `FlowField` to the nearest goal, and stops on it. Where the field does not reach, it asks for nothing.
struct FollowFlow {
    static constexpr const char* type_name = "weft::FollowFlow";

    Entity field; ///< Whose `FlowField` to follow. With none, the resource.
    float weight = 1;
};

// The three below also work on an entity with a `Velocity` and no `Steering`.

/// Keeps an entity with no collider out of the blocked cells of a `PathGrid`, and on the map. It slides along
/// walls and round corners, and passes through none at any speed. If a wall appears on it, it is put in the nearest
/// open cell within 8.
struct AvoidWalls {
    static constexpr const char* type_name = "weft::AvoidWalls";

    float radius = 4; ///< Counts as at least a sixteenth of a cell, and at most 4 cells.
    Entity grid;      ///< Whose `PathGrid` holds the walls. With none, the resource.
};

/// Where such a circle ends up after one move, for a game that moves it by hand.
[[nodiscard]] Vec2 slide_along_walls(const PathGrid& grid, Vec2 position, Vec2 motion, float radius);

/// Ends each tick with its position in an area or on the edge. With a `Steering`, it turns away before it gets there.
struct StayWithin {
    static constexpr const char* type_name = "weft::StayWithin";

    Rect area;
    float margin = 32; ///< The push grows from nothing this far inside to its hardest at the edge.
    float weight = 2;
};

/// Bounces off the edges of an area. For a ball, shrink the area by its radius: `screen.grown(-radius)`.
struct BounceWithin {
    static constexpr const char* type_name = "weft::BounceWithin";

    Rect area;
    float restitution = 1; ///< The part of its speed towards an edge that it keeps, from 0 to 1.
};

} // namespace weft
