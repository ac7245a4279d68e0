#pragma once

#include <weft/save/detail/json_tree.hpp>

namespace weft::detail::draw3d {

/// Throws unless this is glTF 2, needs no extension that we lack, and has the right kind of value in each field that
/// we read. tinygltf would silently take a default in place of a wrong one.
void check_gltf(detail::JsonNode root);

} // namespace weft::detail::draw3d
