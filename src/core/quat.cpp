#include <weft/core/quat.hpp>

namespace weft {
namespace {

Vec4 to_vec4(Quat q) {
    return {q.x, q.y, q.z, q.w};
}

Quat unit_quat(Vec4 components) {
    const Vec4 unit = normalize(components);
    return unit == Vec4{} ? Quat{} : Quat{unit.x, unit.y, unit.z, unit.w};
}

/// Some direction at right angles to `v`. For a vertical `v` it is the x axis, so a camera looking down stays level.
Vec3 any_perpendicular(Vec3 v) {
    return normalize(math::abs(v.x) > math::abs(v.y) ? cross(Vec3{0, 1, 0}, v) : Vec3{1, 0, 0} - v * v.x);
}

/// Shepperd's method (1978): each case is the quaternion scaled by one of its components, and the largest is safe.
Quat from_axes(Vec3 x, Vec3 y, Vec3 z) {
    if (x.x + y.y + z.z > 0) return unit_quat({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z) return unit_quat({1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z) return unit_quat({x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return unit_quat({z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/// A direction at right angles to two of length 1, even when those are parallel.
Vec3 common_perpendicular(Vec3 a, Vec3 b) {
    const Vec3 normal = cross(a, b);
    if (length_squared(normal) < 1e-12F) return any_perpendicular(a);
    // A short cross product is mostly rounding error, and leans towards `a`.
    return normalize(normal - a * dot(a, normal));
}

} // namespace

Quat Quat::from_axis_angle(Vec3 axis, float angle) {
    const Vec3 unit = normalize(axis);
    if (unit == Vec3{}) return {};
    const math::SinCos half = math::sin_cos(angle / 2);
    return {unit.x * half.sin, unit.y * half.sin, unit.z * half.sin, half.cos};
}

Quat Quat::from_euler(float yaw, float pitch, float roll) {
    return from_axis_angle({0, 1, 0}, yaw) * from_axis_angle({1, 0, 0}, pitch) * from_axis_angle({0, 0, 1}, roll);
}

Quat Quat::between(Vec3 from, Vec3 to) {
    const Vec3 a = normalize(from);
    const Vec3 b = normalize(to);
    if (a == Vec3{} || b == Vec3{}) return {};
    return from_axis_angle(common_perpendicular(a, b), math::atan2(length(cross(a, b)), dot(a, b)));
}

Quat Quat::looking(Vec3 forward, Vec3 up) {
    const Vec3 ahead = normalize(forward);
    if (ahead == Vec3{}) return {};
    const Vec3 right = common_perpendicular(ahead, normalize(up));
    return from_axes(right, cross(right, ahead), -ahead);
}

Quat normalize(Quat rotation) {
    return unit_quat(to_vec4(rotation));
}

Quat slerp(Quat from, Quat to, float t) {
    const Vec4 a = to_vec4(from);
    // A quaternion and its negative are one rotation; the nearer of them is the short way.
    const Vec4 b = dot(a, to_vec4(to)) < 0 ? -to_vec4(to) : to_vec4(to);
    const float angle = 2 * math::atan2(length(a - b), length(a + b));
    if (angle == 0) return from;
    return unit_quat(a * math::sin((1 - t) * angle) + b * math::sin(t * angle));
}

} // namespace weft
