#pragma once

#include <cstdint>

namespace weft {

/// The shape of a change. `In` starts gently, `Out` ends gently, and `InOut` does both. `Back` and `Elastic` overshoot.
// clang-format off
enum class Ease : std::uint8_t {
    Linear,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InSine, OutSine, InOutSine,
    InExpo, OutExpo, InOutExpo,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
};
// clang-format on

namespace math {

/// Exactly 0 for a `t` of 0 or less, or NaN, and exactly 1 from 1 on. The same bits on every platform.
[[nodiscard]] float ease(Ease curve, float t);

} // namespace math
} // namespace weft
