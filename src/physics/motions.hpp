#pragma once

// Bodies as the solver sees them.

#include "pose.hpp"

#include <cstdint>
#include <vector>

namespace weft::detail::physics {

/// A place in the arrays of `Motions`.
using BodyIndex = std::uint32_t;

/// Stands for everything that has no body and does not move.
inline constexpr BodyIndex ground = 0;

/// A velocity, or a change of place. Four floats, so that it loads as one.
struct alignas(16) Twist {
    Vec2 linear;
    float angular = 0;
    float unused = 0;
};

/// Both inverses are 0 for what the solver cannot move.
struct alignas(16) Inertia {
    Vec2 center; ///< Of mass, in the world, as the step begins.
    float inverse_mass = 0;
    float inverse_moment = 0;
};

struct Motions {
    std::vector<Inertia> inertias;
    std::vector<Twist> velocities;
    std::vector<Twist> shifts; ///< Since the step began.
    /// Added to a body's velocity, this gives what its contacts do to it in a substep.
    std::vector<Twist> carried;

    /// A joint's impulse at the centre of mass. Joints change velocities only through this.
    void push(BodyIndex body, Vec2 impulse, float angular_impulse) {
        const Vec2 linear = impulse * inertias[body].inverse_mass;
        const float angular = angular_impulse * inertias[body].inverse_moment;
        velocities[body].linear += linear;
        velocities[body].angular += angular;
        carried[body].linear -= linear;
        carried[body].angular -= angular;
    }
};

/// A constraint that gives like a damped spring, after Erin Catto's "Soft Constraints" (GDC 2011) and "Solver2D"
/// (2024): `impulse = -mass * mass_scale * (speed + bias_rate * error) - impulse_scale * accumulated`. The default is
/// rigid.
struct Softness {
    float bias_rate = 0;
    float mass_scale = 1;
    float impulse_scale = 0;

    [[nodiscard]] static constexpr Softness of(float hertz, float damping_ratio, float substep) {
        const float omega = math::tau * hertz;
        const float rate = 2 * damping_ratio + substep * omega;
        const float stiffness = substep * omega * rate;
        return {omega / rate, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
    }
};

} // namespace weft::detail::physics
