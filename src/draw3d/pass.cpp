#include "pass.hpp"

#include <algorithm>

namespace weft::detail::draw3d {

Viewpoint::Viewpoint(const CameraView3& view, IVec2 pixels, float aspect)
    : camera(view.camera), eye(view.place.position), size(pixels), half(half_extent(view.camera, aspect)) {
    const Quat turn = normalize(view.place.rotation);
    right = rotate({1, 0, 0}, turn);
    up = rotate({0, 1, 0}, turn);
    forward = rotate({0, 0, -1}, turn);
    projection = orthographic()
                     ? Mat4::orthographic(-half.x, half.x, -half.y, half.y, camera.near_plane, camera.far_plane)
                     : Mat4::perspective(camera.field_of_view, aspect, camera.near_plane, camera.far_plane);
    to_clip = Mat4::scaling({1, -1, 1}) * projection * Mat4::rotation(inverse(turn));
    frustum = Frustum(to_clip);
}

bool Viewpoint::shows(const Box& box) const {
    if (!frustum.touches(box)) return false;
    if (orthographic()) return dot(box.center, forward) - dot(box.half, absolute(forward)) <= fog_end;
    const Vec3 gap = absolute(box.center) - box.half;
    return length_squared(Vec3{std::max(gap.x, 0.0F), std::max(gap.y, 0.0F), std::max(gap.z, 0.0F)}) <=
           fog_end * fog_end;
}

} // namespace weft::detail::draw3d
