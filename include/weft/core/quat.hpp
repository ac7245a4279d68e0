#pragma once

#include <weft/core/vec.hpp>

namespace weft {

/// A rotation in 3D, as a quaternion of length 1. The default is no rotation. Forward is -z and up is +y.
struct Quat {
    static constexpr const char* type_name = "weft::Quat";

    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Anticlockwise when `axis` points at the viewer. The axis may have any length; zero gives no rotation.
    [[nodiscard]] static Quat from_axis_angle(Vec3 axis, float angle);
    /// Rolls about z, then pitches about x, then yaws about y, as a first-person camera does.
    [[nodiscard]] static Quat from_euler(float yaw, float pitch, float roll = 0);
    /// The shortest turn from one direction to another.
    [[nodiscard]] static Quat between(Vec3 from, Vec3 to);
    /// Turns -z to `forward`, keeping +y as near to `up` as it can. Looking straight along `up` is allowed.
    [[nodiscard]] static Quat looking(Vec3 forward, Vec3 up = {0, 1, 0});

    friend constexpr bool operator==(Quat, Quat) = default;

    /// Rotates by `b`, then by `a`.
    friend constexpr Quat operator*(Quat a, Quat b) {
        return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    }
};

[[nodiscard]] constexpr Vec3 rotate(Vec3 v, Quat rotation) {
    const Vec3 axis{rotation.x, rotation.y, rotation.z};
    const Vec3 sideways = cross(axis, v) * 2;
    return v + sideways * rotation.w + cross(axis, sideways);
}

[[nodiscard]] constexpr Quat inverse(Quat rotation) {
    return {-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

/// Restores length 1, from which a long chain of products drifts. Zero gives no rotation.
[[nodiscard]] Quat normalize(Quat rotation);

/// Turns from one rotation to another the short way, at a steady rate.
[[nodiscard]] Quat slerp(Quat from, Quat to, float t);

} // namespace weft
