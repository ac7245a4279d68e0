#include <weft/core/ease.hpp>

#include <weft/core/math.hpp>

#include <array>

namespace weft::math {
namespace {

/// Doubles ten times on its way from 0 to 1.
float exponential(float t) {
    return (math::pow(2, 10 * t) - 1) / 1023;
}

float back(float t) {
    constexpr float pull = 1.70158F; // Dips to -0.1.
    return t * t * (t + pull * (t - 1));
}

/// A dropped ball, backwards in time. Each hop lasts half as long as the last, and so is a quarter as high.
float bounce(float t) {
    const float time = (1 - t) * 2.75F;
    float top = 0;
    float half_hop = 1;
    for (int hop = 0; hop < 3 && time > top + half_hop; ++hop) {
        top += half_hop * 1.5F;
        half_hop /= 2;
    }
    return half_hop * half_hop - (time - top) * (time - top);
}

/// The `In` curve of each family, in the order of `Ease`.
constexpr std::array<float (*)(float), 7> families{
    [](float t) { return t * t; },
    [](float t) { return t * t * t; },
    [](float t) { return 1 - math::cos(t * pi / 2); },
    exponential,
    back,
    [](float t) { return exponential(t) * math::cos((1 - t) * tau / 0.3F); },
    bounce,
};
static_assert(families.size() * 3 == static_cast<std::size_t>(Ease::InOutBounce));

} // namespace

float ease(Ease curve, float t) {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    if (curve == Ease::Linear || curve > Ease::InOutBounce) return t;
    const std::size_t index = static_cast<std::size_t>(curve) - 1;
    const auto in = families[index / 3];
    if (index % 3 == 0) return in(t);
    if (index % 3 == 1) return 1 - in(1 - t);
    return t < 0.5F ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

} // namespace weft::math
