#pragma once

#include <weft/platform/image.hpp>

#include <vector>

namespace weft::detail::draw3d {

/// A square tile and its ever smaller copies, down to one pixel. Colours are averaged as light. A tile with holes
/// stays at least as full as it was, and its holes take the colour around them, so filtering brings no dark rim.
[[nodiscard]] std::vector<Image> tile_levels(const Image& tile);

} // namespace weft::detail::draw3d
