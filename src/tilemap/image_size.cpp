// The sizes that image files state in their headers. A server has no decoder, and needs no more than this.

#include "reading.hpp"

#include <weft/assets/detail/orientation.hpp>
#include <weft/core/detail/byte_order.hpp>

#include <cstdlib>

namespace weft::detail::tilemap {
namespace {

struct HeaderBytes {
    std::string_view bytes;
    std::endian order = std::endian::big;

    [[nodiscard]] std::uint32_t at(std::size_t start, std::size_t size) const {
        return number_at(bytes, start, size, order);
    }
};

std::optional<IVec2> plausible_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t longest = 1 << 24; // As far as a float counts every pixel.
    if (width < 1 || height < 1 || width > longest || height > longest) return std::nullopt;
    return IVec2{static_cast<int>(width), static_cast<int>(height)};
}

std::optional<IVec2> size_of_png(HeaderBytes file) {
    if (file.bytes.find("IHDR", 12) != 12) return std::nullopt;
    return plausible_size(file.at(16, 4), file.at(20, 4));
}

std::optional<IVec2> size_of_bmp(HeaderBytes file) {
    constexpr std::uint32_t os2_header = 12;
    constexpr std::uint32_t longest_header = 124;
    const std::uint32_t header = file.at(14, 4);
    if (header < os2_header || header > longest_header) return std::nullopt;
    if (header == os2_header) return plausible_size(file.at(18, 2), file.at(20, 2));
    // The height is negative if the top row comes first.
    return plausible_size(file.at(18, 4), std::abs(std::int64_t{static_cast<std::int32_t>(file.at(22, 4))}));
}

std::optional<IVec2> size_of_jpeg(HeaderBytes file) {
    Orientation orientation = Orientation::Upright;
    for (std::size_t at = 2; at + 4 <= file.bytes.size();) {
        const std::uint32_t marker = file.at(at + 1, 1);
        if (file.at(at, 1) != 0xff || marker == 0xff || marker == 0) {
            ++at;
            continue;
        }
        const bool starts_frame = marker >> 4U == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
        const bool turned = is_sideways(orientation);
        if (starts_frame) return plausible_size(file.at(at + (turned ? 5 : 7), 2), file.at(at + (turned ? 7 : 5), 2));
        const std::size_t length = file.at(at + 2, 2);
        if (length < 2) break;
        if (marker == 0xe1 && orientation == Orientation::Upright)
            orientation = exif_orientation(file.bytes.substr(at + 4, length - 2));
        at += 2 + length;
    }
    return std::nullopt;
}

} // namespace

std::optional<IVec2> image_size(std::span<const std::byte> file) {
    const std::string_view bytes(reinterpret_cast<const char*>(file.data()), file.size());
    if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return size_of_png({bytes});
    if (bytes.starts_with("\xff\xd8\xff")) return size_of_jpeg({bytes});
    if (bytes.starts_with("BM")) return size_of_bmp({bytes, std::endian::little});
    return std::nullopt;
}

} // namespace weft::detail::tilemap
