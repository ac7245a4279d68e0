// An elevation is in blocks above the sea, in a world with room for all of it. `height_of` fits it to the real one.

#include "relief.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft::voxel::natural {
namespace {

constexpr float highest_peak = 78;
constexpr float deepest_sea = 24;
constexpr float desert_heat = 0.27F;
constexpr float tundra_heat = -0.3F;

/// The elevation of level land, by how far inland it is.
float shelf(float inland) {
    constexpr std::array<Vec2, 7> profile{
        {{-0.5F, -20}, {-0.16F, -10}, {-0.04F, -2.5F}, {0, 0}, {0.04F, 2.4F}, {0.2F, 5.5F}, {0.7F, 11}}};
    std::size_t next = 1;
    while (next + 1 < profile.size() && profile[next].x < inland) ++next;
    const Vec2 from = profile[next - 1];
    const Vec2 to = profile[next];
    return math::lerp(from.y, to.y, math::clamp(math::inverse_lerp(from.x, to.x, inland), 0, 1));
}

/// Folds noise into crests of height 1.
float crest(float noise) {
    const float fold = 1 - math::sqrt(noise * noise + 0.001F);
    return fold * fold;
}

/// Turns a slope into ledges with cliffs between them.
float terraced(float elevation, float step) {
    const float ledge = math::floor(elevation / step);
    return (ledge + math::smoothstep(0.42F, 0.58F, elevation / step - ledge)) * step;
}

/// `distance` is from the middle of the river, in units of its noise.
float cut_by_river(float elevation, float distance) {
    const float bed = -4 + 5.2F * math::smoothstep(0, 0.028F, distance);
    if (elevation <= bed) return elevation;
    return math::lerp(bed, elevation, math::smoothstep(0.008F, 0.075F + elevation * 0.002F, distance));
}

Biome biome_of(const Site& site, int sea_level, bool mountainous, bool coastal) {
    if (site.height < sea_level) return Biome::Sea;
    if (mountainous) return Biome::Mountains;
    if (site.frozen) return Biome::Tundra;
    if (coastal) return Biome::Beach;
    if (site.arid) return Biome::Desert;
    return site.rain > 0 ? Biome::Forest : Biome::Plains;
}

} // namespace

Relief::Relief(const Terrain& terrain)
    : terrain_(terrain), bend_x_(seed_for(terrain, Use::BendX), {110, 2}),
      bend_z_(seed_for(terrain, Use::BendZ), {110, 2}), continents_(seed_for(terrain, Use::Continents), {470, 4}),
      hills_(seed_for(terrain, Use::Hills), {72, 3, 0.42F}), roughness_(seed_for(terrain, Use::Roughness), {230}),
      ranges_(seed_for(terrain, Use::Ranges), {290}), ridges_(seed_for(terrain, Use::Ridges), {140, 2, 0.4F}),
      crags_(seed_for(terrain, Use::Crags), {44, 4, 0.55F}), spurs_(seed_for(terrain, Use::Spurs), {58}),
      rivers_(seed_for(terrain, Use::Rivers), {460, 2, 0.4F}), dunes_(seed_for(terrain, Use::Dunes), {42}),
      heat_(seed_for(terrain, Use::Heat), {390, 2, 0.3F}), rain_(seed_for(terrain, Use::Rain), {170, 2}),
      fray_(seed_for(terrain, Use::Fray), {13, 2, 0.7F}), mouths_(seed_for(terrain, Use::Mouths), {70}) {
    if (terrain.version != 1)
        throw Error(concat("natural_land has no version ", terrain.version,
                           ", only version 1; the world may have been saved by a newer program"));
    if (terrain.height < chunk_side || terrain.height > 1024 || terrain.height % chunk_side != 0)
        throw Error(concat("natural_land cannot make a terrain with a height of ", terrain.height,
                           "; it is a multiple of 32 from 32 to 1024"));
}

float Relief::lowland(IVec2 place, Vec2 bend, float inland, float desert) const {
    const float swell = math::lerp(9, 26, math::smoothstep(-0.3F, 0.45F, roughness_.at(place))) * (1 - 0.55F * desert);
    // The hollows between hills that dip below the sea are lakes.
    const float hills = (hills_.at(place) + 0.14F) * math::lerp(4, swell, math::smoothstep(0.02F, 0.2F, inland));
    const float dunes = desert > 0 ? 5 * crest(dunes_.at(place, bend)) * math::smoothstep(0, 0.1F, inland) : 0;
    return shelf(inland) + hills + dunes * desert;
}

float Relief::mountain(IVec2 place, Vec2 bend, float range, float desert) const {
    const float crags = crags_.at(place);
    const float ridge = crest(1.3F * ridges_.at(place, bend * 0.5F));
    const float spur = crest(1.5F * spurs_.at(place, bend * 0.3F));
    const float peak = range * (9 + ridge * (38 + 26 * spur) + 5 * spur + 16 * crags);
    const float cliffs = 0.85F * math::smoothstep(-0.22F, 0.12F, crags) * (1 - math::smoothstep(34, 50, peak));
    const float alpine = math::lerp(peak, terraced(peak, 13), cliffs);
    const float mesa = math::lerp(peak * 0.6F, terraced(peak * 0.6F, 10), 0.85F);
    return math::lerp(alpine, mesa, desert);
}

int Relief::height_of(float elevation) const {
    const int shore = math::clamp(terrain_.sea_level, 4, terrain_.height - 8);
    const float room = elevation > 0 ? static_cast<float>(terrain_.height - 2 - shore) / highest_peak
                                     : static_cast<float>(shore - 2) / deepest_sea;
    // Room to spare goes to the mountains alone, so that hills stay easy to walk.
    const float spare = math::clamp(room - 1, 0, 1) * math::max(elevation - 24, 0.0F);
    const int rise = math::floor_to_int(elevation * math::min(room, 1.0F) + spare);
    return math::clamp(shore + rise, 2, terrain_.height - 1);
}

Site Relief::at(IVec2 place) const {
    const Vec2 bend = Vec2{bend_x_.at(place), bend_z_.at(place)} * 42;
    const float inland = continents_.at(place, bend) + 0.17F;
    const float heat = heat_.at(place, bend);
    const float desert = math::smoothstep(desert_heat - 0.07F, desert_heat + 0.05F, heat);
    const float range =
        math::smoothstep(0.05F, 0.55F, ranges_.at(place, bend)) * math::smoothstep(-0.06F, 0.2F, inland);

    const float fray = fray_.at(place);
    float elevation = lowland(place, bend, inland, desert) + fray * (0.9F + 3 * range);
    if (range > 0) elevation += mountain(place, bend, range, desert);
    // Rivers rise at the feet of mountains.
    elevation = cut_by_river(elevation, math::abs(rivers_.at(place, bend)) + 0.3F * range * range);
    // Summits near the limit are rounded, not sliced off.
    if (const float excess = elevation - (highest_peak - 16); excess > 0) elevation -= excess * excess / (excess + 16);

    Site site;
    site.height = height_of(elevation);
    site.fray = fray;
    const float felt_heat = heat + 0.018F * site.fray;
    const float felt_elevation = elevation + 7 * site.fray;
    site.arid = felt_heat > desert_heat;
    site.frozen = felt_heat < tundra_heat || (!site.arid && felt_elevation > 46 + 24 * heat);
    site.above_trees = felt_elevation > 37;
    site.rain = rain_.at(place, bend) - 0.04F + 0.05F * site.fray;
    site.mouth = math::smoothstep(-0.1F, 0.1F, mouths_.at(place)) * math::smoothstep(2.5F, 5.5F, elevation);
    const bool coastal = elevation + site.fray < math::lerp(2.1F, 0.2F, math::smoothstep(0.03F, 0.16F, inland));
    site.biome = biome_of(site, terrain_.sea_level, range > 0.2F && felt_elevation > 24, coastal);
    return site;
}

} // namespace weft::voxel::natural
