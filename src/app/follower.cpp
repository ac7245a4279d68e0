#include "follower.hpp"

#include <cmath>

namespace weft::detail {
namespace {

float keep_between(float center, float side, float low, float high) {
    return high - low <= side ? (low + high) / 2 : math::clamp(center, low + side / 2, high - side / 2);
}

/// The exact solution of `center' = (goal - center) / lag` for a goal that moves steadily through the frame. Easing
/// towards where it ends up would trail by half a frame less, which jitters when frames are uneven.
Vec2 trail(Vec2 center, Vec2 goal_before, Vec2 goal, float lag, float dt) {
    if (lag == 0) return goal;
    const float lags = dt / lag;
    if (lags == 0) return center;
    const float closed = -std::expm1(-lags);
    return goal + (center - goal_before) * (1 - closed) - (goal - goal_before) * (closed / lags);
}

} // namespace

Vec2 keep_within(Vec2 center, Vec2 view_size, Rect bounds) {
    if (bounds.empty()) return center;
    return {keep_between(center.x, view_size.x, bounds.left(), bounds.right()),
            keep_between(center.y, view_size.y, bounds.top(), bounds.bottom())};
}

std::optional<Vec2> Follower::advance(const CameraFollow& follow, const Frame& frame) {
    const auto bounded = [&](Vec2 center) { return keep_within(center, frame.view_size, frame.bounds); };
    // A NaN would never leave the state.
    const Vec2 point = frame.target ? frame.target->position + follow.offset : Vec2{};
    if (frame.target && math::is_finite(point.x) && math::is_finite(point.y)) {
        const bool same = follow.target == target_;
        if (!center_ || frame.jumped || (same && frame.target->teleports != teleports_)) {
            anchor_ = point;
            center_ = goal_ = bounded(point);
        } else if (same) {
            anchor_ = Rect::centered(point, follow.dead_zone).clamp(anchor_);
        } else {
            anchor_ = point;
            goal_ = bounded(point);
        }
        target_ = follow.target;
        teleports_ = frame.target->teleports;
    }
    if (!center_) return std::nullopt;
    const Vec2 goal_before = goal_;
    goal_ = bounded(anchor_);
    center_ = bounded(trail(*center_, goal_before, goal_, follow.lag, frame.dt));
    return center_;
}

} // namespace weft::detail
