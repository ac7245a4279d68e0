#include "plot.hpp"

#include <weft/core/random.hpp>

namespace weft::voxel::natural {
namespace {

/// `meadow` is high where grass grows thick, and `bloom` far from zero in a drift of one kind of flower.
Material plant_on_grass(const Site& site, float meadow, float bloom, Random random) {
    const bool wooded = site.biome == Biome::Forest;
    if (random.chance(0.003F + 0.2F * math::smoothstep(0.3F, 0.6F, math::abs(bloom)))) {
        if (wooded) return bloom > 0 ? Bluebell : TallGrass;
        if (site.biome == Biome::Mountains) return bloom > 0 ? Bluebell : Buttercup;
        return bloom > 0 ? Poppy : Buttercup;
    }
    if (wooded && random.chance(0.005F)) return Mushroom;
    return random.chance(0.03F + (wooded ? 0.1F : 0.3F) * math::smoothstep(-0.1F, 0.5F, meadow)) ? TallGrass : Air;
}

} // namespace

void sow_plants(Plot& plot) {
    const Hash seed = seed_for(plot.terrain(), Use::Plants);
    const Noise meadows(seed_for(plot.terrain(), Use::Meadows), {19});
    const Noise blooms(seed_for(plot.terrain(), Use::Blooms), {34});
    for (int z = 0; z < chunk_side; ++z) {
        for (int x = 0; x < chunk_side; ++x) {
            const Site site = plot.site({x, z});
            std::uint16_t& cell = plot[{x, site.height, z}];
            if (cell != Air) continue;
            const IVec2 place = plot.corner() + IVec2{x, z};
            Random random{hash_at(seed, place)};
            const std::uint16_t ground = plot[{x, site.height - 1, z}];
            if (ground == Grass) {
                cell = plant_on_grass(site, meadows.at(place), blooms.at(place), random);
            } else if ((ground == Sand && site.arid) || ground == SnowyGrass) {
                if (random.chance(site.arid ? 0.008F : 0.003F)) cell = DryBush;
            }
        }
    }
}

} // namespace weft::voxel::natural
