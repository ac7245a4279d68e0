#include <weft/voxel/terrain.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::voxel {

Generator flat_land(std::vector<Block> layers) {
    // Every column is alike, so its chunks are packed once.
    constexpr std::size_t side = chunk_side;
    std::vector<Chunk> ground;
    std::array<std::uint16_t, chunk_volume> layer_of_cell{};
    for (std::size_t cell = 0; cell < chunk_volume; ++cell)
        layer_of_cell[cell] = static_cast<std::uint16_t>(cell / (side * side));
    const std::size_t depth = layers.size();
    layers.resize((depth + side - 1) / side * side, air);
    for (std::size_t first = 0; first < depth; first += side)
        ground.emplace_back(std::span(layers).subspan(first, side), layer_of_cell);

    return [ground = std::move(ground), depth](const Terrain& terrain, IVec2 /*column*/) {
        const auto height = static_cast<std::size_t>(std::max(terrain.height, 0));
        if (depth > height) throw Error(concat("flat land of ", depth, " layers does not fit a height of ", height));
        std::vector<Chunk> chunks = ground;
        chunks.resize(height / side);
        return chunks;
    };
}

} // namespace weft::voxel
