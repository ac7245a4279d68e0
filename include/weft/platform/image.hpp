#pragma once

#include <weft/core/color.hpp>
#include <weft/core/result.hpp>
#include <weft/core/vec.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace weft {

/// Pixels in memory: 8-bit RGBA with straight alpha, top row first.
class Image {
public:
    /// The longest side an image may have. A larger file is refused before it is decoded.
    static constexpr int max_side = 16384;

    Image() = default;
    /// Throws if a side is negative or past the limit.
    explicit Image(IVec2 size, Color fill = {0, 0, 0, 0});

    [[nodiscard]] IVec2 size() const { return size_; }
    [[nodiscard]] std::span<Color> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }

    /// Throws outside the image.
    [[nodiscard]] Color& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] Color at(int x, int y) const { return pixels_[index(x, y)]; }

    friend bool operator==(const Image&, const Image&) = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const;

    IVec2 size_;
    std::vector<Color> pixels_;
};

/// Decodes a PNG, JPEG or BMP, whichever the bytes are. Gamma and colour profiles are ignored, and a JPEG is turned
/// upright as its EXIF data says. `name` stands for the bytes in an error.
[[nodiscard]] Result<Image> decode_image(std::span<const std::byte> bytes, std::string_view name = "image");
[[nodiscard]] Result<Image> load_image(const std::filesystem::path& path);

[[nodiscard]] Result<std::vector<std::byte>> encode_png(const Image& image);
/// Replaces the file atomically.
Result<> save_png(const Image& image, const std::filesystem::path& path);

} // namespace weft
