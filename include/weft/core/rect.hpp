#pragma once

#include <weft/core/vec.hpp>

namespace weft {

/// An upright rectangle. It holds its left and top edges but not its right and bottom ones,
/// so rectangles that tile a plane share no point.
struct Rect {
    static constexpr const char* type_name = "weft::Rect";

    /// The top left corner.
    Vec2 position;
    Vec2 size;

    [[nodiscard]] static constexpr Rect centered(Vec2 center, Vec2 size) { return {center - size / 2, size}; }

    /// From any two opposite corners.
    [[nodiscard]] static constexpr Rect from_corners(Vec2 a, Vec2 b) {
        return {{(math::min)(a.x, b.x), (math::min)(a.y, b.y)}, {math::abs(b.x - a.x), math::abs(b.y - a.y)}};
    }

    [[nodiscard]] constexpr float left() const { return position.x; }
    [[nodiscard]] constexpr float top() const { return position.y; }
    [[nodiscard]] constexpr float right() const { return position.x + size.x; }
    [[nodiscard]] constexpr float bottom() const { return position.y + size.y; }
    [[nodiscard]] constexpr Vec2 center() const { return position + size / 2; }
    [[nodiscard]] constexpr Vec2 bottom_right() const { return position + size; }

    /// Whether it has no area.
    [[nodiscard]] constexpr bool empty() const { return !(size.x > 0 && size.y > 0); }

    [[nodiscard]] constexpr bool contains(Vec2 point) const {
        return point.x >= left() && point.x < right() && point.y >= top() && point.y < bottom();
    }

    /// Whether all of `inner` lies within. Edges may coincide.
    [[nodiscard]] constexpr bool encloses(const Rect& inner) const {
        return inner.left() >= left() && inner.right() <= right() && inner.top() >= top() && inner.bottom() <= bottom();
    }

    /// Whether the two share some area. Touching is not enough.
    [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
        return left() < other.right() && other.left() < right() && top() < other.bottom() && other.top() < bottom() &&
               !empty() && !other.empty();
    }

    /// The nearest point that is inside or on an edge.
    [[nodiscard]] constexpr Vec2 clamp(Vec2 point) const {
        return {math::clamp(point.x, left(), right()), math::clamp(point.y, top(), bottom())};
    }

    [[nodiscard]] constexpr Rect moved(Vec2 offset) const { return {position + offset, size}; }

    /// Larger by `margin` on every side. A negative margin shrinks it, at most to its centre.
    [[nodiscard]] constexpr Rect grown(float margin) const {
        const Vec2 growth{(math::max)(margin, -size.x / 2), (math::max)(margin, -size.y / 2)};
        return {position - growth, size + growth * 2};
    }

    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The area that both cover, which is `empty()` if there is none.
[[nodiscard]] constexpr Rect intersection(const Rect& a, const Rect& b) {
    const Vec2 start{(math::max)(a.left(), b.left()), (math::max)(a.top(), b.top())};
    const Vec2 end{(math::min)(a.right(), b.right()), (math::min)(a.bottom(), b.bottom())};
    return {start, {(math::max)(end.x - start.x, 0.0F), (math::max)(end.y - start.y, 0.0F)}};
}

/// The smallest rectangle that covers both. An empty one counts for nothing.
[[nodiscard]] constexpr Rect enclosing(const Rect& a, const Rect& b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return Rect::from_corners({(math::min)(a.left(), b.left()), (math::min)(a.top(), b.top())},
                              {(math::max)(a.right(), b.right()), (math::max)(a.bottom(), b.bottom())});
}

} // namespace weft
