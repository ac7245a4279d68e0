#pragma once

// Numbers in the headers of other programs' files.

#include <bit>
#include <cstdint>
#include <string_view>

namespace weft::detail {

/// The number in the `size` bytes, four at most, from `start`. It is 0 if they are not all there.
[[nodiscard]] constexpr std::uint32_t number_at(std::string_view bytes, std::size_t start, std::size_t size,
                                                std::endian order) {
    if (start > bytes.size() || size > bytes.size() - start) return 0;
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < size; ++index) {
        const std::size_t place = order == std::endian::big ? index : size - 1 - index;
        number = number << 8U | static_cast<unsigned char>(bytes[start + place]);
    }
    return number;
}

} // namespace weft::detail
