#pragma once

/// Maths that gives the same bits on every compiler and processor, which the C library's does not.
/// Results are within 2e-6 of the true value (relative where it is above 1) for every float, and treat
/// NaN, infinity and signed zero as the C library does. Angles are radians. Nothing here throws.
namespace weft::math {

inline constexpr float pi = 0x1.921fb6p+1F;
inline constexpr float tau = 2 * pi;
inline constexpr float infinity = __builtin_inff();

struct SinCos {
    float sin = 0;
    float cos = 1;
};

[[nodiscard]] float sin(float angle);
[[nodiscard]] float cos(float angle);
/// Both, for little more than the price of one.
[[nodiscard]] SinCos sin_cos(float angle);
[[nodiscard]] float tan(float angle);
[[nodiscard]] float asin(float sine);
[[nodiscard]] float acos(float cosine);
[[nodiscard]] float atan(float slope);
/// The angle from the x axis to the point (x, y), from -pi to pi.
[[nodiscard]] float atan2(float y, float x);
/// The same direction, from -pi to pi. An angle already in that range is returned as it is.
[[nodiscard]] float wrap_angle(float angle);

[[nodiscard]] float exp(float x);
[[nodiscard]] float log(float x);
[[nodiscard]] float log2(float x);
[[nodiscard]] float pow(float base, float exponent);

/// The remainder with the sign of `period`, and never `period` itself: `mod(-1, 10)` is 9.
[[nodiscard]] float mod(float x, float period);

// IEEE 754 allows each of these only one answer, so the compiler's own will do.
// clang-format off
[[nodiscard]] inline float sqrt(float x) { return __builtin_sqrtf(x); }
[[nodiscard]] inline float floor(float x) { return __builtin_floorf(x); }
[[nodiscard]] inline double floor(double x) { return __builtin_floor(x); }
[[nodiscard]] inline float ceil(float x) { return __builtin_ceilf(x); }
[[nodiscard]] inline double ceil(double x) { return __builtin_ceil(x); }
#if !(defined(__MINGW32__) && defined(__x86_64__))
[[nodiscard]] inline double sqrt(double x) { return __builtin_sqrt(x); }
/// Halves go away from zero.
[[nodiscard]] inline float round(float x) { return __builtin_roundf(x); }
[[nodiscard]] inline double round(double x) { return __builtin_round(x); }
#else
// mingw-w64's library rounds a square root twice, and takes the number just below a half up to 1.
[[nodiscard]] inline double sqrt(double x) {
    using Pair [[gnu::vector_size(16)]] = double;
    return __builtin_ia32_sqrtsd(Pair{x})[0];
}
[[nodiscard]] inline double round(double x) {
    const double whole = floor(__builtin_fabs(x));
    return __builtin_copysign(__builtin_fabs(x) - whole >= 0.5 ? whole + 1 : whole, x);
}
[[nodiscard]] inline float round(float x) { return static_cast<float>(round(static_cast<double>(x))); }
#endif
[[nodiscard]] constexpr float abs(float x) { return __builtin_fabsf(x); }
[[nodiscard]] constexpr double abs(double x) { return __builtin_fabs(x); }
[[nodiscard]] constexpr int abs(int x) { return x < 0 ? -x : x; }
[[nodiscard]] constexpr bool is_nan(float x) { return __builtin_isnan(x) != 0; }
[[nodiscard]] constexpr bool is_nan(double x) { return __builtin_isnan(x) != 0; }
[[nodiscard]] constexpr bool is_finite(float x) { return __builtin_isfinite(x) != 0; }
[[nodiscard]] constexpr bool is_finite(double x) { return __builtin_isfinite(x) != 0; }

// The brackets keep the macros of windows.h away.
template <class T> [[nodiscard]] constexpr T (min)(T a, T b) { return b < a ? b : a; }
template <class T> [[nodiscard]] constexpr T (max)(T a, T b) { return a < b ? b : a; }
// clang-format on

/// The bounds take the type of `x`, so `clamp(speed, 0, 1)` works. NaN stays NaN.
template <class T>
[[nodiscard]] constexpr T clamp(T x, decltype(x) low, decltype(x) high) {
    if (x < low) return low;
    return high < x ? high : x;
}

/// -1, 0 or 1. NaN gives 0.
[[nodiscard]] constexpr float sign(float x) {
    return static_cast<float>(static_cast<int>(x > 0) - static_cast<int>(x < 0));
}

/// Exactly `from` at 0 and `to` at 1, and still when the two are equal. Carries on beyond 0 and 1.
[[nodiscard]] constexpr float lerp(float from, float to, float t) {
    return t == 1 ? to : from + (to - from) * t;
}

/// How far `x` lies from `from` (0) to `to` (1). Gives 0 when the two are equal.
[[nodiscard]] constexpr float inverse_lerp(float from, float to, float x) {
    return from == to ? 0 : (x - from) / (to - from);
}

/// Eases from 0 at `from` to 1 at `to`, and stays level outside them.
[[nodiscard]] constexpr float smoothstep(float from, float to, float x) {
    const float t = clamp(inverse_lerp(from, to, x), 0, 1);
    return t * t * (3 - 2 * t);
}

/// Goes at most `step` towards `to`, and never past it.
[[nodiscard]] constexpr float move_towards(float from, float to, float step) {
    return abs(to - from) <= step ? to : from + sign(to - from) * step;
}

/// Turns the short way round. The result is not wrapped.
[[nodiscard]] inline float lerp_angle(float from, float to, float t) {
    return from + wrap_angle(to - from) * t;
}

[[nodiscard]] constexpr float radians(float degrees) {
    return degrees / 180 * pi;
}

[[nodiscard]] constexpr float degrees(float radians) {
    return radians / pi * 180;
}

/// Drops the fraction, as a cast does, but is defined for all input: it saturates, and NaN gives 0.
template <class T>
[[nodiscard]] constexpr int to_int(T x) {
    if (x >= T(0x1p31)) return __INT_MAX__;
    if (x <= T(-0x1p31)) return -__INT_MAX__ - 1;
    return is_nan(x) ? 0 : static_cast<int>(x);
}

/// Rounds down, and saturates as `to_int` does: the cell that a position is in.
template <class T>
[[nodiscard]] constexpr int floor_to_int(T x) {
    const int whole = to_int(x);
    return x < static_cast<T>(whole) && x > T(-0x1p31) ? whole - 1 : whole;
}

/// Rounds to the nearest, and saturates as `to_int` does.
template <class T>
[[nodiscard]] int round_to_int(T x) {
    return to_int(round(x));
}

} // namespace weft::math
