#pragma once

// What the renderer tells a painter. Every position in floats is measured from the eye.

#include "space.hpp"

#include <weft/draw3d/canvas3.hpp>
#include <weft/gpu/draw.hpp>

namespace weft::detail::draw3d {

/// A view, worked out for one picture.
struct Viewpoint {
    Viewpoint(const CameraView3& view, IVec2 pixels, float aspect);

    [[nodiscard]] bool orthographic() const { return camera.orthographic_height > 0; }
    /// A pixel's height: in the world if the view is orthographic, and otherwise at a distance of 1.
    [[nodiscard]] float pixel_size() const { return 2 * half.y / static_cast<float>(size.y); }
    /// How far away a point is, for fog and for sorting.
    [[nodiscard]] float distance_to(Vec3 point) const { return orthographic() ? dot(point, forward) : length(point); }
    /// Whether any of a box may be in the picture, and short of the fog's end.
    [[nodiscard]] bool shows(const Box& box) const;

    Camera3 camera;
    DVec3 eye;
    Vec3 right;
    Vec3 up;
    Vec3 forward;
    IVec2 size; ///< In pixels.
    Vec2 half;  ///< As `half_extent` gives.
    Mat4 projection;
    Mat4 to_clip; ///< Upright in a target.
    Frustum frustum;
    float fog_end = math::infinity;
};

enum class PassKind : std::uint8_t { Shadow, Solid, Transparent };

/// One sweep over the scene. A view has one for each shadow cascade, then a solid and a transparent one.
struct Pass {
    PassKind kind = PassKind::Solid;
    const Viewpoint* view = nullptr;
    Mat4 to_clip;
    Frustum casters; ///< Of a shadow pass.
    bool simple_shading = false;
    bool has_shadows = false;
    bool has_lamps = false;
    /// Its target, viewport, blend, depth and uniform blocks are set. Copy it, and add the rest.
    gpu::Draw draw;
    const gpu::Texture* shadow_map = nullptr; ///< Goes first among a draw's textures, even if it is null.
    RenderStats3* stats = nullptr;            ///< For a painter to add its triangles to.

    [[nodiscard]] bool shows(const Box& box) const {
        return kind == PassKind::Shadow ? casters.touches(box) : view->shows(box);
    }
};

/// The light at a place, as far as the land around it decides.
struct LocalLight {
    Vec3 added;    ///< Linear, from all sides.
    float sky = 1; ///< The share of the sky's light that reaches it. The sun's goes with the last of it.
};

/// How many pictures a cache keeps what none of them uses.
inline constexpr std::uint64_t pictures_kept_unused = 300;

} // namespace weft::detail::draw3d
