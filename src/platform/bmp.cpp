// Windows and OS/2 bitmaps.

#include "image_formats.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace weft::detail {
namespace {

using Bytes = std::span<const std::byte>;
using Palette = std::array<Color, 256>;

constexpr std::size_t file_header_size = 14;
// The header that follows is known by its size.
constexpr std::size_t os2_header_size = 12;
constexpr std::size_t windows_header_size = 40;
constexpr std::size_t alpha_header_size = 56;
constexpr std::size_t os2_v2_header_size = 64;
constexpr std::array<std::size_t, 8> header_sizes{12, 16, 40, 52, 56, 64, 108, 124};

enum class Compression : std::uint32_t { None = 0, Runs8 = 1, Runs4 = 2, Masks = 3, AlphaMasks = 6 };

struct BmpHeader {
    std::size_t size = 0;
    std::size_t pixels_at = 0;
    IVec2 image_size;
    bool top_down = false;
    unsigned bits = 0;
    Compression compression = Compression::None;
    std::array<std::uint32_t, 4> masks{}; ///< Of red, green, blue and alpha.

    [[nodiscard]] bool has_runs() const {
        return compression == Compression::Runs8 || compression == Compression::Runs4;
    }
    [[nodiscard]] int row(int stored) const { return top_down ? stored : image_size.y - 1 - stored; }
};

Error damaged_bmp(std::string_view cause) {
    return Error(concat("is a damaged BMP: ", cause));
}

/// What lies past the end reads as zero.
std::uint32_t little_endian(Bytes bytes, std::size_t at, std::size_t size) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i)
        value |= std::to_integer<std::uint32_t>(bytes[at + i]) << (8 * i);
    return value;
}

bool is_readable(const BmpHeader& header) {
    const unsigned bits = header.bits;
    switch (header.compression) {
    case Compression::None: return bits == 24 || (std::has_single_bit(bits) && bits <= 32);
    case Compression::Runs8: return bits == 8;
    case Compression::Runs4: return bits == 4;
    case Compression::Masks:
    case Compression::AlphaMasks: return (bits == 16 || bits == 24 || bits == 32) && header.size != os2_v2_header_size;
    }
    return false;
}

std::array<std::uint32_t, 4> masks_of(Bytes bytes, const BmpHeader& header) {
    if (header.compression == Compression::None) {
        if (header.bits == 16) return {0x7c00, 0x3e0, 0x1f, 0};
        return {0xff0000, 0xff00, 0xff, header.bits == 32 ? 0xff000000 : 0};
    }
    // They follow the oldest Windows header, and later ones hold them in the same place.
    const auto mask = [&](std::size_t i) {
        return little_endian(bytes, file_header_size + windows_header_size + 4 * i, 4);
    };
    const bool has_alpha = header.size >= alpha_header_size || header.compression == Compression::AlphaMasks;
    return {mask(0), mask(1), mask(2), has_alpha ? mask(3) : 0};
}

Result<BmpHeader> read_bmp_header(Bytes bytes) {
    BmpHeader header{.size = little_endian(bytes, file_header_size, 4), .pixels_at = little_endian(bytes, 10, 4)};
    if (bytes.size() < file_header_size + os2_header_size) return damaged_bmp(cut_short);
    if (std::ranges::find(header_sizes, header.size) == header_sizes.end())
        return damaged_bmp(concat("no version has a header of ", header.size, " bytes"));
    if (header.pixels_at < file_header_size + header.size) return damaged_bmp("its pixels start inside its header");
    if (header.pixels_at > bytes.size()) return damaged_bmp(cut_short);

    const Bytes fields = bytes.subspan(file_header_size, header.size);
    const std::size_t side_size = header.size == os2_header_size ? 2 : 4;
    const std::int64_t width = static_cast<std::int32_t>(little_endian(fields, 4, side_size));
    const std::int64_t height = static_cast<std::int32_t>(little_endian(fields, 4 + side_size, side_size));
    if (width <= 0 || height == 0) return damaged_bmp(concat("it claims to be ", width, " x ", height, " pixels"));
    if (const Result<> allowed = check_image_size(width, std::abs(height)); !allowed) return allowed.error();
    header.image_size = {static_cast<int>(width), static_cast<int>(std::abs(height))};
    header.top_down = height < 0;
    header.bits = little_endian(fields, 6 + 2 * side_size, 2);
    const std::uint32_t compression = little_endian(fields, 16, 4);
    header.compression = static_cast<Compression>(compression);
    if (!is_readable(header))
        return Error(concat("is a BMP of ", header.bits, " bits a pixel with compression ", compression,
                            ", which cannot be read; save it as PNG"));
    header.masks = masks_of(bytes, header);
    return header;
}

/// All that lies between the header and the pixels, since the stated count is often wrong. The rest is black.
Palette read_palette(Bytes bytes, const BmpHeader& header) {
    const std::size_t entry_size = header.size == os2_header_size ? 3 : 4;
    Palette palette;
    std::size_t at = file_header_size + header.size;
    for (Color& color : palette) {
        color = Color::from_hex(at + entry_size <= header.pixels_at ? little_endian(bytes, at, 3) : 0);
        at += entry_size;
    }
    return palette;
}

/// Of the pixels packed in `bytes`, first in the high bits.
std::size_t packed_index(Bytes bytes, std::size_t pixel, unsigned bits) {
    const std::size_t bit = pixel * bits;
    return std::to_integer<unsigned>(bytes[bit / 8]) >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

std::uint8_t masked_channel(std::uint32_t pixel, std::uint32_t mask, std::uint8_t if_absent) {
    if (mask == 0) return if_absent;
    const int shift = std::countr_zero(mask);
    const std::uint64_t most = mask >> shift;
    const std::uint64_t value = (pixel & mask) >> shift;
    return static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
}

Result<Image> read_rows(Bytes data, const BmpHeader& header, const Palette& palette) {
    const auto width = static_cast<std::size_t>(header.image_size.x);
    const std::size_t used = (width * header.bits + 7) / 8;
    const std::size_t stride = (used + 3) / 4 * 4;
    // Some programs leave the last row unpadded.
    if (data.size() < stride * static_cast<std::size_t>(header.image_size.y - 1) + used) return damaged_bmp(cut_short);

    Image image(header.image_size);
    const auto [red, green, blue, alpha] = header.masks;
    const std::size_t pixel_size = header.bits / 8;
    for (int y = 0; y < header.image_size.y; ++y) {
        const Bytes stored = data.subspan(stride * static_cast<std::size_t>(y), used);
        const std::span row(&image.at(0, header.row(y)), width);
        for (std::size_t x = 0; x < width; ++x) {
            if (header.bits <= 8) {
                row[x] = palette[packed_index(stored, x, header.bits)];
            } else {
                const std::uint32_t pixel = little_endian(stored, x * pixel_size, pixel_size);
                row[x] = {masked_channel(pixel, red, 0), masked_channel(pixel, green, 0),
                          masked_channel(pixel, blue, 0), masked_channel(pixel, alpha, 255)};
            }
        }
    }
    // With no masks, the fourth byte is alpha to some programs, and left as zero by the others.
    if (header.compression == Compression::None &&
        std::ranges::all_of(image.pixels(), [](Color pixel) { return pixel.a == 0; }))
        for (Color& pixel : image.pixels()) pixel.a = 255;
    return image;
}

/// Calls `visit(at, index)` for each pixel of a run-length coding. Returns whether the data reaches its end.
template <class Visit>
bool follow_runs(Bytes data, const BmpHeader& header, const Visit& visit) {
    enum Escape : std::uint8_t { EndOfRow, EndOfImage, Jump };
    const IVec2 size = header.image_size;
    IVec2 at;
    // Encoders run on into a row's padding.
    const auto put = [&](std::size_t index) {
        if (at.x < size.x) visit(IVec2{at.x++, header.row(at.y)}, index);
    };
    while (at.y < size.y && at != IVec2{size.x, size.y - 1}) {
        if (data.size() < 2) return false;
        const Bytes repeated = data.subspan(1, 1);
        const auto count = std::to_integer<std::size_t>(data[0]);
        const auto code = std::to_integer<std::size_t>(data[1]);
        data = data.subspan(2);
        if (count > 0) {
            for (std::size_t i = 0; i < count; ++i) put(packed_index(repeated, i % (8 / header.bits), header.bits));
        } else if (code == EndOfRow) {
            at = {0, at.y + 1};
        } else if (code == EndOfImage) {
            break;
        } else {
            const std::size_t length = code == Jump ? 2 : (code * header.bits + 15) / 16 * 2;
            if (data.size() < length) return false;
            if (code == Jump)
                at = {std::min(at.x + std::to_integer<int>(data[0]), size.x), at.y + std::to_integer<int>(data[1])};
            else
                for (std::size_t i = 0; i < code; ++i) put(packed_index(data, i, header.bits));
            data = data.subspan(length);
        }
    }
    return true;
}

/// Pixels that the runs jump over stay transparent.
Result<Image> read_runs(Bytes data, const BmpHeader& header, const Palette& palette) {
    // A few bytes can claim a gigabyte, so damage is looked for first.
    if (!follow_runs(data, header, [](IVec2 /*at*/, std::size_t /*index*/) {})) return damaged_bmp(cut_short);
    Image image(header.image_size);
    follow_runs(data, header, [&](IVec2 at, std::size_t index) { image.at(at.x, at.y) = palette[index]; });
    return image;
}

} // namespace

Result<Image> decode_bmp(std::span<const std::byte> bytes) {
    const Result<BmpHeader> header = read_bmp_header(bytes);
    if (!header) return header.error();
    const Bytes data = bytes.subspan(header->pixels_at);
    const Palette palette = read_palette(bytes, *header);
    return header->has_runs() ? read_runs(data, *header, palette) : read_rows(data, *header, palette);
}

} // namespace weft::detail
