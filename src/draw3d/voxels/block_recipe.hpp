#pragma once

#include "../shader_library.hpp"

namespace weft::detail::draw3d {

/// Draws the quads of a `QuadStore`. Its options are a bit for each `BlockLayer`.
extern const Recipe block_recipe;

/// Wind, waves and the scatter of plants repeat after this many blocks, so that floats can hold their places.
inline constexpr int land_period = 64;

} // namespace weft::detail::draw3d
