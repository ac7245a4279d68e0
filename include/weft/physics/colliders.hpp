#pragma once

#include <weft/core/rect.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/physics/collider.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace weft {

/// Which colliders a query sees. Their own masks play no part.
struct ColliderFilter {
    Layers mask = Layers::All; ///< Only those on one of these layers.
    Entity ignore;             ///< Not this entity's, nor those that belong to its `Body` or `Character`.
    bool triggers = false;     ///< Triggers too.
};

/// Where a ray or a moving shape first meets a collider.
struct RayHit {
    Entity entity;
    Entity owner; ///< The entity whose `Body` or `Character` the collider belongs to, or else `entity`.
    int part = 0; ///< Which of the entity's colliders, as `Compound` numbers them.
    Vec2 point;
    Vec2 normal;               ///< Out of the collider.
    float distance = 0;        ///< How far the ray or the shape has gone.
    std::optional<IVec2> cell; ///< If it is a tile.
};

/// A collider, or one tile of a grid, that a point or an area overlaps.
struct Overlap {
    Entity entity;
    Entity owner;
    int part = 0;
    Vec2 point;      ///< Where the overlap is deepest.
    Vec2 normal;     ///< The shortest way out of the collider,
    float depth = 0; ///< and how long that is.
    std::optional<IVec2> cell;
};

/// Every collider of a world at one moment, to ask what is where. A tick or frame system that takes `const Colliders&`
/// sees the simulation as it is when the system starts, at a cost of O(colliders). It needs no `add_physics`.
///
/// Any number of threads may query at once. A query throws for a coordinate that is NaN or beyond a billion, and for a
/// shape that is not sound or not convex. Colliders that are not sound are left out.
class Colliders {
public:
    explicit Colliders(const World& world);
    Colliders(Colliders&&) noexcept;
    Colliders& operator=(Colliders&&) noexcept;
    ~Colliders();

    /// Looks at a world again. O(colliders).
    void update(const World& world);

    // A cast that starts inside a collider hits it at distance 0, and one that starts on its surface does so only if
    // it heads in. A one-way collider stops only what comes from above. A cast costs as much as what lies along its
    // way.

    /// The nearest hit, if any. Equally near colliders resolve to the lower entity, and then the lower part.
    [[nodiscard]] std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, const ColliderFilter& filter = {}) const;
    /// The first hit on each collider, nearest first. A chain or a grid of tiles is one collider.
    [[nodiscard]] std::vector<RayHit> cast_ray_all(Vec2 from, Vec2 to, const ColliderFilter& filter = {}) const;
    /// The nearest hit of a shape that slides from one position to another.
    [[nodiscard]] std::optional<RayHit> cast_shape(const Geometry& shape, Vec2 from, Vec2 to,
                                                   const ColliderFilter& filter = {}) const;
    [[nodiscard]] std::optional<RayHit> cast_shape(const Geometry& shape, float rotation, Vec2 from, Vec2 to,
                                                   const ColliderFilter& filter = {}) const;

    // These list by entity index, then part, then a tile's row and column. They cost as much as what is in the area.

    /// Those that hold a point, if only on their edge.
    [[nodiscard]] std::vector<Overlap> at(Vec2 point, const ColliderFilter& filter = {}) const;
    /// Those that reach into an area. Touching is not enough.
    [[nodiscard]] std::vector<Overlap> overlapping(const Rect& area, const ColliderFilter& filter = {}) const;
    [[nodiscard]] std::vector<Overlap> overlapping(const Geometry& shape, Vec2 position,
                                                   const ColliderFilter& filter = {}) const;
    [[nodiscard]] std::vector<Overlap> overlapping(const Geometry& shape, float rotation, Vec2 position,
                                                   const ColliderFilter& filter = {}) const;

private:
    friend class SystemParam<Colliders>;
    struct State;

    Colliders();

    std::unique_ptr<State> state_;
};

template <>
class SystemParam<Colliders> {
public:
    explicit SystemParam(SystemSetup& setup);

    [[nodiscard]] const Colliders& get();

private:
    const World* world_;
    Colliders colliders_;
};

} // namespace weft
