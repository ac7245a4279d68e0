// A tunnel follows the line along which two noises are both zero, and a cavern is where a third is high.

#include "plot.hpp"

#include <weft/core/random.hpp>

#include <algorithm>
#include <utility>

namespace weft::voxel::natural {
namespace {

constexpr int lowest_cave = 2;
// In units of noise.
constexpr float tunnel_radius = 0.075F;
constexpr float cavern_wall = 0.37F;

/// The three noises, sampled every few blocks on a lattice that all plots share.
class CaveField {
public:
    static constexpr int spacing = 4;

    /// Covers the plot's cells from `first` to `last`, which may lie beyond it.
    CaveField(const Plot& plot, IVec3 first, IVec3 last)
        : first_(corner_below(first)), size_(corner_below(last) - first_ + IVec3{2, 2, 2}) {
        const Noise one(seed_for(plot.terrain(), Use::TunnelsA), {60, 2, 0.3F});
        const Noise other(seed_for(plot.terrain(), Use::TunnelsB), {60, 2, 0.3F});
        const Noise caverns(seed_for(plot.terrain(), Use::Caverns), {72, 2});
        const int count = size_.x * size_.y * size_.z;
        samples_.reserve(static_cast<std::size_t>(count));
        for (int z = 0; z < size_.z; ++z) {
            for (int x = 0; x < size_.x; ++x) {
                for (int y = 0; y < size_.y; ++y) {
                    IVec3 cell = (first_ + IVec3{x, y, z}) * spacing + IVec3{plot.corner().x, 0, plot.corner().y};
                    // Squashed in y, so that most of a cave is level enough to walk.
                    cell.y = cell.y * 7 / 4;
                    samples_.push_back({one.at(cell), other.at(cell), caverns.at(cell)});
                }
            }
        }
    }

    /// At the level of the lattice that is at or below `y`.
    [[nodiscard]] Vec3 at(IVec2 place, int y) const {
        const IVec3 corner = corner_below({place.x, y, place.y}) - first_;
        const auto sample = [&](int dx, int dz) {
            const int index = (corner.x + dx + (corner.z + dz) * size_.x) * size_.y + corner.y;
            return samples_[static_cast<std::size_t>(index)];
        };
        return between(between(sample(0, 0), sample(1, 0), place.x), between(sample(0, 1), sample(1, 1), place.x),
                       place.y);
    }

    [[nodiscard]] static Vec3 between(const Vec3& low, const Vec3& high, int position) {
        const float t = static_cast<float>(position & (spacing - 1)) / spacing;
        return {low.x + (high.x - low.x) * t, low.y + (high.y - low.y) * t, low.z + (high.z - low.z) * t};
    }

private:
    static IVec3 corner_below(IVec3 cell) { return {cell.x >> 2, cell.y >> 2, cell.z >> 2}; }

    IVec3 first_;
    IVec3 size_;
    std::vector<Vec3> samples_;
};

/// The lowest y that must stay: a roof over the caves, and a wall between them and any water.
int cave_limit(const Plot& plot, IVec2 place) {
    const Site site = plot.site(place);
    int limit = site.mouth > 0 ? site.height : site.height - 3;
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            const Site beside = plot.site({place.x + dx, place.y + dz});
            if (beside.biome == Biome::Sea) limit = std::min(limit, beside.height - 3);
        }
    }
    return limit;
}

bool is_solid_between(const Vec3& below, const Vec3& above) {
    const auto misses = [](float one, float other) {
        return math::min(one, other) > tunnel_radius || math::max(one, other) < -tunnel_radius;
    };
    return math::max(below.z, above.z) < cavern_wall && (misses(below.x, above.x) || misses(below.y, above.y));
}

bool is_hollow(const Vec3& field, int y, const Site& site) {
    constexpr float bore = tunnel_radius * tunnel_radius;
    const float off_line = field.x * field.x + field.y * field.y;
    if (off_line >= bore && field.z <= cavern_wall) return false;

    // Caves narrow as they near a limit, and so are not cut off flat.
    const auto depth = static_cast<float>(site.height - y);
    const float floor = math::smoothstep(0, 6, static_cast<float>(y));
    if (off_line < bore * floor * math::max(0.7F * site.mouth, math::smoothstep(3, 10, depth))) return true;
    return field.z > math::lerp(0.8F, cavern_wall, floor * math::smoothstep(4, 20, depth));
}

/// Furnishes the hollow from `floor` up to `roof`, which has rock over it.
void furnish(Plot& plot, IVec2 place, int floor, int roof) {
    const IVec3 cell{plot.corner().x + place.x, floor, plot.corner().y + place.y};
    const int room = roof - floor;
    if (room < 3 || plot.site(place).height - roof < 6) return;

    const auto spike = [&](int from, int step, int length, Material material) {
        for (int index = 0; index < length; ++index) plot[{place.x, from + index * step, place.y}] = material;
    };
    Random random{hash_at(seed_for(plot.terrain(), Use::CaveFloors), cell)};
    const Hash bed = hash_at(seed_for(plot.terrain(), Use::CrystalBeds), IVec3{cell.x >> 2, cell.y >> 3, cell.z >> 2});
    if (bed % 20 == 0 && random.chance(0.3F)) {
        const int length = random.range(1, std::min(room / 2, 3) + 1);
        const bool hangs = (bed >> 32U) % 3 == 0;
        spike(hangs ? roof - 1 : floor, hangs ? -1 : 1, length, Crystal);
    } else if (room >= 7 && random.chance(0.025F)) {
        spike(roof - 1, -1, random.range(2, room / 2 + 1), Stone);
        spike(floor, 1, random.range(0, room / 3 + 1), Stone);
    } else if (bed % 20 == 1 && random.chance(0.2F)) {
        spike(floor, 1, 1, Mushroom);
    }
}

void carve_stack(Plot& plot, const CaveField& field, IVec2 place) {
    const Site site = plot.site(place);
    const int limit = cave_limit(plot, place);
    int floor = 0; // Of the hollow that is being carved, if any.
    Vec3 above = field.at(place, 0);
    for (int base = 0; base <= limit; base += CaveField::spacing) {
        const Vec3 below = std::exchange(above, field.at(place, base + CaveField::spacing));
        if (floor == 0 && is_solid_between(below, above)) continue;
        for (int y = base; y < base + CaveField::spacing; ++y) {
            if (y >= lowest_cave && y < limit && is_hollow(CaveField::between(below, above, y), y, site)) {
                plot[{place.x, y, place.y}] = Air;
                if (floor == 0) floor = y;
            } else if (floor != 0) {
                furnish(plot, place, std::exchange(floor, 0), y);
            }
        }
    }
}

} // namespace

bool cave_opens_at(const Plot& plot, IVec2 place) {
    const Site site = plot.site(place);
    if (site.mouth <= 0) return false;
    const IVec3 cell{place.x, site.height - 1, place.y};
    const CaveField field(plot, cell, cell);
    const Vec3 below = field.at(place, cell.y);
    return is_hollow(CaveField::between(below, field.at(place, cell.y + CaveField::spacing), cell.y), cell.y, site);
}

void carve_caves(Plot& plot) {
    const CaveField field(plot, {}, {chunk_side - 1, plot.summit(), chunk_side - 1});
    for (int z = 0; z < chunk_side; ++z)
        for (int x = 0; x < chunk_side; ++x) carve_stack(plot, field, {x, z});
}

} // namespace weft::voxel::natural
