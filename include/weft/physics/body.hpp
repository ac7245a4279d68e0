#pragma once

#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

enum class BodyType : std::uint8_t {
    Static,    ///< Nothing moves it, and it carries nothing if the game does.
    Kinematic, ///< Goes where its `Velocity`, a tween or the game takes it, and pushes and carries dynamic bodies.
    Dynamic,   ///< Moved by gravity, forces, contacts and joints.
};

/// Makes an entity a rigid body. Its place is its `Transform`, and its speed, that of its centre of mass, is its
/// `Velocity`, which it is given if it lacks one. Write any of the three at any time: that wakes it.
struct Body {
    static constexpr const char* type_name = "weft::Body";

    BodyType type = BodyType::Dynamic;
    float mass = 0; ///< Kilograms. 0 takes it from the colliders, or is 1 if they weigh nothing.
    float gravity_scale = 1;
    float linear_damping = 0; ///< Speed falls by a factor of e in 1 / damping seconds.
    float angular_damping = 0;
    bool fixed_rotation = false;
    bool can_sleep = true;
    /// No fast body passes through what is not dynamic. A bullet does not pass through dynamic bodies either.
    bool bullet = false;

    // The next step spends these, and sets them to zero.

    Vec2 force; ///< At the centre of mass, in kilograms times pixels a second squared.
    float torque = 0;
    Vec2 impulse; ///< At the centre of mass. It changes the velocity by `impulse / mass`.
    float angular_impulse = 0;

    /// `arm` leads from the centre of mass, `BodyState::center`, to the point that is pushed.
    constexpr void add_force(Vec2 push, Vec2 arm = {}) {
        force += push;
        torque += cross(arm, push);
    }
    constexpr void add_impulse(Vec2 blow, Vec2 arm = {}) {
        impulse += blow;
        angular_impulse += cross(arm, blow);
    }
};

/// What the last step found out about a body. Each step gives one to the bodies that lack it. Only the engine writes
/// it.
struct BodyState {
    static constexpr const char* type_name = "weft::BodyState";

    float mass = 0;    ///< 0 unless it is dynamic.
    float inertia = 0; ///< About the centre of mass. 0 if nothing can turn it.
    Vec2 center;       ///< Its centre of mass, in the world.

    // Where the step left it, in the world.
    Vec2 position;
    float rotation = 0;
    std::uint32_t teleports = 0;

    float still_seconds = 0;
    std::uint32_t signature = 0; ///< Of the settings, shapes and joints that it fell asleep with.
    Entity island;               ///< While it sleeps, the first of the bodies that will wake with it.

    [[nodiscard]] constexpr bool asleep() const { return static_cast<bool>(island); }

    friend constexpr bool operator==(const BodyState&, const BodyState&) = default;
};

} // namespace weft
