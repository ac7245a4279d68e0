#pragma once

#include "motions.hpp"
#include "stages.hpp"

#include <weft/core/hash.hpp>

#include <memory>

namespace weft::detail::physics {

/// What a joint holds at one end, as the step begins.
struct JointEnd {
    BodyIndex body = ground; ///< The entity's own, or that of its nearest ancestor.
    Pose pose;               ///< The entity's, in the world.
    float rotation = 0;      ///< The same as an angle, which is not wrapped.
};

/// What the rest of the step needs to know of a sound joint.
struct JointLink {
    Entity a;
    Entity b;
    BodyIndex body_a = ground;
    BodyIndex body_b = ground;
    bool collide = false;  ///< Whether the two may still touch.
    bool restless = false; ///< Whether it keeps its bodies awake, as a running motor does.
    Hash settings = 0;     ///< Of what a game may set, without handles. A change wakes its bodies.
};

/// Every joint of a world, for one step. Within a substep the calls are `warm_start`, `solve(true)`, and, once the
/// bodies have shifted, `solve(false)`.
class JointSolver {
public:
    JointSolver();
    JointSolver(const JointSolver&) = delete;
    JointSolver& operator=(const JointSolver&) = delete;
    ~JointSolver();

    /// Leaves out, and reports, the joints that are not sound. `find` gives the world's origin for `Entity{}`, and
    /// nothing for an entity that is dead or disabled, has no `Transform`, or is itself at fault.
    void read(const Step& step, FunctionRef<std::optional<JointEnd>(Entity)> find);
    [[nodiscard]] std::span<const JointLink> links() const;

    /// Leaves alone each joint neither of whose bodies can move, as when they sleep.
    void prepare(const Motions& motions, float substep);
    void warm_start(Motions& motions);
    /// `correct` also pushes against the error in position.
    void solve(Motions& motions, bool correct);
    /// Writes the impulses and readings back to the components.
    void store(const Step& step, const Motions& motions);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace weft::detail::physics
