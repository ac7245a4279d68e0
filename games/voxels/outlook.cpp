#include "outlook.hpp"

#include <algorithm>

namespace voxels {
namespace {

using voxel::Biome, voxel::Ground;

constexpr int survey_spacing = 16;
constexpr int survey_reach = 25; ///< In samples from the origin, for places to stand.
constexpr int view_depth = 7;    ///< In samples.
constexpr std::array<IVec2, 8> compass{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// The lie of the land, without making any of it.
class Survey {
public:
    explicit Survey(const voxel::Terrain& terrain) {
        for (int z = -half; z <= half; ++z)
            for (int x = -half; x <= half; ++x)
                samples_.push_back(voxel::natural_ground(terrain, IVec2{x, z} * survey_spacing));
    }

    const Ground& operator[](IVec2 place) const {
        const int index = (place.y + half) * (2 * half + 1) + place.x + half;
        return samples_[static_cast<std::size_t>(index)];
    }

private:
    static constexpr int half = survey_reach + 2 * view_depth;

    std::vector<Ground> samples_;
};

struct Prospect {
    int merit = 0;
    IVec2 place;
    IVec2 way;
};

int merit_of_view(const Survey& survey, IVec2 place, IVec2 way, int sea_level) {
    const Ground& here = survey[place];
    int water = 0;
    int woods = 0;
    int peak = 0;
    int in_the_way = 0;
    for (int depth = 1; depth <= view_depth; ++depth) {
        for (int side = -depth / 2; side <= depth / 2; ++side) {
            const Ground& there = survey[place + way * depth + IVec2{-way.y, way.x} * side];
            const int rise = there.height - here.height;
            if (depth <= 2) in_the_way += math::max(rise, 0) + (there.biome == Biome::Forest ? 6 : 0);
            if (depth >= 2 && depth <= 4 && there.height < sea_level) ++water;
            if (depth >= 3 && there.biome == Biome::Forest) ++woods;
            if (depth >= 4) peak = math::max(peak, rise);
        }
    }
    return 8 * math::min(water, 6) + 4 * math::min(woods, 6) + math::min(peak, 45) +
           2 * math::min(here.height - sea_level, 7) - 4 * in_the_way;
}

/// Somewhere to build, and not a mountainside.
int merit_of_ground(const Survey& survey, IVec2 place) {
    int unevenness = 0;
    for (const IVec2 way : compass) unevenness += math::abs(survey[place + way].height - survey[place].height);
    return (survey[place].biome == Biome::Plains ? 100 : 0) - 2 * math::max(unevenness - 12, 0);
}

/// Each way to look from each dry place, best first.
std::vector<Prospect> prospects_of(const voxel::Terrain& terrain) {
    const Survey survey(terrain);
    std::vector<Prospect> prospects;
    for (int z = -survey_reach; z <= survey_reach; ++z) {
        for (int x = -survey_reach; x <= survey_reach; ++x) {
            if (survey[{x, z}].height <= terrain.sea_level) continue;
            const int ground = merit_of_ground(survey, {x, z});
            for (const IVec2 way : compass)
                prospects.push_back({ground + merit_of_view(survey, {x, z}, way, terrain.sea_level), {x, z}, way});
        }
    }
    const auto rank = [](const Prospect& it) {
        return std::array{-it.merit, it.place.x, it.place.y, it.way.x, it.way.y};
    };
    std::ranges::sort(prospects, {}, rank);
    return prospects;
}

/// The survey knows nothing of trees, or of the mouths of caves.
bool is_open(const Voxels& land, IVec3 cell, Vec3 way) {
    if (land.height_at({cell.x, cell.z}) != cell.y || is_water(land.type_at(cell))) return false;
    const Vec3 across{-way.z, 0, way.x};
    // From the eye, and from where the title's camera is.
    for (const float height : {1.5F, 7.5F})
        for (const float side : {-0.6F, -0.3F, 0.0F, 0.3F, 0.6F})
            if (voxel::cast_ray(land, raised(foot_of(cell), height), way + across * side, 14)) return false;
    return true;
}

} // namespace

Outlook find_outlook(const Voxels& land) {
    constexpr std::size_t most_visits = 48;
    const std::vector<Prospect> prospects = prospects_of(land.terrain());
    for (const Prospect& prospect : std::span(prospects).first(math::min(prospects.size(), most_visits))) {
        const IVec2 place = prospect.place * survey_spacing;
        const IVec3 cell{place.x, voxel::natural_ground(land.terrain(), place).height, place.y};
        const Vec3 way = weft::normalize(weft::to_vec3(IVec3{prospect.way.x, 0, prospect.way.y}));
        if (is_open(land, cell, way)) return {foot_of(cell), yaw_of(way), -0.08F};
    }
    const IVec2 place = prospects.empty() ? IVec2{} : prospects.front().place * survey_spacing;
    IVec3 cell{place.x, land.height_at(place), place.y};
    while (is_water(land.type_at(cell))) ++cell.y;
    return {foot_of(cell)};
}

} // namespace voxels
