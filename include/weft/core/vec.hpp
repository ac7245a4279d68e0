#pragma once

#include <weft/core/math.hpp>

// Vectors are plain data. `*` and `/` between two of them work component by component.
namespace weft {

/// A point or direction in 2D: pixels, with y down.
struct Vec2 {
    static constexpr const char* type_name = "weft::Vec2";

    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
    friend constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
    friend constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
    friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
    friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
    friend constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
    friend constexpr Vec2& operator/=(Vec2& v, float s) { return v = v / s; }
};

/// A direction or nearby offset in 3D: right-handed, with y up.
struct Vec3 {
    static constexpr const char* type_name = "weft::Vec3";

    float x = 0;
    float y = 0;
    float z = 0;

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr Vec3 operator/(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
    friend constexpr Vec3 operator*(float s, Vec3 v) { return v * s; }
    friend constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
    friend constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
    friend constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
    friend constexpr Vec3& operator*=(Vec3& v, float s) { return v = v * s; }
    friend constexpr Vec3& operator/=(Vec3& v, float s) { return v = v / s; }
};

/// Homogeneous coordinates, a column of a `Mat4`, or any four floats.
struct Vec4 {
    static constexpr const char* type_name = "weft::Vec4";

    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;

    friend constexpr bool operator==(Vec4, Vec4) = default;
    friend constexpr Vec4 operator-(Vec4 v) { return {-v.x, -v.y, -v.z, -v.w}; }
    friend constexpr Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
    friend constexpr Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
    friend constexpr Vec4 operator*(Vec4 a, Vec4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
    friend constexpr Vec4 operator/(Vec4 a, Vec4 b) { return {a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w}; }
    friend constexpr Vec4 operator*(Vec4 v, float s) { return {v.x * s, v.y * s, v.z * s, v.w * s}; }
    friend constexpr Vec4 operator*(float s, Vec4 v) { return v * s; }
    friend constexpr Vec4 operator/(Vec4 v, float s) { return {v.x / s, v.y / s, v.z / s, v.w / s}; }
    friend constexpr Vec4& operator+=(Vec4& a, Vec4 b) { return a = a + b; }
    friend constexpr Vec4& operator-=(Vec4& a, Vec4 b) { return a = a - b; }
    friend constexpr Vec4& operator*=(Vec4& v, float s) { return v = v * s; }
    friend constexpr Vec4& operator/=(Vec4& v, float s) { return v = v / s; }
};

/// A position in a 3D world, which is too large for floats.
struct DVec3 {
    static constexpr const char* type_name = "weft::DVec3";

    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(DVec3, DVec3) = default;
    friend constexpr DVec3 operator-(DVec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr DVec3 operator+(DVec3 a, DVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr DVec3 operator-(DVec3 a, DVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr DVec3 operator*(DVec3 a, DVec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr DVec3 operator/(DVec3 a, DVec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
    friend constexpr DVec3 operator*(DVec3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
    friend constexpr DVec3 operator*(double s, DVec3 v) { return v * s; }
    friend constexpr DVec3 operator/(DVec3 v, double s) { return {v.x / s, v.y / s, v.z / s}; }
    friend constexpr DVec3& operator+=(DVec3& a, DVec3 b) { return a = a + b; }
    friend constexpr DVec3& operator-=(DVec3& a, DVec3 b) { return a = a - b; }
    friend constexpr DVec3& operator*=(DVec3& v, double s) { return v = v * s; }
    friend constexpr DVec3& operator/=(DVec3& v, double s) { return v = v / s; }
};

/// A cell, or a size in whole pixels.
struct IVec2 {
    static constexpr const char* type_name = "weft::IVec2";

    int x = 0;
    int y = 0;

    friend constexpr bool operator==(IVec2, IVec2) = default;
    friend constexpr IVec2 operator-(IVec2 v) { return {-v.x, -v.y}; }
    friend constexpr IVec2 operator+(IVec2 a, IVec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr IVec2 operator-(IVec2 a, IVec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr IVec2 operator*(IVec2 a, IVec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr IVec2 operator*(IVec2 v, int s) { return {v.x * s, v.y * s}; }
    friend constexpr IVec2 operator*(int s, IVec2 v) { return v * s; }
    friend constexpr IVec2 operator/(IVec2 v, int s) { return {v.x / s, v.y / s}; }
    friend constexpr IVec2& operator+=(IVec2& a, IVec2 b) { return a = a + b; }
    friend constexpr IVec2& operator-=(IVec2& a, IVec2 b) { return a = a - b; }
    friend constexpr IVec2& operator*=(IVec2& v, int s) { return v = v * s; }
    friend constexpr IVec2& operator/=(IVec2& v, int s) { return v = v / s; }
};

/// A cell in 3D.
struct IVec3 {
    static constexpr const char* type_name = "weft::IVec3";

    int x = 0;
    int y = 0;
    int z = 0;

    friend constexpr bool operator==(IVec3, IVec3) = default;
    friend constexpr IVec3 operator-(IVec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr IVec3 operator+(IVec3 a, IVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr IVec3 operator-(IVec3 a, IVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr IVec3 operator*(IVec3 a, IVec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr IVec3 operator*(IVec3 v, int s) { return {v.x * s, v.y * s, v.z * s}; }
    friend constexpr IVec3 operator*(int s, IVec3 v) { return v * s; }
    friend constexpr IVec3 operator/(IVec3 v, int s) { return {v.x / s, v.y / s, v.z / s}; }
    friend constexpr IVec3& operator+=(IVec3& a, IVec3 b) { return a = a + b; }
    friend constexpr IVec3& operator-=(IVec3& a, IVec3 b) { return a = a - b; }
    friend constexpr IVec3& operator*=(IVec3& v, int s) { return v = v * s; }
    friend constexpr IVec3& operator/=(IVec3& v, int s) { return v = v / s; }
};

// clang-format off
[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
[[nodiscard]] constexpr float dot(Vec4 a, Vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
[[nodiscard]] constexpr double dot(DVec3 a, DVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Positive when `b` points clockwise of `a` on screen.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[nodiscard]] constexpr DVec3 cross(DVec3 a, DVec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] constexpr float length_squared(Vec2 v) { return dot(v, v); }
[[nodiscard]] constexpr float length_squared(Vec3 v) { return dot(v, v); }
[[nodiscard]] constexpr float length_squared(Vec4 v) { return dot(v, v); }
[[nodiscard]] constexpr double length_squared(DVec3 v) { return dot(v, v); }
[[nodiscard]] inline float length(Vec2 v) { return math::sqrt(dot(v, v)); }
[[nodiscard]] inline float length(Vec3 v) { return math::sqrt(dot(v, v)); }
[[nodiscard]] inline float length(Vec4 v) { return math::sqrt(dot(v, v)); }
[[nodiscard]] inline double length(DVec3 v) { return math::sqrt(dot(v, v)); }

[[nodiscard]] constexpr float distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
[[nodiscard]] constexpr float distance_squared(Vec3 a, Vec3 b) { return length_squared(b - a); }
[[nodiscard]] constexpr double distance_squared(DVec3 a, DVec3 b) { return length_squared(b - a); }
[[nodiscard]] inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
[[nodiscard]] inline float distance(Vec3 a, Vec3 b) { return length(b - a); }
[[nodiscard]] inline double distance(DVec3 a, DVec3 b) { return length(b - a); }

/// Exactly `from` at 0 and `to` at 1.
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, float t) { return t == 1 ? to : from + (to - from) * t; }
[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, float t) { return t == 1 ? to : from + (to - from) * t; }
[[nodiscard]] constexpr Vec4 lerp(Vec4 from, Vec4 to, float t) { return t == 1 ? to : from + (to - from) * t; }
[[nodiscard]] constexpr DVec3 lerp(DVec3 from, DVec3 to, double t) { return t == 1 ? to : from + (to - from) * t; }

/// A quarter turn clockwise on screen.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
/// Reflects `v` off a surface whose `normal` has length 1.
[[nodiscard]] constexpr Vec2 bounce(Vec2 v, Vec2 normal) { return v - normal * (2 * dot(v, normal)); }
[[nodiscard]] constexpr Vec3 bounce(Vec3 v, Vec3 normal) { return v - normal * (2 * dot(v, normal)); }
/// The angle from the x axis, clockwise on screen, from -pi to pi.
[[nodiscard]] inline float angle_of(Vec2 v) { return math::atan2(v.y, v.x); }
// clang-format on

/// The vector of length 1 whose `angle_of` is `angle`.
[[nodiscard]] inline Vec2 direction(float angle) {
    const math::SinCos turn = math::sin_cos(angle);
    return {turn.cos, turn.sin};
}

/// Turns `v` clockwise on screen.
[[nodiscard]] inline Vec2 rotate(Vec2 v, float angle) {
    const Vec2 turn = direction(angle);
    return v * turn.x + perpendicular(v) * turn.y;
}

/// The same direction with length 1, however short or long `v` is. Zero, infinity and NaN give the zero vector.
[[nodiscard]] Vec2 normalize(Vec2 v);
[[nodiscard]] Vec3 normalize(Vec3 v);
[[nodiscard]] Vec4 normalize(Vec4 v);
[[nodiscard]] DVec3 normalize(DVec3 v);

/// Shortens `v` to `limit` if it is longer.
[[nodiscard]] inline Vec2 clamp_length(Vec2 v, float limit) {
    return length_squared(v) > limit * limit ? normalize(v) * limit : v;
}

[[nodiscard]] inline Vec3 clamp_length(Vec3 v, float limit) {
    return length_squared(v) > limit * limit ? normalize(v) * limit : v;
}

/// Goes at most `step` towards `to`, and never past it.
[[nodiscard]] inline Vec2 move_towards(Vec2 from, Vec2 to, float step) {
    return distance(from, to) <= step ? to : from + normalize(to - from) * step;
}

[[nodiscard]] constexpr Vec2 to_vec2(IVec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

[[nodiscard]] constexpr Vec3 to_vec3(IVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Loses precision far from the origin: subtract a nearby position first.
[[nodiscard]] constexpr Vec3 to_vec3(DVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

[[nodiscard]] constexpr DVec3 to_dvec3(Vec3 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

[[nodiscard]] constexpr DVec3 to_dvec3(IVec3 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

/// The unit cell that holds `v`. Saturates, as `math::floor_to_int` does.
[[nodiscard]] constexpr IVec2 floor_to_int(Vec2 v) {
    return {math::floor_to_int(v.x), math::floor_to_int(v.y)};
}

[[nodiscard]] constexpr IVec3 floor_to_int(Vec3 v) {
    return {math::floor_to_int(v.x), math::floor_to_int(v.y), math::floor_to_int(v.z)};
}

[[nodiscard]] constexpr IVec3 floor_to_int(DVec3 v) {
    return {math::floor_to_int(v.x), math::floor_to_int(v.y), math::floor_to_int(v.z)};
}

} // namespace weft
