#pragma once

// The core of any convex form as a list of corners, and how far apart two of them are. It is all in doubles, measured
// from a nearby origin, so a pebble on the end of a huge floor is placed as finely as one in the middle.

#include "doubles.hpp"
#include "form.hpp"

#include <array>

namespace weft::detail::physics {

/// A point, a segment with a face on either side, or a polygon. Face `i` leads from corner `i` to the next.
struct Hull {
    Hull(const Form& form, Vec2 origin) {
        place(form, widen(form.pose.position) - widen(origin), widen(form.pose.turn));
    }

    /// Makes it the core of `form` at another pose.
    void place(const Form& form, Vec2d position, Vec2d turn);
    void move(Vec2d offset) {
        for (std::size_t i = 0; i < count; ++i) corners[i] = corners[i] + offset;
    }

    [[nodiscard]] std::size_t faces() const { return count > 1 ? count : 0; }
    [[nodiscard]] std::size_t after(std::size_t i) const { return i + 1 < count ? i + 1 : 0; }
    /// The face that looks most directly against `normal`. A point gives 0.
    [[nodiscard]] std::size_t face_against(Vec2d normal) const;

    [[nodiscard]] Extent along(Vec2d axis) const {
        Extent extent{dot(corners[0], axis), dot(corners[0], axis)};
        for (std::size_t i = 1; i < count; ++i) {
            const double place = dot(corners[i], axis);
            extent = {math::min(extent.low, place), math::max(extent.high, place)};
        }
        return extent;
    }

    std::size_t count = 0;
    std::array<Vec2d, Polygon::max_points> corners;
    std::array<Vec2d, Polygon::max_points> normals;
};

/// The face of one hull that another lies farthest beyond, or least far behind.
struct BestFace {
    std::size_t index = 0;
    double gap = -widen(math::infinity);
};

[[nodiscard]] BestFace best_face(const Hull& hull, const Hull& other);

/// The shortest way between two hulls, or out of each other.
struct Separation {
    double gap = 0; ///< Below zero if they overlap.
    Vec2d normal{}; ///< From the first to the second.
    Vec2d point{};  ///< On the first. That on the second is `point + normal * gap`.
    bool between_corners = false;
};

[[nodiscard]] Separation separation(const Hull& first, const Hull& second, const BestFace& of_first,
                                    const BestFace& of_second);

[[nodiscard]] inline Separation separation(const Hull& first, const Hull& second) {
    return separation(first, second, best_face(first, second), best_face(second, first));
}

/// The way in which two round forms part when their centres coincide.
inline constexpr Vec2 fallback_normal{0, -1};

} // namespace weft::detail::physics
