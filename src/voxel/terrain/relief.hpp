#pragma once

// Every number in this folder is part of version 1 of the land, which saved worlds are made from again. A change to
// what comes out needs a new `Terrain::version`, with the old rules kept beside it.

#include <weft/voxel/noise.hpp>
#include <weft/voxel/terrain.hpp>

namespace weft::voxel::natural {

/// Gives each use of the seed its own sequence.
enum class Use : std::uint8_t {
    BendX,
    BendZ,
    Continents,
    Hills,
    Roughness,
    Ranges,
    Ridges,
    Crags,
    Rivers,
    Dunes,
    Heat,
    Rain,
    Fray,
    Mouths,
    TunnelsA,
    TunnelsB,
    Caverns,
    CaveFloors,
    CrystalBeds,
    Ores,
    Trees,
    Groves,
    Plants,
    Meadows,
    Blooms,
    Spurs,
};

[[nodiscard]] constexpr Hash seed_for(const Terrain& terrain, Use use) {
    return hash_combine(terrain.seed, static_cast<std::uint64_t>(use));
}

/// All that is known of one x and z without looking at its neighbours.
struct Site {
    int height = 0;
    Biome biome = Biome::Plains;
    bool arid = false;
    bool frozen = false;
    bool above_trees = false;
    float rain = 0;  ///< Forests begin at 0.
    float fray = 0;  ///< Fine noise, which roughens the line between two kinds of ground.
    float mouth = 0; ///< Above 0, a cave may break the surface.
};

/// The shape of the land and its climate. Both are continuous, so biomes meet without a step.
class Relief {
public:
    /// Throws for a terrain that these rules cannot make.
    explicit Relief(const Terrain& terrain);

    [[nodiscard]] Site at(IVec2 place) const;

private:
    [[nodiscard]] float lowland(IVec2 place, Vec2 bend, float inland, float desert) const;
    [[nodiscard]] float mountain(IVec2 place, Vec2 bend, float range, float desert) const;
    [[nodiscard]] int height_of(float elevation) const;

    Terrain terrain_;
    Noise bend_x_, bend_z_, continents_, hills_, roughness_, ranges_, ridges_, crags_, spurs_, rivers_, dunes_;
    Noise heat_, rain_, fray_, mouths_;
};

} // namespace weft::voxel::natural
