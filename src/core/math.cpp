// Everything is worked out in doubles with +, -, *, / and sqrt, which IEEE 754 fixes to the bit, and is rounded
// to a float once. The spare 29 bits let plain Taylor series do, on a range that has been made small.
#include <weft/core/math.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace weft::math {
namespace {

constexpr double precise_pi = 0x1.921fb54442d18p+1;
constexpr double half_pi = precise_pi / 2;
constexpr double ln2 = 0x1.62e42fefa39efp-1;
constexpr double sqrt2 = 0x1.6a09e667f3bcdp+0;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// The coefficients run from the constant term up.
template <class... Higher>
double polynomial(double x, double lowest, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return lowest;
    } else {
        return lowest + x * polynomial(x, higher...);
    }
}

double widen(float x) {
    return static_cast<double>(x);
}

float narrow(double x) {
    return static_cast<float>(x);
}

bool has_minus_sign(double x) {
    return std::bit_cast<std::int64_t>(x) < 0;
}

/// For magnitudes below 2^51: the sum has no room for a fraction.
double nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/// An angle as a number of quarter turns (0 to 3), plus at most an eighth of a turn either way.
struct ReducedAngle {
    unsigned quarters = 0;
    double rest = 0;
};

/// Payne and Hanek, "Radian reduction for trigonometric functions" (1983): the leading bits of 2/pi add only
/// whole turns to the product, so a window of 96 bits that slides with the exponent is enough.
ReducedAngle reduce_huge(float angle) {
    static constexpr std::array<std::uint64_t, 9> two_over_pi = {
        0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561};
    const auto bits = std::bit_cast<std::uint32_t>(abs(angle));
    const std::uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
    const std::size_t first_bit = (bits >> 23U) - 120;
    const auto window = [&](std::size_t word) {
        word += first_bit / 32;
        return ((two_over_pi[word] << 32U | two_over_pi[word + 1]) << (first_bit % 32)) >> 32U;
    };
    // Quarter turns in fixed point, with 62 bits of fraction. Whole turns overflow and vanish.
    std::uint64_t fixed = (mantissa * window(0) << 32U) + mantissa * window(1) + (mantissa * window(2) >> 32U);
    if (angle < 0) fixed = 0 - fixed;
    const std::uint64_t quarters = (fixed + (1ULL << 61U)) >> 62U;
    const auto rest = static_cast<std::int64_t>(fixed - (quarters << 62U));
    return {static_cast<unsigned>(quarters), static_cast<double>(rest) * (half_pi * 0x1p-62)};
}

ReducedAngle reduce(float angle) {
    if (abs(angle) < 0x1p20F) [[likely]] {
        // Cody and Waite: the head of pi/2 has 33 bits, so its product with a 20-bit count is exact.
        constexpr double head = 0x1.921fb544p+0;
        constexpr double tail = 0x1.0b4611a626331p-34;
        const double quarters = nearest_whole(widen(angle) * (1 / half_pi));
        return {static_cast<unsigned>(static_cast<int>(quarters)) % 4,
                (widen(angle) - quarters * head) - quarters * tail};
    }
    return is_finite(angle) ? reduce_huge(angle) : ReducedAngle{0, widen(not_a_number)};
}

double small_sin(double x) {
    return x * polynomial(x * x, 1.0, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800);
}

double small_cos(double x) {
    return polynomial(x * x, 1.0, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800);
}

double sin_of(unsigned quarters, double rest) {
    const double magnitude = (quarters & 1U) == 0 ? small_sin(rest) : small_cos(rest);
    return (quarters & 2U) == 0 ? magnitude : -magnitude;
}

/// For slopes from 0 to 1.
double small_atan(double slope) {
    const bool steep = slope > sqrt2 - 1;
    const double x = steep ? (slope - 1) / (slope + 1) : slope;
    const double angle = x * polynomial(x * x, 1.0, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13,
                                        -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21);
    return steep ? precise_pi / 4 + angle : angle;
}

float angle_to(double y, double x) {
    if (is_nan(x) || is_nan(y)) return not_a_number;
    const double across = abs(x);
    const double up = abs(y);
    double angle = 0;
    if (up == across) {
        angle = up == 0 ? 0 : precise_pi / 4;
    } else {
        angle = up < across ? small_atan(up / across) : half_pi - small_atan(across / up);
    }
    if (has_minus_sign(x)) angle = precise_pi - angle;
    return narrow(has_minus_sign(y) ? -angle : angle);
}

/// The other leg of a right triangle with a hypotenuse of 1, or NaN.
double other_leg(double leg) {
    return abs(leg) <= 1 ? sqrt((1 - leg) * (1 + leg)) : widen(not_a_number);
}

float exp_of(double x) {
    if (is_nan(x)) return not_a_number;
    if (x > 100) return infinity;
    if (x < -110) return 0;
    const double doublings = nearest_whole(x * (1 / ln2));
    const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(doublings + 1023) << 52U);
    return narrow(scale * polynomial(x - doublings * ln2, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720,
                                     1.0 / 5040, 1.0 / 40320, 1.0 / 362880));
}

double log_of(float x) {
    if (x == 0) return -widen(infinity);
    if (x < 0) return widen(not_a_number);
    if (!is_finite(x)) return widen(x);
    // Even a subnormal float is a normal double.
    const auto bits = std::bit_cast<std::uint64_t>(widen(x));
    double doublings = static_cast<double>(bits >> 52U) - 1023;
    auto mantissa = std::bit_cast<double>((bits & 0xfffffffffffffU) | 0x3ff0000000000000U);
    if (mantissa > sqrt2) {
        mantissa /= 2;
        doublings += 1;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return doublings * ln2 +
           2 * s * polynomial(s * s, 1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15);
}

} // namespace

float sin(float angle) {
    const auto [quarters, rest] = reduce(angle);
    return narrow(sin_of(quarters, rest));
}

float cos(float angle) {
    const auto [quarters, rest] = reduce(angle);
    return narrow(sin_of(quarters + 1, rest));
}

SinCos sin_cos(float angle) {
    const auto [quarters, rest] = reduce(angle);
    return {narrow(sin_of(quarters, rest)), narrow(sin_of(quarters + 1, rest))};
}

float tan(float angle) {
    const auto [quarters, rest] = reduce(angle);
    return narrow(sin_of(quarters, rest) / sin_of(quarters + 1, rest));
}

float asin(float sine) {
    return angle_to(widen(sine), other_leg(widen(sine)));
}

float acos(float cosine) {
    return angle_to(other_leg(widen(cosine)), widen(cosine));
}

float atan(float slope) {
    return angle_to(widen(slope), 1);
}

float atan2(float y, float x) {
    return angle_to(widen(y), widen(x));
}

float wrap_angle(float angle) {
    if (abs(angle) <= pi) return angle;
    const auto [quarters, rest] = reduce(angle);
    const bool past_half_turn = quarters == 3 || (quarters == 2 && rest > 0);
    return narrow((past_half_turn ? quarters - 4.0 : quarters) * half_pi + rest);
}

float exp(float x) {
    return exp_of(widen(x));
}

float log(float x) {
    return narrow(log_of(x));
}

float log2(float x) {
    return narrow(log_of(x) / ln2);
}

float pow(float base, float exponent) {
    if (exponent == 0 || base == 1) return 1;
    const bool whole = floor(exponent) == exponent;
    if (base < 0 && is_finite(base) && !whole) return not_a_number;
    const float magnitude = base == -1 ? 1 : exp_of(widen(exponent) * log_of(abs(base)));
    const bool odd = whole && floor(exponent / 2) != exponent / 2;
    return odd && has_minus_sign(widen(base)) ? -magnitude : magnitude;
}

float mod(float x, float period) {
    // fmod is exact, so every C library agrees on it.
    const float rest = __builtin_fmodf(x, period);
    if (rest == 0) return 0;
    if ((rest < 0) == (period < 0)) return rest;
    return rest + period == period ? 0 : rest + period;
}

} // namespace weft::math
