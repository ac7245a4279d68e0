#pragma once

#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>
#include <weft/platform/image.hpp>

#include <gmock/gmock.h>

#include <cstdlib>

namespace support {

inline constexpr weft::Color red{255, 0, 0, 255};
inline constexpr weft::Color green{0, 255, 0, 255};
inline constexpr weft::Color blue{0, 0, 255, 255};

/// Matches a colour whose every channel is within `tolerance`.
inline testing::Matcher<weft::Color> is_close_to(weft::Color wanted, int tolerance = 1) {
    const auto channel = [&](const char* name, std::uint8_t weft::Color::* member) {
        const int value = wanted.*member;
        return testing::ResultOf(
            name, [member](weft::Color color) -> int { return color.*member; },
            testing::AllOf(testing::Ge(value - tolerance), testing::Le(value + tolerance)));
    };
    return testing::AllOf(channel("red", &weft::Color::r), channel("green", &weft::Color::g),
                          channel("blue", &weft::Color::b), channel("alpha", &weft::Color::a));
}

/// The box around every pixel that is not `background`.
inline weft::Rect ink_bounds(const weft::Image& image, weft::Color background) {
    weft::Rect bounds;
    for (int y = 0; y < image.size().y; ++y)
        for (int x = 0; x < image.size().x; ++x)
            if (image.at(x, y) != background) bounds = enclosing(bounds, {weft::to_vec2({x, y}), {1, 1}});
    return bounds;
}

} // namespace support
