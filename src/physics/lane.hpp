#pragma once

#include "doubles.hpp"
#include "pose.hpp"

namespace weft::detail::physics {

/// An upright rectangle in a terrain's frame, and the straight way that it goes. A search visits what lies in it.
struct Lane {
    Vec2d low{};
    Vec2d high{};
    Vec2d motion{};
    double limit = 1; ///< The part of the motion that matters. A visitor that finds a hit shortens it.

    /// The parts of the motion between which it touches the rectangle with these corners. If none, its width is below
    /// 0.
    [[nodiscard]] Extent span(Vec2d corner, Vec2d opposite) const {
        Extent span{0, limit};
        const auto narrow_to = [&](double least, double most, double speed) {
            if (speed == 0) {
                if (least > 0 || most < 0) span.high = -1;
                return;
            }
            span.low = math::max(span.low, (speed > 0 ? least : most) / speed);
            span.high = math::min(span.high, (speed > 0 ? most : least) / speed);
        };
        narrow_to(math::min(corner.x, opposite.x) - high.x, math::max(corner.x, opposite.x) - low.x, motion.x);
        narrow_to(math::min(corner.y, opposite.y) - high.y, math::max(corner.y, opposite.y) - low.y, motion.y);
        return span;
    }
    [[nodiscard]] Extent span(const Bounds& bounds) const { return span(widen(bounds.low), widen(bounds.high)); }
    [[nodiscard]] bool meets(Vec2d corner, Vec2d opposite) const { return span(corner, opposite).width() >= 0; }
};

} // namespace weft::detail::physics
