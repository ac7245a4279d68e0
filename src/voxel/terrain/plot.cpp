#include "plot.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::voxel::natural {
namespace {

std::span<const Block> material_blocks() {
    static const std::vector<Block> blocks = [] {
        constexpr std::array<std::string_view, Crystal + 1> names{
            "air",           "bedrock",    "stone",      "dirt",        "grass",      "sand",
            "sandstone",     "gravel",     "snow",       "snowy_grass", "ice",        "water",
            "oak_log",       "birch_log",  "spruce_log", "cactus",      "oak_leaves", "birch_leaves",
            "spruce_leaves", "tall_grass", "poppy",      "buttercup",   "bluebell",   "dry_bush",
            "mushroom",      "coal_ore",   "iron_ore",   "gold_ore",    "crystal"};
        return std::vector<Block>(names.begin(), names.end());
    }();
    return blocks;
}

IVec2 corner_of(IVec2 column) {
    // Short of where a neighbour's place would overflow.
    constexpr int furthest = (1 << 26) - 2;
    if (column.x < -furthest || column.x > furthest || column.y < -furthest || column.y > furthest)
        throw Error(concat("natural_land cannot make the column at ", column.x, ", ", column.y, "; columns lie within ",
                           furthest, " of the origin"));
    return column * chunk_side;
}

} // namespace

Plot::Plot(const Terrain& terrain, IVec2 column)
    : terrain_(terrain), relief_(terrain), corner_(corner_of(column)), cells_(index_of({0, terrain.height, 0})) {
    sites_.reserve(std::size_t{rimmed_side} * rimmed_side);
    for (int z = -1; z <= chunk_side; ++z) {
        for (int x = -1; x <= chunk_side; ++x) {
            sites_.push_back(relief_.at(corner_ + IVec2{x, z}));
            if (!contains({x, 0, z})) continue;
            lowest_ = std::min(lowest_, sites_.back().height);
            summit_ = std::max(summit_, sites_.back().height);
        }
    }
}

Site Plot::site(IVec2 place) const {
    if (place.x < -1 || place.x > chunk_side || place.y < -1 || place.y > chunk_side)
        return relief_.at(corner_ + place);
    const int index = place.x + 1 + (place.y + 1) * rimmed_side;
    return sites_[static_cast<std::size_t>(index)];
}

int Plot::drop(IVec2 place) const {
    return site(place).height - std::min({site({place.x - 1, place.y}).height, site({place.x + 1, place.y}).height,
                                          site({place.x, place.y - 1}).height, site({place.x, place.y + 1}).height});
}

std::vector<Chunk> Plot::chunks() const {
    std::vector<Chunk> chunks;
    chunks.reserve(cells_.size() / chunk_volume);
    for (std::size_t first = 0; first < cells_.size(); first += chunk_volume) {
        const auto cells = std::span(cells_).subspan(first).first<chunk_volume>();
        // Compared with itself one cell on, this is a memcmp.
        if (std::equal(cells.data() + 1, cells.data() + chunk_volume, cells.data())) {
            chunks.emplace_back(material_blocks()[cells[0]]);
        } else {
            chunks.emplace_back(material_blocks(), cells);
        }
    }
    return chunks;
}

} // namespace weft::voxel::natural

namespace weft::voxel {

std::vector<Chunk> natural_land(const Terrain& terrain, IVec2 column) {
    natural::Plot plot(terrain, column);
    natural::lay_ground(plot);
    natural::bury_ores(plot);
    natural::carve_caves(plot);
    natural::grow_trees(plot);
    natural::sow_plants(plot);
    return plot.chunks();
}

Ground natural_ground(const Terrain& terrain, IVec2 place) {
    const natural::Site site = natural::Relief(terrain).at(place);
    return {site.height, site.biome};
}

} // namespace weft::voxel
