#include "shadow_maps.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail::draw3d {
namespace {

// The lighting GLSL has these two as well.
/// A map's depth, in radii. A caster that is nearer the sun than that is pressed flat, and still casts.
constexpr float radii_deep = 64;
/// The last share of each cascade, over which it gives way to the next.
constexpr float cascade_overlap = 0.15F;

constexpr float filter_margin = 8; ///< In texels.
/// The texel grid is pinned to a point near the eye, since it turns about that point as the sun moves.
constexpr double anchor_spacing = 64;

struct Sphere {
    float depth = 0; ///< Of its centre, along the view.
    float radius = 0;
};

/// It depends on no direction, so a map keeps its scale as the camera turns.
Sphere sphere_around(const Viewpoint& view, float from, float to) {
    const float spread = length_squared(view.half);
    if (view.orthographic()) return {(from + to) / 2, math::sqrt(spread + (to - from) * (to - from) / 4)};
    const float depth = std::min((from + to) * (1 + spread) / 2, to);
    return {depth, math::sqrt((to - depth) * (to - depth) + spread * to * to)};
}

float split_at(const Viewpoint& view, float first, float last, float share) {
    const float even = math::lerp(first, last, share);
    if (view.orthographic()) return even;
    const float start = std::max(first, last / 200);
    return math::lerp(even, start * math::pow(last / start, share), 0.75F);
}

Vec3 from_anchor(DVec3 eye) {
    const auto along = [](double at) { return at - math::round(at / anchor_spacing) * anchor_spacing; };
    return to_vec3(DVec3{along(eye.x), along(eye.y), along(eye.z)});
}

} // namespace

int ShadowMaps::fit(const Viewpoint& view, const Canvas3& canvas, FrameUniforms& frame) {
    const int count = math::clamp(canvas.quality.shadow_cascades, 0, most_cascades);
    const std::optional<SunCall>& sun = canvas.calls().sun;
    const float reach = limited(canvas.quality.shadow_distance, 0, 1e6F);
    const float first = std::max(view.camera.near_plane, -reach);
    const float last = std::min(reach, view.camera.far_plane);
    if (count == 0 || !sun || !sun->light.shadows || frame.sun_light == Vec3{} || last <= std::max(first, 0.0F)) {
        if (count == 0 || !maps_) resize({1, 1});
        return 0;
    }
    const int side = math::clamp(canvas.quality.shadow_size, 64, device_.max_texture_side() / count);
    resize({side * count, side});

    frame.to_shadow = Mat4::scaling({1, -1, -1}) * Mat4::rotation(inverse(Quat::looking(sun->direction)));
    frame.cascade_count = static_cast<float>(count);
    frame.shadow_size = static_cast<float>(side);
    frame.cascade_ends.fill(last);
    const Vec3 eye = frame.to_shadow.transform_vector(from_anchor(view.eye));
    float from = first;
    for (std::size_t index = 0; std::cmp_less(index, count); ++index) {
        const float to = split_at(view, first, last, static_cast<float>(index + 1) / frame.cascade_count);
        const Sphere sphere = sphere_around(view, from, to);
        const float radius = sphere.radius * frame.shadow_size / (frame.shadow_size - 2 * filter_margin);
        // Moving by whole texels keeps the edges of shadows still.
        const float texel = 2 * radius / frame.shadow_size;
        const Vec3 center = frame.to_shadow.transform_vector(view.forward * sphere.depth);
        frame.cascades[index] = {math::round((center.x + eye.x) / texel) * texel - eye.x,
                                 math::round((center.y + eye.y) / texel) * texel - eye.y, center.z, radius};
        frame.cascade_ends[index] = to;
        from = to - math::abs(to) * cascade_overlap;
    }
    return count;
}

Pass ShadowMaps::begin(Pass pass, const FrameUniforms& frame, int cascade) {
    const auto [x, y, z, radius] = frame.cascades.at(static_cast<std::size_t>(cascade));
    const float half_depth = radius * radii_deep / 2;
    const int side = maps_->size().y;
    pass.kind = PassKind::Shadow;
    pass.to_clip = Mat4::scaling({1 / radius, 1 / radius, 1 / half_depth}) *
                   Mat4::translation({-x, -y, half_depth - radius - z}) * frame.to_shadow;
    pass.casters = Frustum(pass.to_clip, true);
    pass.shadow_map = nullptr;
    pass.draw.target = maps_.get();
    pass.draw.viewport = {{cascade * side, 0}, {side, side}};
    pass.draw.blend = gpu::Blend::Replace;
    pass.draw.depth = {.test = gpu::DepthTest::Less, .write = true, .bias = 2, .slope_bias = 0.5F};
    device_.clear_depth(*maps_, pass.draw.viewport);
    return pass;
}

void ShadowMaps::resize(IVec2 size) {
    if (maps_ && maps_->size() == size) return;
    maps_ = std::make_unique<gpu::Target>(
        device_, size, gpu::TargetOptions{.color = std::nullopt, .depth = gpu::DepthBuffer::Compared});
}

} // namespace weft::detail::draw3d
