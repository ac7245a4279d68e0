#pragma once

// A character for the length of one step, and the stages that it goes through.

#include "stages.hpp"

#include <weft/physics/character.hpp>
#include <weft/scene/transform.hpp>

namespace weft::detail::physics {

class Crowd;

/// A solid part of a character.
struct Limb {
    Form form; ///< Smaller than the part's by the skin, so that the part itself rests flush and fits a gap of its size.
    const Part* part = nullptr;
};

/// Something that a limb meets.
struct Obstacle {
    const Part* part = nullptr;
    const Limb* limb = nullptr;
    Vec2 point;
    Vec2 normal; ///< Out of the obstacle.
    /// Of a cast: how far the walker can go and keep its skin. Of an overlap: the gap. Either may be below zero.
    float distance = 0;
    bool one_way = false;
};

/// A character's settings, with the defaults filled in.
struct Gait {
    Vec2 up{0, -1};
    Vec2 right{1, 0};
    float gravity = 0;
    float width = 0;
    float height = 0;
    float skin = 0; ///< The gap that its limbs keep from everything.
    float acceleration = 0;
    float jump_height = 0;
    float max_fall_speed = 0;
    float min_ground = 0; ///< The cosine of the steepest ground.
    float step_height = 0;
    float snap_distance = 0;
    float corner_slip = 0;
    float mass = 0;
    float push_force = 0;

    [[nodiscard]] constexpr bool is_ground(Vec2 normal) const { return dot(normal, up) >= min_ground; }
    [[nodiscard]] constexpr bool is_ceiling(Vec2 normal) const { return dot(normal, up) < -0.7F; }
};

struct Walker {
    Entity entity;
    Character* character = nullptr;
    std::span<const Limb> limbs;
    Bounds bounds; ///< Of its parts, before it moves.
    Gait gait;
    Landmark parent;
    Walker* carrier = nullptr; ///< The character on which it stood as the step began.

    Vec2 offset; ///< How far it has moved. Its `Transform` and the layout stay as they are until all have.
    Vec2 velocity;
    Vec2 inherited;           ///< The velocity that it took from the ground, if it left that in this step.
    Obstacle footing;         ///< What it stands on, once it has moved.
    float push_left = 0;      ///< The impulse that it may still give to bodies.
    float ground_tilt = 0;    ///< How deep its ground may have turned into it.
    int tier = 0;             ///< How many characters it stands on, one upon another.
    bool just_placed = false; ///< Spawned or teleported, so that what it remembers of its surroundings is void.
    bool escaped = false;     ///< It has jumped out of a wall.
    bool was_crushed = false;
    bool rising = false;       ///< In the air, and on its way up.
    bool shoving = false;      ///< In the middle of a move, which nothing that it shoves may interrupt.
    bool held_by_body = false; ///< A dynamic body is in its way, and may be gone by the next step.
    bool gone_far = false;     ///< See `Crowd::place`.

    [[nodiscard]] CharacterState& state() const { return character->state; }
    [[nodiscard]] CharacterMemory& memory() const { return character->state.memory; }
    [[nodiscard]] Vec2 center() const { return (bounds.low + bounds.high) / 2 + offset; }
    /// The least `dot(point, axis)` of its limbs' points.
    [[nodiscard]] float lowest(Vec2 axis) const;
    [[nodiscard]] float feet() const { return lowest(gait.up) - gait.skin; }
};

/// The least `dot(point, axis)` of a convex form's points.
[[nodiscard]] float lowest(const Form& form, Vec2 axis);

// walker.cpp

/// Finds the sound characters that are not paused, in order of index, and reports the unsound.
void read_walkers(const Step& step, const Layout& layout, std::vector<Walker>& walkers, std::vector<Limb>& limbs);

// walker_landmarks.cpp

[[nodiscard]] Transform placement(const World& world, Entity entity);
/// Compares its own place and its parent's with those that it remembers.
void take_bearings(const Crowd& crowd, Walker& walker);
/// How far a point that was fixed to `entity` has moved since the last step, beyond what the walker's parent has.
[[nodiscard]] Vec2 shift_of(const Crowd& crowd, const Walker& walker, Entity entity, Vec2 point);
/// How far `entity` has turned since then, likewise.
[[nodiscard]] float turn_since(const Crowd& crowd, const Walker& walker, Entity entity);
/// Once every character's `Transform` is written.
void note_landmarks(const Crowd& crowd, Walker& walker);

// walker_carry.cpp

void ride(Crowd& crowd, Walker& walker);
void yield_to_movers(Crowd& crowd, Walker& walker);

// walker_escape.cpp

/// Gets out of whatever it overlaps, or else is crushed.
void get_clear(Crowd& crowd, Walker& walker);

// walker_steering.cpp

/// Brings its velocity up to date with the game's wishes and gravity. Returns how far it should go.
[[nodiscard]] Vec2 steer(Crowd& crowd, Walker& walker);
void land(Walker& walker);
/// `share` is the part of the ground's fall that it keeps: a jump keeps none.
void leave_ground(Walker& walker, float share = 1);

// walker_moves.cpp

void move_walker(Crowd& crowd, Walker& walker, Vec2 motion);

// walker_ground.cpp

/// The way along a slope that goes `distance` to the right.
[[nodiscard]] Vec2 along_ground(const Gait& gait, Vec2 normal, float distance);
/// Goes along the ground by `distance` to the right, and stays on it if it can.
void walk(Crowd& crowd, Walker& walker, float distance);
/// Stands on whatever ground it is touching. Returns whether there is any.
bool find_footing(Crowd& crowd, Walker& walker);

} // namespace weft::detail::physics
