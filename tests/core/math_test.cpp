#include <weft/core/hash.hpp>
#include <weft/core/math.hpp>
#include <weft/core/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <climits>
#include <cmath>
#include <vector>

#if defined(__MINGW32__)
#include <quadmath.h>
#endif

namespace math = weft::math;

namespace {

const float not_a_number = std::nanf("");

#if defined(__MINGW32__)
// mingw-w64's sinl and cosl reduce an angle by a 64-bit pi, and so are wrong for a large one.
constexpr auto true_sin = [](long double x) { return static_cast<long double>(sinq(x)); };
constexpr auto true_cos = [](long double x) { return static_cast<long double>(cosq(x)); };
constexpr auto true_tan = [](long double x) { return static_cast<long double>(tanq(x)); };
#else
constexpr auto true_sin = sinl;
constexpr auto true_cos = cosl;
constexpr auto true_tan = tanl;
#endif

std::vector<float> special_floats() {
    std::vector<float> floats{not_a_number};
    for (const float x :
         {0.0F,    FLT_TRUE_MIN,  FLT_MIN,      0.5F,  0.99999994F, 1.0F,    1.0000001F,  2.0F,        2.5F,
          3.0F,    math::pi,      math::pi / 2, 88.7F, 103.9F,      0x1p20F, 16777215.0F, 16777216.0F, 0x1.f37c8ap+95F,
          FLT_MAX, math::infinity})
        floats.insert(floats.end(), {x, -x});
    return floats;
}

/// The special values, some of every exponent, and many of everyday size.
std::vector<float> sample_floats() {
    std::vector<float> floats = special_floats();
    for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += 200'003)
        floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    auto random = weft::Random::seeded(1);
    for (int i = 0; i < 5000; ++i)
        for (const float size : {1.0F, 100.0F}) floats.push_back(random.range(-size, size));
    return floats;
}

/// Ten times tighter than the promise, and relative for small values too.
bool agrees(float ours, long double truth) {
    const auto rounded = static_cast<float>(truth);
    if (std::isnan(truth)) return std::isnan(ours);
    if (std::signbit(ours) != std::signbit(truth)) return false;
    if (std::isinf(rounded) || truth == 0) return ours == rounded;
    return std::abs(ours - truth) <= std::max<long double>(2e-7L * std::abs(truth), FLT_TRUE_MIN);
}

void expect_accurate(float (*ours)(float), long double (*truth)(long double)) {
    for (const float x : sample_floats()) ASSERT_TRUE(agrees(ours(x), truth(x))) << x << " gives " << ours(x);
}

void expect_accurate(float (*ours)(float, float), long double (*truth)(long double, long double)) {
    for (const float a : special_floats())
        for (const float b : special_floats())
            ASSERT_TRUE(agrees(ours(a, b), truth(a, b))) << a << ", " << b << " gives " << ours(a, b);
    const std::vector<float> floats = sample_floats();
    auto random = weft::Random::seeded(2);
    for (const float a : floats) {
        const float b = random.pick(floats);
        ASSERT_TRUE(agrees(ours(a, b), truth(a, b))) << a << ", " << b << " gives " << ours(a, b);
    }
}

} // namespace

TEST(Math, SinCosAndTanAreAccurateForEverySizeOfAngle) {
    expect_accurate(math::sin, true_sin);
    expect_accurate(math::cos, true_cos);
    expect_accurate(math::tan, true_tan);
    expect_accurate([](float x) { return math::sin_cos(x).sin; }, true_sin);
    expect_accurate([](float x) { return math::sin_cos(x).cos; }, true_cos);
}

TEST(Math, TheInverseFunctionsAreAccurate) {
    expect_accurate(math::asin, asinl);
    expect_accurate(math::acos, acosl);
    expect_accurate(math::atan, atanl);
    expect_accurate(math::atan2, atan2l);
}

TEST(Math, ExpLogAndPowAreAccurate) {
    expect_accurate(math::exp, expl);
    expect_accurate(math::log, logl);
    expect_accurate(math::log2, log2l);
    expect_accurate(math::pow, powl);
}

TEST(Math, ExactAnswersAreExact) {
    EXPECT_EQ(math::pow(2, 10), 1024);
    EXPECT_EQ(math::pow(-3, 3), -27);
    EXPECT_EQ(math::pow(81, 0.5F), 9);
    EXPECT_EQ(math::log2(4096), 12);
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::cos(0), 1);
}

TEST(Math, RoundsWhatIsJustBelowAHalfDown) {
    // Volatile, or the compiler would answer in place of the library.
    const volatile float below_half = 0x1.fffffep-2F;
    const volatile double precisely_below_half = 0x1.fffffffffffffp-2;
    EXPECT_EQ(math::round(below_half), 0);
    EXPECT_EQ(math::round(precisely_below_half), 0);
    EXPECT_TRUE(std::signbit(math::round(-below_half)));
    EXPECT_EQ(math::round(-0.5F), -1);
    EXPECT_EQ(math::round(0x1p52 + 1), 0x1p52 + 1);
    EXPECT_EQ(math::round(math::infinity), math::infinity);
}

TEST(Math, ASquareRootIsRoundedOnce) {
    const volatile double below_four = 0x1.fffffffffffffp+1;
    EXPECT_EQ(math::sqrt(below_four), 0x1.fffffffffffffp+0);
}

// A change to this number breaks every replay that exists.
TEST(Math, GivesTheSameBitsInEveryBuild) {
    weft::Hash hash = 0;
    float previous = 0;
    for (const float x : sample_floats()) {
        for (const float y : {math::sin(x), math::cos(x), math::tan(x), math::asin(x), math::acos(x), math::exp(x),
                              math::log(x), math::log2(x), math::wrap_angle(x), math::atan2(x, previous),
                              math::pow(x, previous), math::mod(x, previous)})
            hash = weft::hash_combine(hash, std::isnan(y) ? 1 : std::bit_cast<std::uint32_t>(y));
        previous = x;
    }
    EXPECT_EQ(hash, 506107840425039756U);
}

TEST(Math, WrapAngleKeepsTheDirection) {
    expect_accurate(math::wrap_angle,
                    [](long double x) { return std::abs(x) <= math::pi ? x : atan2l(true_sin(x), true_cos(x)); });
}

TEST(Math, LerpAngleGoesTheShortWay) {
    EXPECT_NEAR(math::lerp_angle(math::radians(350), math::radians(10), 0.5F), math::tau, 1e-5);
}

TEST(Math, ModNeverGivesThePeriod) {
    EXPECT_EQ(math::mod(-1, 10), 9);
    EXPECT_EQ(math::mod(25, 10), 5);
    EXPECT_EQ(math::mod(1, -10), -9);
    EXPECT_EQ(math::mod(-1e-20F, 10), 0);
    EXPECT_TRUE(std::isnan(math::mod(1, 0)));
}

TEST(Math, ConversionsToIntSaturate) {
    EXPECT_EQ(math::to_int(-2.9F), -2);
    EXPECT_EQ(math::to_int(0x1p31F), INT_MAX);
    EXPECT_EQ(math::to_int(2147483520.0F), 2147483520);
    EXPECT_EQ(math::to_int(-math::infinity), INT_MIN);
    EXPECT_EQ(math::to_int(not_a_number), 0);
    EXPECT_EQ(math::floor_to_int(-0.25F), -1);
    EXPECT_EQ(math::floor_to_int(-3.0F), -3);
    EXPECT_EQ(math::floor_to_int(-2147483647.5), INT_MIN);
    EXPECT_EQ(math::floor_to_int(-1e30), INT_MIN);
    EXPECT_EQ(math::floor_to_int(1e30F), INT_MAX);
    EXPECT_EQ(math::floor_to_int(not_a_number), 0);
    EXPECT_EQ(math::round_to_int(-2.5F), -3);
}

TEST(Math, InterpolationHitsItsEndsExactly) {
    EXPECT_EQ(math::lerp(1e8F, 0.1F, 1), 0.1F);
    EXPECT_EQ(math::lerp(0.1F, 1e8F, 0), 0.1F);
    EXPECT_EQ(math::lerp(0.1F, 0.1F, 0.37F), 0.1F);
    EXPECT_EQ(math::inverse_lerp(2, 6, 3), 0.25F);
    EXPECT_EQ(math::smoothstep(0, 2, 5), 1);
    EXPECT_EQ(math::move_towards(5, 0, 2), 3);
    EXPECT_EQ(math::move_towards(5, 0.1F, 20), 0.1F);
    EXPECT_EQ(math::clamp(1.5F, 0, 1), 1);
}
