#include <weft/assets/detail/orientation.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {

Orientation exif_orientation(std::span<const std::uint8_t> segment) {
    constexpr std::array<std::uint8_t, 5> label{'E', 'x', 'i', 'f', 0};
    constexpr std::size_t label_size = 6;
    constexpr std::size_t entry_size = 12;
    constexpr std::size_t orientation_tag = 0x112;
    constexpr std::size_t long_type = 4;
    if (segment.size() <= label_size || !std::ranges::equal(segment.first(label.size()), label))
        return Orientation::Upright;

    // The rest is a TIFF file, whose first directory describes the picture.
    const auto tiff = segment.subspan(label_size);
    const bool big_endian = tiff[0] == 'M';
    const auto number = [&](std::size_t at, std::size_t size) {
        std::size_t value = 0;
        if (at > tiff.size() || size > tiff.size() - at) return value;
        for (std::size_t i = 0; i < size; ++i) value = value << 8U | tiff[at + (big_endian ? i : size - 1 - i)];
        return value;
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * entry_size;
        if (number(entry, 2) != orientation_tag) continue;
        const std::size_t value = number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2);
        if (value >= 1 && value <= 8) return static_cast<Orientation>(value);
    }
    return Orientation::Upright;
}

} // namespace weft::detail
