#pragma once

#include <weft/core/quat.hpp>
#include <weft/ecs/entity.hpp>

#include <cstdint>

namespace weft {

class World;

/// Where an entity is in 3D: right-handed, with y up and -z forward. A child's is measured from its parent's.
struct Transform3 {
    static constexpr const char* type_name = "weft::Transform3";

    DVec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
    std::uint32_t teleports = 0; ///< When this changes, the entity is not drawn on its way.

    void teleport(DVec3 to) {
        position = to;
        ++teleports;
    }

    [[nodiscard]] constexpr Vec3 forward() const { return rotate({0, 0, -1}, rotation); }
    [[nodiscard]] constexpr Vec3 right() const { return rotate({1, 0, 0}, rotation); }
    [[nodiscard]] constexpr Vec3 up() const { return rotate({0, 1, 0}, rotation); }
    /// Where a point measured from this transform lies.
    [[nodiscard]] constexpr DVec3 apply(Vec3 point) const {
        return position + to_dvec3(rotate(point * scale, rotation));
    }

    /// At `from`, and facing `target`.
    [[nodiscard]] static Transform3 looking(DVec3 from, DVec3 target) {
        return {from, Quat::looking(to_vec3(target - from))};
    }

    friend constexpr bool operator==(const Transform3&, const Transform3&) = default;
};

/// Where an entity is once its ancestors are counted. The engine gives one to each parent and child with a
/// `Transform3`, and brings it up to date at the end of `Start`, `Physics` and `Late`.
struct WorldTransform3 {
    static constexpr const char* type_name = "weft::WorldTransform3";

    DVec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};
    std::uint32_t teleports = 0;

    constexpr operator Transform3() const { return {position, rotation, scale, teleports}; }
};

/// A child's transform, measured from wherever its parent's is. Scales multiply axis by axis, so nothing shears.
[[nodiscard]] Transform3 combine(const Transform3& parent, const Transform3& child);

/// Where an entity is at this moment, in O(depth). Throws if it has no `Transform3`.
[[nodiscard]] Transform3 world_transform3(const World& world, Entity entity);

/// Adds, removes and computes every `WorldTransform3` now. O(parents and children).
void update_world_transforms3(World& world);

} // namespace weft
