// Rock, soil, water and ores.

#include "plot.hpp"

#include <weft/core/random.hpp>

#include <algorithm>

namespace weft::voxel::natural {
namespace {

Material soil_under(Material surface) {
    if (surface == Grass || surface == SnowyGrass) return Dirt;
    return surface;
}

/// From `y` up.
void lay_stack(Plot& plot, IVec2 place, int y) {
    const Site site = plot.site(place);
    const Terrain& terrain = plot.terrain();
    const auto lay_up_to = [&](int end, Material material) {
        for (; y < end; ++y) plot[{place.x, y, place.y}] = material;
    };

    const Material surface = surface_at(plot, place);
    const int soil = site.height - (surface == Snow || site.biome == Biome::Mountains ? 2 : 4);
    const int shore = math::clamp(terrain.sea_level, 0, terrain.height);
    if (site.arid || surface == Sand) {
        lay_up_to(site.arid ? std::min(shore, soil) - 3 : soil - 2, Stone);
        lay_up_to(soil, Sandstone);
    }
    lay_up_to(soil, Stone);
    lay_up_to(site.height - 1, soil_under(surface));
    lay_up_to(site.height, surface);
    lay_up_to(shore - 1, Water);
    // Deep water stays open.
    const bool iced = site.frozen && static_cast<float>(shore - site.height) < 6 + 5 * site.fray;
    lay_up_to(shore, iced ? Ice : Water);
}

struct Lode {
    Material ore;
    float chance; ///< Of each try.
    int cells;
    float ceiling; ///< As a share of the ground's height.
};

constexpr std::array<Lode, 4> lodes{
    {{CoalOre, 0.9F, 12, 1}, {IronOre, 0.6F, 8, 0.75F}, {GoldOre, 0.35F, 6, 0.4F}, {Gravel, 0.15F, 40, 0.9F}}};

void bury_vein(Plot& plot, const Lode& lode, IVec3 cell, Random& random) {
    for (int step = 0; step < lode.cells; ++step) {
        if (plot.contains(cell) && plot[cell] == Stone) plot[cell] = lode.ore;
        cell += normal_of(static_cast<Face>(random.below(face_count)));
    }
}

} // namespace

Material surface_at(const Plot& plot, IVec2 place) {
    const Site site = plot.site(place);
    if (site.biome == Biome::Sea) {
        const auto depth = static_cast<float>(plot.terrain().sea_level - site.height);
        return site.frozen || depth + 8 * site.fray > 9 ? Gravel : Sand;
    }
    const int drop = plot.drop(place);
    if (site.arid) return drop > 1 ? Sandstone : Sand;
    if (drop > 2) return Stone;
    if (site.frozen) return site.above_trees || drop > 1 ? Snow : SnowyGrass;
    if (site.above_trees || (site.biome == Biome::Mountains && drop > 1)) return Stone;
    return site.biome == Biome::Beach ? Sand : Grass;
}

void lay_ground(Plot& plot) {
    // Beneath all soil and sandstone, whole layers are filled at once.
    constexpr int deepest_soil = 7;
    const int all_stone = std::max(std::min(plot.lowest(), plot.terrain().sea_level) - deepest_soil, 1);
    std::fill(&plot[{0, 0, 0}], &plot[{0, 1, 0}], std::uint16_t{Bedrock});
    std::fill(&plot[{0, 1, 0}], &plot[{0, all_stone, 0}], std::uint16_t{Stone});
    for (int z = 0; z < chunk_side; ++z)
        for (int x = 0; x < chunk_side; ++x) lay_stack(plot, {x, z}, all_stone);
}

void bury_ores(Plot& plot) {
    Random random{hash_at(seed_for(plot.terrain(), Use::Ores), plot.corner())};
    for (int y = 1; y < plot.summit(); ++y) {
        for (const Lode& lode : lodes) {
            if (!random.chance(lode.chance)) continue;
            const int x = random.range(0, chunk_side);
            const int z = random.range(0, chunk_side);
            if (static_cast<float>(y) < lode.ceiling * static_cast<float>(plot.site({x, z}).height))
                bury_vein(plot, lode, {x, y, z}, random);
        }
    }
}

} // namespace weft::voxel::natural
