#include <weft/assets/detail/orientation.hpp>

#include <weft/core/detail/byte_order.hpp>

namespace weft::detail {

Orientation exif_orientation(std::string_view segment) {
    constexpr std::string_view label("Exif\0", 5);
    constexpr std::size_t label_size = 6;
    constexpr std::size_t entry_size = 12;
    constexpr std::size_t orientation_tag = 0x112;
    constexpr std::size_t long_type = 4;
    if (segment.size() <= label_size || !segment.starts_with(label)) return Orientation::Upright;

    // The rest is a TIFF file, whose first directory describes the picture.
    const std::string_view tiff = segment.substr(label_size);
    const std::endian order = tiff[0] == 'M' ? std::endian::big : std::endian::little;
    const auto number = [&](std::size_t at, std::size_t size) { return number_at(tiff, at, size, order); };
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
