#pragma once

// The benchmark's scenes as plain data, from which any engine can build the very same thing. They are in metres, with y
// down and the ground at 0.

#include <weft/core/rect.hpp>

#include <vector>

namespace physics_scenes {

struct Plan {
    static constexpr float gravity = 10;
    static constexpr float friction = 0.6F;
    static constexpr float density = 1;
    static constexpr float width = 1; ///< Of each box and circle.

    struct Mover {
        weft::Vec2 position;
        weft::Vec2 velocity;
    };

    std::vector<weft::Rect> walls;
    std::vector<weft::Vec2> boxes;
    std::vector<weft::Vec2> circles;
    std::vector<Mover> triggers; ///< Circles that do not fall.
};

/// `base * (base + 1) / 2` boxes that just touch, row by row from the ground, so the last is the top.
[[nodiscard]] Plan pyramid(int base);

/// Circles in loose rows, about to fall into a bin that is `width` wide inside.
[[nodiscard]] Plan circle_bin(int count, int width);

/// Triggers that go straight at up to 5 metres a second along each axis. In a square with a `side` of 100 or more, none
/// leaves within ten seconds.
[[nodiscard]] Plan moving_triggers(int count, float side);

} // namespace physics_scenes
