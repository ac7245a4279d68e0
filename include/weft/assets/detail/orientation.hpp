#pragma once

// Both the decoder and the levels, which only measure a picture, go by this.

#include <cstdint>
#include <string_view>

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
[[nodiscard]] Orientation exif_orientation(std::string_view segment);

[[nodiscard]] constexpr bool is_sideways(Orientation orientation) {
    return orientation >= Orientation::Transpose;
}

} // namespace weft::detail
