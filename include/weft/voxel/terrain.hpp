#pragma once

#include <weft/voxel/chunk.hpp>

#include <functional>

namespace weft::voxel {

/// What the land is made from. It is part of the value, and is saved in place of every chunk that nobody has edited.
struct Terrain {
    static constexpr const char* type_name = "weft::voxel::Terrain";

    std::uint64_t seed = 0;
    int version = 1;  ///< Of the generator's rules. A saved world keeps the land that it began with.
    int height = 128; ///< Cells lie from y = 0 up to this, a multiple of 32 from 32 to 1024.
    int sea_level = 48;

    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// Makes the column of chunks at this x and z, lowest first: `height / 32` of them. It runs on any thread, and again
/// for a column that was forgotten, so it must be a pure function that keeps the rules of determinism.
using Generator = std::function<std::vector<Chunk>(const Terrain& terrain, IVec2 column)>;

/// Seas, plains, forests, deserts and mountains, with caves and trees. docs/reference/voxel-terrain.md lists the blocks
/// it names.
[[nodiscard]] std::vector<Chunk> natural_land(const Terrain& terrain, IVec2 column);
/// Level ground: these blocks, from y = 0 upwards.
[[nodiscard]] Generator flat_land(std::vector<Block> layers);

enum class Biome : std::uint8_t { Sea, Beach, Plains, Forest, Desert, Tundra, Mountains };

/// What `natural_land` has at one x and z, before caves, plants and edits.
struct Ground {
    int height = 0; ///< The lowest y above it.
    Biome biome = Biome::Plains;
};

/// Makes no chunk, so it suits a map or a search for somewhere to start.
[[nodiscard]] Ground natural_ground(const Terrain& terrain, IVec2 place);

} // namespace weft::voxel
