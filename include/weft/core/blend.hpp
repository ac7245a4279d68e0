#pragma once

#include <cstdint>

namespace weft {

enum class Blend : std::uint8_t {
    Alpha,    ///< Covers what is behind.
    Additive, ///< Adds light to what is behind.
    Multiply, ///< Darkens what is behind; white leaves it as it is.
};

} // namespace weft
