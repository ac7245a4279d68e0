#include <weft/voxel/noise.hpp>

#include <support/errors.hpp>

#include <algorithm>
#include <bit>
#include <climits>
#include <set>

namespace weft::voxel {
namespace {

using support::error_from, support::mentions;

struct Spread {
    float lowest = 0;
    float highest = 0;
    float mean = 0;
    float steepest = 0; ///< Between one sample and the next.
    float travel = 0;   ///< The mean of those steps.
    std::size_t distinct = 0;
};

constexpr int walk_length = 4000;

template <class Sample>
Spread spread_of(Sample sample) {
    Spread spread;
    std::set<float> seen;
    float last = sample(0);
    for (int step = 0; step < walk_length; ++step) {
        const float value = sample(step);
        spread.lowest = std::min(spread.lowest, value);
        spread.highest = std::max(spread.highest, value);
        spread.mean += value / walk_length;
        spread.steepest = std::max(spread.steepest, math::abs(value - last));
        spread.travel += math::abs(value - last) / walk_length;
        seen.insert(last = value);
    }
    spread.distinct = seen.size();
    return spread;
}

TEST(Noise, IsAsSmoothAndAsFineEverywhereAsAtTheOrigin) {
    const Noise noise(7, {.wavelength = 30});
    for (const int start : {-walk_length / 2, 1'000'000'000, -1'000'000'000, INT_MIN, INT_MAX - walk_length}) {
        for (const Spread& spread : {spread_of([&](int step) { return noise.at(IVec2{start + step, start}); }),
                                     spread_of([&](int step) { return noise.at(IVec2{start, start + step}); }),
                                     spread_of([&](int step) { return noise.at(IVec3{start + step, 3, start}); }),
                                     spread_of([&](int step) { return noise.at(IVec3{start, start + step, 3}); }),
                                     spread_of([&](int step) { return noise.at(IVec3{3, start, start + step}); })}) {
            SCOPED_TRACE(start);
            EXPECT_NEAR(spread.lowest, -0.7F, 0.3F);
            EXPECT_NEAR(spread.highest, 0.7F, 0.3F);
            EXPECT_NEAR(spread.mean, 0, 0.1F);
            EXPECT_LT(spread.steepest, 3.0F / 30);
            // Coarse places would give runs of one value.
            EXPECT_GT(spread.distinct, walk_length / 10);
            EXPECT_GT(spread.travel, 0.4F / 30);
        }
    }
}

TEST(Noise, AShiftMovesThePlace) {
    const Noise noise(3, {.wavelength = 21, .count = 3});
    for (int step = -50; step < 50; ++step) {
        const auto shift = static_cast<float>(step);
        EXPECT_NEAR(noise.at(IVec2{999'999'999, 5}, {shift, -shift}), noise.at(IVec2{999'999'999 + step, 5 - step}),
                    1e-5F);
        EXPECT_NEAR(noise.at(IVec3{1, 2, 3}, {shift, -shift, 2 * shift}),
                    noise.at(IVec3{1 + step, 2 - step, 3 + 2 * step}), 1e-5F);
    }
    const float between = noise.at(IVec2{4, 4}, {0.5F, 0});
    EXPECT_NE(between, noise.at(IVec2{4, 4}));
    EXPECT_NEAR(between, (noise.at(IVec2{4, 4}) + noise.at(IVec2{5, 4})) / 2, 0.02F);
}

TEST(Noise, OctavesAddDetailByTheirGain) {
    const auto travel = [](const Octaves& octaves) {
        const Noise noise(1, octaves);
        return spread_of([&](int step) { return noise.at(IVec2{step, step / 3}); }).travel;
    };
    EXPECT_EQ(travel({128, 5, 0}), travel({128, 1}));
    EXPECT_GT(travel({128, 5, 0.9F}), 2 * travel({128, 1}));
}

TEST(Noise, NearbySeedsAreUnrelated) {
    const Noise one(0, {.wavelength = 4});
    const Noise next(1, {.wavelength = 4});
    const auto likeness = [](const Noise& a, const Noise& b) {
        return spread_of([&](int step) { return a.at(IVec2{step, step / 2}) * b.at(IVec2{step, step / 2}); }).mean;
    };
    EXPECT_LT(math::abs(likeness(one, next)), 0.1F * likeness(one, one));
}

TEST(Noise, KeepsItsBits) {
    const Noise noise(2024, {.wavelength = 100, .count = 4, .gain = 0.6F});
    Hash hash = 0;
    for (int step = -100; step < 100; ++step) {
        const IVec3 cell{step * 10'000'019, step, step * step};
        hash = hash_combine(hash, std::bit_cast<std::uint32_t>(noise.at(cell, {0.25F, 0, -7})));
        hash = hash_combine(hash, std::bit_cast<std::uint32_t>(noise.at(IVec2{cell.x, cell.z})));
        hash = hash_combine(hash, hash_at(5, cell));
    }
    EXPECT_EQ(hash, 0xbf762c998a6a313eU);
}

TEST(Noise, RefusesOctavesOutOfRange) {
    const auto error_for = [](Octaves octaves) { return error_from([&] { (void)Noise(1, octaves); }); };
    EXPECT_THAT(error_for({.count = 0}), mentions("0 octaves", "1 to 12"));
    EXPECT_THAT(error_for({.wavelength = 1 << 20, .count = 13}), mentions("13 octaves"));
    EXPECT_THAT(error_for({.wavelength = 15, .count = 4}), mentions("wavelength of 15", "16 or more"));
    EXPECT_THAT(error_for({.wavelength = -8}), mentions("wavelength of -8"));
    EXPECT_THAT(error_for({.gain = 1.5F}), mentions("gain of 1.5"));
}

} // namespace
} // namespace weft::voxel
