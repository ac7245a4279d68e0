#pragma once

// Tiles that do something, by their class in the tileset. They count in the tile layer of class "Ground".
//
//     Hazard   is the end of a hero who touches it
//     Brick    breaks when struck from below
//     Bonus    gives a coin when struck from below, and becomes the tile of class Spent
//     Crumble  turns into the next tile of the tileset when stood on, goes after the last, and grows back

#include "common.hpp"

namespace platformer {

struct Crumbling {
    IVec2 cell;
    weft::Tile whole;
    float wait = 0; ///< Seconds until its next stage.
};

struct Ground {
    std::vector<Crumbling> crumbling;
};

void add_blocks(weft::App& app);

} // namespace platformer
