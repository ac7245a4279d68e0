#pragma once

// A few blocks, cheap land, and a simulation that has them.

#include "support/blocks.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/voxel/queries.hpp>

#include <ostream>

namespace weft {

inline void PrintTo(IVec3 v, std::ostream* out) {
    *out << concat(v.x, ' ', v.y, ' ', v.z);
}

inline void PrintTo(DVec3 v, std::ostream* out) {
    *out << concat(v.x, ' ', v.y, ' ', v.z);
}

} // namespace weft

namespace small_world {

using namespace weft::voxel;
using support::error_from, support::mentions;
using weft::DVec3, weft::IVec2, weft::IVec3, weft::Vec3;

inline const Block stone("stone");
inline const Block dirt("dirt");
inline const Block water("water");

inline constexpr std::string_view block_file = R"({"blocks": [
    {"name": "stone", "tiles": 0}, {"name": "dirt", "tiles": 1}, {"name": "water", "look": "water", "tiles": 2}]})";

inline BlockTypes few_types() {
    return support::parse_blocks(block_file, "blocks.json").value();
}

/// Stone below y = 4.
inline Voxels level_world() {
    return {few_types(), {.height = 64}, flat_land({stone, stone, stone, stone})};
}

/// Each column is stone up to a height from 1 to 16 that follows from the seed and its place.
inline std::vector<Chunk> terraces(const Terrain& terrain, IVec2 column) {
    const auto place = static_cast<std::uint64_t>(std::int64_t{column.x} * 7919 + column.y);
    std::vector<Chunk> chunks(static_cast<std::size_t>(terrain.height / chunk_side));
    chunks[0].fill({}, {31, static_cast<int>(weft::hash_combine(terrain.seed, place) % 16), 31}, stone);
    return chunks;
}

struct Game {
    explicit Game(const weft::SimulationOptions& options = {.seed = 7},
                  VoxelOptions voxel_options = {.terrain = {.height = 64}, .generator = terraces})
        : simulation(options), voxels(prepare(std::move(voxel_options))) {}

    Voxels prepare(VoxelOptions options) {
        folder.put("blocks.json", block_file);
        simulation.assets().add_root(folder.path());
        weft::add_voxels(simulation, std::move(options));
        return Voxels(simulation);
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick().value();
    }

    support::ScratchFolder folder;
    weft::Simulation simulation;
    weft::World& world = simulation.world();
    Voxels voxels;
};

/// A tick system whose edits depend on the land.
inline void dig_and_build(Voxels& voxels, weft::Random& random) {
    const int x = random.range(-70, 70);
    const int z = random.range(-70, 70);
    const int top = voxels.height_at({x, z});
    if (random.chance(0.5F))
        voxels.set({x, top, z}, dirt);
    else if (top > 0)
        voxels.set({x, top - 1, z}, air);
}

} // namespace small_world
