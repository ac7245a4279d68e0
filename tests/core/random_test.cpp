#include <weft/core/random.hpp>

#include "support/errors.hpp"

#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

using support::error_from, support::mentions, weft::Random;

static_assert(std::is_aggregate_v<Random> && std::is_trivially_copyable_v<Random>);

TEST(Random, IsSplitMix64) {
    Random random{1234567};
    for (const std::uint64_t expected :
         {6457827717110365317U, 3203168211198807973U, 9817491932198370423U, 4593380528125082431U})
        EXPECT_EQ(random.next(), expected);
}

// A change to these numbers breaks every replay that exists.
TEST(Random, EachKindOfDrawIsPinned) {
    auto random = Random::seeded(42);
    EXPECT_EQ(random.range(0.0F, 800.0F), 274.633545F);
    EXPECT_EQ(random.range(-1000, 1000), 317);
    EXPECT_EQ(random.unit(), 0.486349523F);
    EXPECT_EQ(random.fork().next(), 8819500286975199308U);
    std::string letters = "abcdefgh";
    random.shuffle(letters);
    EXPECT_EQ(letters, "egfdhcab");
}

TEST(Random, AFloatRangeNeverGivesItsTop) {
    auto random = Random::seeded(1);
    std::map<float, int> counts;
    for (int i = 0; i < 4000; ++i) ++counts[random.range(16777216.0F, 16777220.0F)];
    ASSERT_EQ(counts.size(), 2U);
    EXPECT_NEAR(counts[16777216.0F], 2000, 150);
    EXPECT_NEAR(counts[16777218.0F], 2000, 150);
    EXPECT_EQ(random.range(0.3F, 0.3F), 0.3F);
    EXPECT_GT(random.range(-DBL_MAX, DBL_MAX), -DBL_MAX);
}

TEST(Random, AnIntRangeGivesEachValueBelowItsTopAlike) {
    auto random = Random::seeded(2);
    std::map<int, int> counts;
    for (int i = 0; i < 6000; ++i) ++counts[random.range(-2, 4)];
    ASSERT_EQ(counts.size(), 6U);
    for (int value = -2; value < 4; ++value) EXPECT_NEAR(counts[value], 1000, 120);
    EXPECT_LT(random.range(INT_MIN, INT_MAX), INT_MAX);
}

TEST(Random, AHugeRangeDoesNotFavourItsLowEnd) {
    auto random = Random::seeded(3);
    constexpr std::uint64_t third = 1ULL << 62U;
    int low = 0;
    for (int i = 0; i < 3000; ++i) low += static_cast<int>(random.below(3 * third) < third);
    EXPECT_NEAR(low, 1000, 100);
}

TEST(Random, AnEmptyChoiceIsRefused) {
    Random random;
    EXPECT_THAT(error_from([&] { random.range(3, 3); }), mentions("range(3, 3)", "top is left out"));
    EXPECT_THAT(error_from([&] { random.range(2.0F, 1.0F); }), mentions("range(2, 1)", "lower one first"));
    EXPECT_THAT(error_from([&] { random.range(0.0F, std::nanf("")); }), mentions("finite"));
    EXPECT_THAT(error_from([&] { random.pick(std::vector<int>{}); }), mentions("no items"));
}

TEST(Random, ChanceFollowsItsProbability) {
    auto random = Random::seeded(4);
    int hits = 0;
    for (int i = 0; i < 4000; ++i) {
        hits += static_cast<int>(random.chance(0.25F));
        ASSERT_FALSE(random.chance(0));
        ASSERT_TRUE(random.chance(1));
    }
    EXPECT_NEAR(hits, 1000, 110);
}

TEST(Random, ShuffleGivesEveryOrderAlike) {
    auto random = Random::seeded(5);
    std::map<std::string, int> counts;
    for (int i = 0; i < 12000; ++i) {
        std::string letters = "abc";
        random.shuffle(letters);
        ++counts[letters];
    }
    EXPECT_EQ(counts.size(), 6U);
    for (const auto& [order, count] : counts) EXPECT_NEAR(count, 2000, 160) << order;
}

TEST(Random, PickRefersIntoAListButCopiesFromATemporary) {
    auto random = Random::seeded(6);
    int counts[3] = {};
    for (int i = 0; i < 3000; ++i) ++random.pick(counts);
    for (const int count : counts) EXPECT_NEAR(count, 1000, 110);
    const std::string& word = random.pick(std::vector<std::string>{"long enough to be on the heap"});
    EXPECT_EQ(word, "long enough to be on the heap");
}

TEST(Random, DirectionsAndPointsAreSpreadEvenly) {
    auto random = Random::seeded(7);
    weft::Vec2 flat_sum;
    int near_a_pole = 0;
    int near_the_centre = 0;
    for (int i = 0; i < 4000; ++i) {
        const weft::Vec2 flat = random.direction();
        const weft::Vec3 solid = random.direction3();
        ASSERT_NEAR(weft::length(flat), 1, 1e-6);
        ASSERT_NEAR(weft::length(solid), 1, 1e-6);
        flat_sum += flat;
        near_a_pole += static_cast<int>(solid.x > 0.5F);
        near_the_centre += static_cast<int>(weft::length(random.in_circle(10)) < 5);
    }
    EXPECT_LT(weft::length(flat_sum), 200);
    EXPECT_NEAR(near_a_pole, 1000, 110);
    EXPECT_NEAR(near_the_centre, 1000, 110);
}

TEST(Random, ForksAndNeighbouringSeedsShareNoNumbers) {
    auto parent = Random::seeded(0);
    std::array generators{parent.fork(), parent.fork(), parent, Random::seeded(1), Random::seeded(2)};
    std::set<std::uint64_t> seen;
    for (Random& generator : generators)
        for (int i = 0; i < 500; ++i) seen.insert(generator.next());
    EXPECT_EQ(seen.size(), 2500U);
}
