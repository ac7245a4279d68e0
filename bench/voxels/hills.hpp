#pragma once

#include "plain_mesher.hpp"

namespace bench {

/// Rolling land of grass, dirt and stone with caves, lit by the sky and by lamps in the caves. It is the same chunks
/// in the form that each mesher takes, and none of them is all one block.
struct Hills {
    weft::voxel::BlockTypes types;
    std::vector<weft::voxel::Neighborhood> packed;
    std::vector<PaddedChunk> padded;
    PlainTiles tiles{};
};

/// In blocks.
struct Wavelengths {
    int hills;
    int caves;
};

Hills make_hills(Wavelengths wavelengths);

} // namespace bench
