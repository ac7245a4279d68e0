#pragma once

#include "relief.hpp"

namespace weft::voxel::natural {

/// The blocks that the land is made of, as places in one palette.
enum Material : std::uint16_t {
    Air,
    Bedrock,
    Stone,
    Dirt,
    Grass,
    Sand,
    Sandstone,
    Gravel,
    Snow,
    SnowyGrass,
    Ice,
    Water,
    OakLog,
    BirchLog,
    SpruceLog,
    Cactus,
    OakLeaves,
    BirchLeaves,
    SpruceLeaves,
    TallGrass,
    Poppy,
    Buttercup,
    Bluebell,
    DryBush,
    Mushroom,
    CoalOre,
    IronOre,
    GoldOre,
    Crystal,
};

/// A column of chunks in the making. Places are from its corner.
class Plot {
public:
    Plot(const Terrain& terrain, IVec2 column);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] IVec2 corner() const { return corner_; }
    // The heights of its lowest ground and its highest.
    [[nodiscard]] int lowest() const { return lowest_; }
    [[nodiscard]] int summit() const { return summit_; }

    // These two answer for any place, and cost more beyond the plot's rim.
    [[nodiscard]] Site site(IVec2 place) const;
    /// How far the ground falls to its lowest neighbour.
    [[nodiscard]] int drop(IVec2 place) const;

    [[nodiscard]] bool contains(IVec3 cell) const {
        return cell.x >= 0 && cell.x < chunk_side && cell.z >= 0 && cell.z < chunk_side && cell.y >= 0 &&
               cell.y < terrain_.height;
    }
    [[nodiscard]] std::uint16_t& operator[](IVec3 cell) { return cells_[index_of(cell)]; }

    [[nodiscard]] std::vector<Chunk> chunks() const;

private:
    static constexpr int rimmed_side = chunk_side + 2;

    Terrain terrain_;
    Relief relief_;
    IVec2 corner_;
    int lowest_ = terrain_.height;
    int summit_ = 0;
    std::vector<Site> sites_;
    std::vector<std::uint16_t> cells_;
};

/// What the top of the ground is made of, unless a cave takes it.
[[nodiscard]] Material surface_at(const Plot& plot, IVec2 place);
/// True wherever a cave does take it. Both answer for any place.
[[nodiscard]] bool cave_opens_at(const Plot& plot, IVec2 place);

// The passes, in order. None reads a cell of another plot, so plots can be made in any order.
void lay_ground(Plot& plot);
void bury_ores(Plot& plot);
void carve_caves(Plot& plot);
void grow_trees(Plot& plot);
void sow_plants(Plot& plot);

} // namespace weft::voxel::natural
