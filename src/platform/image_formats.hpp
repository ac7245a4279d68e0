#pragma once

#include <weft/platform/image.hpp>

#include <cstdint>

namespace weft::detail {

// Each takes bytes that start as its format does. An error reads on from the file's name: "is a damaged PNG: ...".

[[nodiscard]] Result<Image> decode_png(std::span<const std::byte> bytes);
[[nodiscard]] Result<Image> decode_jpeg(std::span<const std::byte> bytes);
[[nodiscard]] Result<Image> decode_bmp(std::span<const std::byte> bytes);

/// Refuses a size past `Image::max_side`. Ask before setting memory aside.
Result<> check_image_size(std::int64_t width, std::int64_t height);

inline constexpr const char* cut_short = "the file ends too soon";

} // namespace weft::detail
