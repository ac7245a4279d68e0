#pragma once

// For sums in which floats would lose too much.

#include <weft/core/vec.hpp>

namespace weft::detail::physics {

/// Has no default value, so that arrays of them cost nothing until they are filled.
struct Vec2d {
    double x;
    double y;

    friend constexpr Vec2d operator-(Vec2d v) { return {-v.x, -v.y}; }
    friend constexpr Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2d operator*(Vec2d v, double s) { return {v.x * s, v.y * s}; }
    friend constexpr Vec2d operator/(Vec2d v, double s) { return {v.x / s, v.y / s}; }

    // clang-format off
    friend constexpr double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }
    friend constexpr Vec2d perpendicular(Vec2d v) { return {-v.y, v.x}; }
    friend constexpr Vec2d turned(Vec2d v, Vec2d turn) { return turn * v.x + perpendicular(turn) * v.y; }
    friend double length(Vec2d v) { return math::sqrt(dot(v, v)); }
    // clang-format on
};

// clang-format off
[[nodiscard]] constexpr double widen(float x) { return static_cast<double>(x); }
[[nodiscard]] constexpr Vec2d widen(Vec2 v) { return {widen(v.x), widen(v.y)}; }
[[nodiscard]] constexpr float narrow(double x) { return static_cast<float>(x); }
[[nodiscard]] constexpr Vec2 narrow(Vec2d v) { return {narrow(v.x), narrow(v.y)}; }
// clang-format on

/// What something covers of an axis.
struct Extent {
    double low = 0;
    double high = 0;

    [[nodiscard]] constexpr double width() const { return high - low; }
    /// How far one must move to clear the other. Below zero if they are apart.
    [[nodiscard]] constexpr double overlap(const Extent& other) const {
        return math::min(high - other.low, other.high - low);
    }
};

} // namespace weft::detail::physics
