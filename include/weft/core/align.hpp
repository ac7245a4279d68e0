#pragma once

#include <cstdint>

namespace weft {

/// Which part of a block of text lies at its position, along one axis.
enum class Align : std::uint8_t {
    Start, ///< Left, or top.
    Center,
    End, ///< Right, or bottom.
};

} // namespace weft
