#pragma once

#include <cstdint>

namespace weft {

/// How an image that is scaled or turned is sampled.
enum class ImageFilter : std::uint8_t {
    Linear,  ///< Smooth.
    Nearest, ///< In sharp squares. A pixel-art view always is.
};

} // namespace weft
