#include <weft/core/color.hpp>

namespace weft {

Color Color::from_hsv(float hue, float saturation, float value) {
    const auto channel = [&](float peak) {
        const float sixths_from_opposite = math::abs(math::mod(hue - peak, 1) * 6 - 3);
        return value * math::lerp(1, math::clamp(sixths_from_opposite - 1, 0, 1), saturation);
    };
    return from_floats(channel(0), channel(1.0F / 3), channel(2.0F / 3));
}

} // namespace weft
