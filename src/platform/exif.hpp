#pragma once

#include <weft/platform/image.hpp>

#include <cstdint>

namespace weft::detail {

/// How a camera was held, as EXIF numbers it. Each name says what makes the stored pixels upright.
enum class Orientation : std::uint8_t {
    Upright = 1,
    MirrorAcross,
    HalfTurn,
    MirrorDown,
    Transpose,
    TurnRight,
    Transverse,
    TurnLeft,
};

/// From the contents of a JPEG's APP1 segment. `Upright` if it is not EXIF, is damaged or does not say.
[[nodiscard]] Orientation exif_orientation(std::span<const std::uint8_t> segment);

[[nodiscard]] Image upright(Image stored, Orientation orientation);

} // namespace weft::detail
