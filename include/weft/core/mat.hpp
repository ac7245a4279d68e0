#pragma once

#include <weft/core/quat.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

// Matrices default to the identity and act on column vectors, so `a * b` applies `b` first.
namespace weft {

/// A 2D affine matrix: where the two axes and the origin end up.
struct Affine2 {
    static constexpr const char* type_name = "weft::Affine2";

    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin;

    [[nodiscard]] static constexpr Affine2 translation(Vec2 offset) { return {{1, 0}, {0, 1}, offset}; }
    [[nodiscard]] static constexpr Affine2 scaling(Vec2 scale) { return {{scale.x, 0}, {0, scale.y}, {}}; }
    /// Clockwise on screen.
    [[nodiscard]] static Affine2 rotation(float angle) { return from_parts({}, angle); }

    /// Scales, then rotates, then moves.
    [[nodiscard]] static Affine2 from_parts(Vec2 position, float angle, Vec2 scale = {1, 1}) {
        const Vec2 along = angle == 0 ? Vec2{1, 0} : direction(angle);
        return {along * scale.x, perpendicular(along) * scale.y, position};
    }

    /// Ignores the translation, as suits a direction or a velocity.
    [[nodiscard]] constexpr Vec2 transform_vector(Vec2 v) const { return x * v.x + y * v.y; }
    [[nodiscard]] constexpr Vec2 transform_point(Vec2 point) const { return transform_vector(point) + origin; }
    /// The smallest upright rectangle around the transformed one.
    [[nodiscard]] Rect transform_bounds(const Rect& rect) const;

    friend constexpr bool operator==(const Affine2&, const Affine2&) = default;
    friend constexpr Affine2 operator*(const Affine2& a, const Affine2& b) {
        return {a.transform_vector(b.x), a.transform_vector(b.y), a.transform_point(b.origin)};
    }
};

/// A 4 by 4 matrix, stored as four columns, which is the layout that OpenGL reads.
/// Projections look down -z and map depth to OpenGL's range of -1 to 1.
struct Mat4 {
    static constexpr const char* type_name = "weft::Mat4";

    Vec4 x{1, 0, 0, 0};
    Vec4 y{0, 1, 0, 0};
    Vec4 z{0, 0, 1, 0};
    Vec4 w{0, 0, 0, 1};

    [[nodiscard]] static Mat4 translation(Vec3 offset) { return from_parts(offset, {}); }
    [[nodiscard]] static Mat4 rotation(Quat turn) { return from_parts({}, turn); }
    [[nodiscard]] static Mat4 scaling(Vec3 scale) { return from_parts({}, {}, scale); }
    /// Scales, then rotates, then moves.
    [[nodiscard]] static Mat4 from_parts(Vec3 position, Quat turn, Vec3 scale = {1, 1, 1});
    /// Acts on x and y, and leaves z alone.
    [[nodiscard]] static Mat4 from_affine(const Affine2& affine);

    /// The view matrix of a camera at `eye`.
    [[nodiscard]] static Mat4 look_at(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0});
    /// `aspect` is width over height. `far_plane` may be `math::infinity`.
    [[nodiscard]] static Mat4 perspective(float vertical_fov, float aspect, float near_plane, float far_plane);
    /// For pixels with y down, `orthographic(0, width, height, 0)`.
    [[nodiscard]] static Mat4 orthographic(float left, float right, float bottom, float top, float near_plane = -1,
                                           float far_plane = 1);

    /// Ignores the translation, as suits a direction or a velocity.
    [[nodiscard]] constexpr Vec3 transform_vector(Vec3 v) const {
        const Vec4 result = x * v.x + y * v.y + z * v.z;
        return {result.x, result.y, result.z};
    }

    /// Divides by w, so it works for projections too.
    [[nodiscard]] constexpr Vec3 transform_point(Vec3 point) const {
        const Vec4 result = x * point.x + y * point.y + z * point.z + w;
        return Vec3{result.x, result.y, result.z} / result.w;
    }

    friend constexpr bool operator==(const Mat4&, const Mat4&) = default;
    friend constexpr Vec4 operator*(const Mat4& m, Vec4 v) { return m.x * v.x + m.y * v.y + m.z * v.z + m.w * v.w; }
    friend constexpr Mat4 operator*(const Mat4& a, const Mat4& b) { return {a * b.x, a * b.y, a * b.z, a * b.w}; }
};

/// Negative if the matrix mirrors, and zero if it flattens space and so has no inverse.
[[nodiscard]] float determinant(const Affine2& m);
[[nodiscard]] float determinant(const Mat4& m);

/// A matrix with no inverse, such as a scale of zero, gives the zero matrix and not NaNs.
[[nodiscard]] Affine2 inverse(const Affine2& m);
[[nodiscard]] Mat4 inverse(const Mat4& m);

[[nodiscard]] Mat4 transpose(const Mat4& m);

} // namespace weft
