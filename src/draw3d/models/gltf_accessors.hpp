#pragma once

#include "gltf_file.hpp"

namespace weft::detail::draw3d {

/// An accessor's elements, each of which must have at least so many components. Those that it lacks are 1.
[[nodiscard]] std::vector<Vec4> read_vectors(const GltfFile& file, int accessor, int components, GltfPlace user);
/// Each is checked to be under `vertices`.
[[nodiscard]] std::vector<std::uint32_t> read_indices(const GltfFile& file, int accessor, std::size_t vertices,
                                                      GltfPlace user);

} // namespace weft::detail::draw3d
