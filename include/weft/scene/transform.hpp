#pragma once

#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

class World;

/// Where an entity is, in pixels with y down. A child's is measured from its parent's.
struct Transform {
    static constexpr const char* type_name = "weft::Transform";

    Vec2 position;
    float rotation = 0; ///< Clockwise on screen.
    Vec2 scale{1, 1};
    std::uint32_t teleports = 0; ///< The view snaps whenever this changes.

    /// Moves at once: neither it nor its children are drawn on the way.
    constexpr void teleport(Vec2 to) {
        position = to;
        ++teleports;
    }

    /// Where a point measured from this transform lies.
    [[nodiscard]] Vec2 apply(Vec2 point) const { return position + rotate(point * scale, rotation); }

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Where an entity is once its ancestors are counted. The engine gives one to each parent and child with a `Transform`,
/// and brings it up to date at the end of `Start`, `Physics` and `Late`.
struct WorldTransform {
    static constexpr const char* type_name = "weft::WorldTransform";

    Vec2 position;
    float rotation = 0;
    Vec2 scale{1, 1};
    std::uint32_t teleports = 0;

    constexpr operator Transform() const { return {position, rotation, scale, teleports}; }
};

/// A child's transform, measured from wherever its parent's is. Scales multiply axis by axis, so nothing shears.
[[nodiscard]] Transform combine(const Transform& parent, const Transform& child);

/// Where an entity is at this moment, in O(depth). Throws if it has no `Transform`.
[[nodiscard]] Transform world_transform(const World& world, Entity entity);

/// Adds, removes and computes every `WorldTransform` now. O(parents and children).
void update_world_transforms(World& world);

} // namespace weft
