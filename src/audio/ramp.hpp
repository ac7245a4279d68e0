#pragma once

#include <weft/core/math.hpp>

namespace weft::detail {

/// No gain moves faster than this when a sound stops, pauses or starts in its middle.
inline constexpr float declick_seconds = 0.01F;

/// A number on its way to another, in a straight line.
class Ramp {
public:
    explicit Ramp(float value = 1) : value_(value), target_(value) {}

    /// Asking again for the same target does not slow it down, so a caller may ask every frame.
    void go_to(float target, float seconds) {
        if (target == target_ && seconds >= seconds_left_) return;
        target_ = target;
        seconds_left_ = math::max(seconds, 0.0F);
        if (seconds_left_ == 0) value_ = target;
    }

    void advance(float dt) {
        value_ = dt >= seconds_left_ ? target_ : value_ + (target_ - value_) * (dt / seconds_left_);
        seconds_left_ = math::max(seconds_left_ - dt, 0.0F);
    }

    [[nodiscard]] float value() const { return value_; }
    [[nodiscard]] float target() const { return target_; }
    [[nodiscard]] bool rests_at(float level) const { return value_ == level && target_ == level; }

private:
    float value_;
    float target_;
    float seconds_left_ = 0;
};

} // namespace weft::detail
