#include <weft/tilemap/properties.hpp>

#include <gtest/gtest.h>

namespace {

using Kind = weft::Property::Kind;

TEST(Properties, OneOfAnotherSortGivesTheFallback) {
    weft::Properties properties;
    properties.set({.name = "hp", .kind = Kind::Int, .number = 3});
    properties.set({.name = "hp", .kind = Kind::Int, .number = 7});
    properties.set({.name = "title", .kind = Kind::Text, .text = "Cave"});

    EXPECT_EQ(properties.all.size(), 2U);
    EXPECT_EQ(properties.number("hp"), 7);
    EXPECT_EQ(properties.text("title"), "Cave");
    EXPECT_EQ(properties.number("title", 5), 5);
    EXPECT_EQ(properties.text("hp", "none"), "none");
    EXPECT_FALSE(properties.flag("hp"));
    EXPECT_TRUE(properties.flag("absent", true));
}

} // namespace
