#pragma once

#include "shader_library.hpp"

namespace weft::detail::draw3d {

/// It reads `Vertex3`s and `MeshInstance`s. Its samplers, and the options that turn them on, are the colour, glow,
/// finish and normal maps.
extern const Recipe mesh_recipe;

} // namespace weft::detail::draw3d
