#pragma once

// Names for images that are not just a file. Whatever draws an image takes them, and they save like any other.

#include <weft/assets/asset_id.hpp>
#include <weft/core/color.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace weft {

/// The image with every pixel of one colour made transparent. Its path is like "tiles.png#key=ff00ff".
[[nodiscard]] AssetId with_color_key(AssetId image, Color key);

/// A name that holds a small image file's bytes itself. Names last as long as the process.
[[nodiscard]] AssetId embedded_image(std::span<const std::byte> file);

namespace detail {

/// What those two put into a name.
struct ImageSource {
    AssetId file;                 ///< None, if it is embedded.
    std::vector<std::byte> bytes; ///< If it is embedded.
    std::optional<Color> key;
};

[[nodiscard]] ImageSource source_of(AssetId image);

} // namespace detail
} // namespace weft
