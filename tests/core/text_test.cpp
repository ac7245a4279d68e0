#include <weft/core/text.hpp>

#include <gtest/gtest.h>

TEST(Text, ConcatJoinsTextAndNumbers) {
    EXPECT_EQ(weft::concat("tick ", 12, ' ', std::string("is "), true, ": ", 0.1F, ", ", -2.5),
              "tick 12 is true: 0.1, -2.5");
}

TEST(Text, HexIsAlwaysSixteenDigits) {
    EXPECT_EQ(weft::to_hex(0xabc), "0000000000000abc");
    EXPECT_EQ(weft::to_hex(~0ULL), "ffffffffffffffff");
}
