#pragma once

// Convex forms in motion.

#include "form.hpp"

#include <optional>

namespace weft::detail::physics {

/// A motion that closes in by less than this part of its length is sliding along, but for rounding.
inline constexpr double sliding_slope = 1e-4;

struct Hit {
    float fraction = 0; ///< Of the motion.
    Vec2 point;         ///< On the target.
    Vec2 normal;        ///< Out of the target.
};

/// When `mover`, going straight by `motion`, first comes within `skin` of `target`. One that starts within it hits at
/// fraction 0 if it is closing in, and never if it is leaving or sliding along. A ray is a circle with no radius.
[[nodiscard]] std::optional<Hit> sweep(const Form& target, const Form& mover, Vec2 motion, float skin);

/// A steady shift and turn about a centre.
struct Path {
    Vec2 center;
    Vec2 motion;
    float angle = 0;

    [[nodiscard]] Form at(const Form& start, float fraction) const;
};

/// `sweep` for a mover that turns too, so that it never passes through `target`. It stops between touching and `slop`
/// apart. One that starts nearer is the solver's to hold, so it is stopped only before its centre would reach `target`.
[[nodiscard]] std::optional<Hit> time_of_impact(const Form& target, const Form& mover, const Path& path, float slop);

} // namespace weft::detail::physics
