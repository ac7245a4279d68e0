#include "block_recipe.hpp"

#include "block_fragment_stage.hpp"
#include "block_vertex_stage.hpp"

#include <array>

namespace weft::detail::draw3d {
namespace {

constexpr std::array block_samplers{"weft_quads", "weft_tiles"};
constexpr std::array block_options{"WEFT_CUBES", "WEFT_LEAVES", "WEFT_PROPS", "WEFT_WATER"};

} // namespace

const Recipe block_recipe{"the block shader", block_vertex_stage, block_fragment_stage, block_samplers, block_options};

} // namespace weft::detail::draw3d
