#pragma once

// What every feature needs.

#include <weft/weft.hpp>

#include <array>
#include <vector>

namespace shooter {

using weft::AssetId, weft::Color, weft::Commands, weft::Entity, weft::EventReader, weft::EventWriter, weft::Phase,
    weft::Query, weft::Transform, weft::Vec2, weft::Velocity, weft::With, weft::Without;
namespace math = weft::math;

/// All that can be seen. The world's units are the screen's.
inline constexpr weft::Rect arena{{0, 0}, {1280, 720}};

/// Players' ships are drawn facing up and all else facing down.
inline constexpr Vec2 up{0, -1};
inline constexpr Vec2 down{0, 1};

/// The rotation that makes something that faces down face along `heading`.
[[nodiscard]] inline float rotation_towards(Vec2 heading) {
    return weft::angle_of(heading) - math::pi / 2;
}

} // namespace shooter
