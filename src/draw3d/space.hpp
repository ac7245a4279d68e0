#pragma once

// Geometry and colour that the canvas and the painters share.

#include <weft/core/color.hpp>
#include <weft/core/mat.hpp>
#include <weft/scene/camera3.hpp>

#include <array>

namespace weft::detail::draw3d {

[[nodiscard]] constexpr bool is_finite(Vec3 v) {
    return math::is_finite(v.x) && math::is_finite(v.y) && math::is_finite(v.z);
}

[[nodiscard]] constexpr bool is_finite(DVec3 v) {
    return math::is_finite(v.x) && math::is_finite(v.y) && math::is_finite(v.z);
}

[[nodiscard]] constexpr Vec4 with_w(Vec3 v, float w) {
    return {v.x, v.y, v.z, w};
}

[[nodiscard]] constexpr Vec3 absolute(Vec3 v) {
    return {math::abs(v.x), math::abs(v.y), math::abs(v.z)};
}

/// `value` within its range, or `otherwise` if it is not a number.
[[nodiscard]] constexpr float limited(float value, float low, float high, float otherwise = 0) {
    return math::is_nan(value) ? otherwise : math::clamp(value, low, high);
}

/// The light that an sRGB colour stands for.
[[nodiscard]] Vec3 linear(Color color);
/// The reverse. The alpha, from 0 to 1, is stored as it is.
[[nodiscard]] Color srgb_of(Vec3 light, float alpha);

[[nodiscard]] constexpr float luminance(Vec3 light) {
    return dot(light, {0.2126F, 0.7152F, 0.0722F});
}

/// A channel of a `Color`, from 0 to 1.
[[nodiscard]] constexpr float share_of(std::uint8_t channel) {
    return static_cast<float>(channel) / 255;
}

/// From the middle of a camera's picture to its edges: in the world if it is orthographic, and otherwise at a
/// distance of 1. `aspect` is width over height.
[[nodiscard]] Vec2 half_extent(const Camera3& camera, float aspect);

/// An upright box.
struct Box {
    Vec3 center;
    Vec3 half;
};

/// The space that a matrix maps to the screen.
class Frustum {
public:
    Frustum() = default;
    /// With `open_behind` it has no near plane, as suits what may cast a shadow into it.
    explicit Frustum(const Mat4& to_clip, bool open_behind = false);

    /// It may say yes to a box that is just beyond a corner.
    [[nodiscard]] bool touches(const Box& box) const {
        for (const Vec4 plane : planes_) {
            const float reach = dot(box.half, absolute({plane.x, plane.y, plane.z}));
            if (dot(plane, with_w(box.center, 1)) + reach < 0) return false;
        }
        return true;
    }

private:
    std::array<Vec4, 6> planes_{};
};

} // namespace weft::detail::draw3d
