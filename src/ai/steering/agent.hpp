#pragma once

#include <weft/core/vec.hpp>

namespace weft::detail::steering {

/// A setting as it is used, whatever the inspector or a damaged save has made of it: from 0 to a billion.
[[nodiscard]] inline float usable(float setting) {
    return setting > 0 ? math::min(setting, 1e9F) : 0;
}

[[nodiscard]] inline bool is_finite(Vec2 v) {
    return math::is_finite(v.x) && math::is_finite(v.y);
}

[[nodiscard]] inline Vec2 finite_or_zero(Vec2 v) {
    return is_finite(v) ? v : Vec2{};
}

/// What a behaviour knows of the entity that it steers. Every number is finite.
struct Agent {
    Vec2 position;
    Vec2 velocity;
    float max_speed = 0;
    float acceleration = 0;
    float dt = 0;

    [[nodiscard]] float speed_at(float weight) const { return max_speed * usable(weight); }
    /// Plans leave a tenth of the acceleration for turning.
    [[nodiscard]] float braking() const { return acceleration * 0.9F; }
    /// Nearer to a target than this, floats are so coarse that a move would only hop over it and back.
    [[nodiscard]] float grain() const {
        return 1e-4F + math::max(math::abs(position.x), math::abs(position.y)) * 2e-7F;
    }

    /// The highest speed for this tick from which braking in whole ticks ends exactly `distance` away.
    [[nodiscard]] float speed_to_stop_in(float distance) const {
        const auto loss = static_cast<double>(braking() * dt);
        if (!(distance > grain() && loss > 0)) return 0;
        const double all_at_once = static_cast<double>(usable(distance)) / static_cast<double>(dt);
        const double more_ticks = math::floor((math::sqrt(1 + 8 * all_at_once / loss) - 1) / 2);
        return static_cast<float>(all_at_once / (more_ticks + 1) + more_ticks * loss / 2);
    }
};

} // namespace weft::detail::steering
