#pragma once

// The room that an entity's components take up in the world.

#include <weft/scene/appearance.hpp>
#include <weft/scene/transform.hpp>

#include <vector>

namespace weft {
class Assets;
class Simulation;
} // namespace weft

namespace weft::detail {

/// A line through points. A closed one ends where it began.
using Silhouette = std::vector<Vec2>;

/// A box, or the circle inside it, that is turned about `origin`.
struct Patch {
    Vec2 origin;
    float rotation = 0;
    Rect box; ///< From `origin`.
    bool round = false;

    [[nodiscard]] bool contains(Vec2 point) const;
    [[nodiscard]] Silhouette edge() const;
};

/// Where this frame draws an entity that has a `Transform`.
[[nodiscard]] Transform shown_place(Simulation& simulation, const World& world, Entity entity);

[[nodiscard]] Patch patch_of(const Sprite& sprite, const Transform& place, const Assets& assets);
[[nodiscard]] Patch patch_of(const Shape& shape, const Transform& place, const Assets& assets);
/// Of its colliders, its `Outline` and its grid of tiles.
[[nodiscard]] std::vector<Silhouette> solid_edges(const World& world, Entity entity, const Transform& place);

} // namespace weft::detail
