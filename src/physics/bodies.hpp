#pragma once

#include "joint_solver.hpp"
#include "motions.hpp"
#include "stages.hpp"

#include <weft/physics/body.hpp>
#include <weft/scene/motion.hpp>

namespace weft::detail::physics {

/// The last three are dynamic.
enum class Status : std::uint8_t {
    Fixed,  ///< Static, a kinematic one at rest, or one at fault.
    Moving, ///< Kinematic.
    Paused,
    Asleep,
    Awake,
};

[[nodiscard]] constexpr bool is_dynamic(Status status) {
    return status >= Status::Paused;
}

[[nodiscard]] constexpr bool is_pushed(const Body& body) {
    return body.force != Vec2{} || body.torque != 0 || body.impulse != Vec2{} || body.angular_impulse != 0;
}

/// Where SIMD lanes that hold no contact write.
inline constexpr BodyIndex spare_body = 1;
inline constexpr BodyIndex first_body = 2;

/// One body, as a step finds it.
struct RigidBody {
    Entity entity;
    const Body* settings = nullptr; ///< Null for a collider that has a `Velocity` and no `Body`.
    const Velocity* velocity = nullptr;
    BodyState state; ///< Its place is the one at which the step begins.
    Vec2 arm;        ///< From its position to its centre of mass.
    float inner = 0; ///< Half the thickness of its thinnest solid part.
    float outer = 0; ///< From its centre of mass to its farthest point.
    const char* fault = nullptr;
    bool child = false;
};

/// What each substep does to a body's velocity: it adds `gain`, and multiplies by `keep`.
struct Drive {
    Twist gain;
    Twist keep{{1, 1}, 1};
};

/// Every body of a world through one step, between its components and the solver.
class Bodies {
public:
    /// Puts the parts of kinematic bodies back where they were as the tick began.
    void read(const Step& step, Layout& layout, Team& team);
    /// Makes an awake body of one that is asleep, or that `read` is reading.
    void wake(BodyIndex index, const Step& step);
    /// Moves the entities by `motions.shifts`, and spends their forces.
    void write(const Step& step, Team& team);

    [[nodiscard]] std::size_t size() const { return all.size(); }
    [[nodiscard]] bool any(Status status) const;
    /// `ground` for an entity that has none.
    [[nodiscard]] BodyIndex index_of(Entity entity) const {
        const BodyIndex index = entity.index() < by_entity_.size() ? by_entity_[entity.index()] : ground;
        return index < all.size() && all[index].entity == entity ? index : ground;
    }
    [[nodiscard]] std::optional<JointEnd> joint_end(const Step& step, const Layout& layout, Entity entity);

    /// Visits the parts of a body, those of its descendants last.
    template <class Visit>
    void each_part(BodyIndex index, const Layout& layout, const Visit& visit) const {
        for (const Part& part : layout.parts_of(all[index].entity)) visit(part);
        for (const PartIndex given : layout.parts_given_to(all[index].entity)) visit(layout.parts()[given]);
    }

    // By body.
    std::vector<RigidBody> all;
    std::vector<Status> statuses;
    std::vector<Drive> drives;
    Motions motions;

    std::vector<BodyIndex> of_part;

private:
    /// Some rows of one table. `settings` and `states` are null for colliders that have no `Body`.
    struct alignas(64) Rows {
        std::span<const Entity> entities;
        const Transform* transforms = nullptr;
        const Velocity* velocities = nullptr;
        const Body* settings = nullptr;
        const BodyState* states = nullptr;
        BodyIndex first = 0;
        bool children = false;
        bool paused = false;
        bool has_faults = false;
    };

    void list_rows(const World& world);
    void read_rows(Rows& rows, const Step& step, Layout& layout);
    void read_dynamic(BodyIndex index, const Step& step, const Layout& layout);
    void read_kinematic(BodyIndex index, const Transform& now, const BodyState* last, const Step& step, Layout& layout);
    void write_body(BodyIndex index, const Step& step);
    void write_children(World& world);

    std::vector<Rows> rows_;
    std::vector<BodyIndex> by_entity_;
    std::vector<std::pair<std::uint32_t, BodyIndex>> children_by_depth_;
    Places places_;
};

} // namespace weft::detail::physics
