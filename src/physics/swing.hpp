#pragma once

#include "form.hpp"
#include "motions.hpp"

namespace weft::detail::physics {

/// How one part moves in a step, as what is swept against it needs to know. A sweep is straight, so it follows a turn
/// along its chord.
class Swing {
public:
    Swing(const Form& form, Vec2 center, const Twist& shift) : center_(center), motion_(shift.linear) {
        // Beyond this a chord is nothing like its arc.
        constexpr float widest = 1.5F;
        if (shift.angular == 0 || math::abs(shift.angular) > widest) return;
        const Vec2 turn = direction(shift.angular);
        if (form.kind == FormKind::Circle) {
            const Vec2 arm = form.pose.position - center;
            motion_ += turned(arm, turn) - arm;
            return;
        }
        angle_ = shift.angular;
        turn_ = turn;
    }

    [[nodiscard]] float angle() const { return angle_; }
    [[nodiscard]] Vec2 turn() const { return turn_; }

    /// How far a point that is fixed to the part goes.
    [[nodiscard]] Vec2 motion_from(Vec2 start) const {
        return motion_ + (turned(start - center_, turn_) - (start - center_));
    }

    /// The motion of another point, as seen from the part.
    [[nodiscard]] Vec2 seen(Vec2 start, Vec2 motion) const {
        const Vec2 arm = start - center_ + (motion - motion_);
        return (motion - motion_) + (turned_back(arm, turn_) - arm);
    }

    /// No point of `bounds` goes farther by the turn.
    [[nodiscard]] float reach(const Bounds& bounds) const {
        if (angle_ == 0) return 0;
        return math::abs(angle_) * length(Vec2{math::max(center_.x - bounds.low.x, bounds.high.x - center_.x),
                                               math::max(center_.y - bounds.low.y, bounds.high.y - center_.y)});
    }

    [[nodiscard]] Bounds covered(const Bounds& start) const { return start.grown(reach(start)).swept(motion_); }

private:
    Vec2 center_;
    Vec2 motion_;
    float angle_ = 0;
    Vec2 turn_{1, 0};
};

} // namespace weft::detail::physics
