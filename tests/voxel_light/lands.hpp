#pragma once

#include <weft/core/random.hpp>
#include <weft/voxel/voxels.hpp>

#include <algorithm>

namespace lands {

using namespace weft;
using namespace weft::voxel;

inline const Block stone("stone");
inline const Block water("water");
inline const Block leaves("leaves");
inline const Block glass("glass");
inline const Block torch("torch");
inline const Block lamp("lamp");
inline const Block ember("ember");

inline const BlockTypes& block_types() {
    static const BlockTypes types({{.block = stone},
                                   {.block = water, .look = Look::Water, .dimming = 2},
                                   {.block = leaves, .look = Look::Cutout, .dimming = 1},
                                   {.block = glass, .look = Look::Cutout},
                                   {.block = torch, .look = Look::Post, .light = 14},
                                   {.block = lamp, .light = 15},
                                   {.block = ember, .look = Look::Water, .light = 6, .dimming = 9}});
    return types;
}

inline Block any_block(Random& random) {
    const std::array blocks{air, air, air, stone, stone, water, leaves, glass, torch, lamp, ember};
    return random.pick(blocks);
}

inline IVec3 any_cell(Random& random, IVec3 first, IVec3 last) {
    const int x = random.range(first.x, last.x + 1);
    const int y = random.range(first.y, last.y + 1);
    const int z = random.range(first.z, last.z + 1);
    return {x, y, z};
}

/// Stone up to y = 20, in a world 64 high.
inline Voxels plain() {
    return {block_types(), {.height = 64}, flat_land(std::vector(20, stone))};
}

/// Solid up to y = 32, and next to free to make.
inline std::vector<Chunk> slab(const Terrain& terrain, IVec2 /*column*/) {
    std::vector<Chunk> chunks(static_cast<std::size_t>(terrain.height / chunk_side));
    chunks[0] = Chunk(stone);
    return chunks;
}

inline Voxels slab_world(Generator generator = slab) {
    return {block_types(), {.height = 32}, std::move(generator)};
}

/// Stone with boxes cut out of it and hung over it, and a few lights.
inline std::vector<Chunk> jumbled_column(std::uint64_t seed) {
    Random random = Random::seeded(seed);
    std::vector chunks{Chunk(stone), Chunk(air)};
    const auto fill = [&](IVec3 first, IVec3 size, Block block) {
        for (int y = first.y; y < std::min(first.y + size.y, 64); ++y)
            for (int z = first.z; z < std::min(first.z + size.z, 32); ++z)
                for (int x = first.x; x < std::min(first.x + size.x, 32); ++x)
                    chunks[static_cast<std::size_t>(y / 32)].set({x, y % 32, z}, block);
    };
    for (const Block block : {stone, stone, stone, air, air, air, air, air, water, water, leaves, glass, air, air}) {
        const IVec3 first = any_cell(random, {0, block == air ? 0 : 28, 0}, {24, block == air ? 28 : 58, 24});
        const IVec3 size = any_cell(random, {6, 2, 6}, {24, 9, 24});
        fill({std::max(first.x - 8, 0), first.y, std::max(first.z - 8, 0)}, size + IVec3{4, 0, 4}, block);
    }
    for (const Block block : {torch, lamp, ember, torch}) fill(any_cell(random, {}, {31, 63, 31}), {1, 1, 1}, block);
    return chunks;
}

/// A world 64 high, of a few such columns in an order that the seed chooses.
inline Voxels jumble(std::uint64_t seed) {
    const auto generator = [](const Terrain& terrain, IVec2 column) {
        static const std::array kinds{jumbled_column(1), jumbled_column(2), jumbled_column(3), jumbled_column(4),
                                      jumbled_column(5)};
        Random random = Random::seeded(terrain.seed * 1000003 + static_cast<std::uint64_t>(column.x) * 1009 +
                                       static_cast<std::uint64_t>(column.y));
        return random.pick(kinds);
    };
    return {block_types(), {.seed = seed, .height = 64}, generator};
}

} // namespace lands
