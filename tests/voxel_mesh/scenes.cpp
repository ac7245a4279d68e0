#include "scenes.hpp"

void weft::voxel::PrintTo(const Quad& quad, std::ostream* out) {
    *out << "(" << +quad.x << ", " << +quad.y << ", " << +quad.z << ") face " << static_cast<int>(quad.face) << ", "
         << +quad.width << " x " << +quad.height << ", tile " << quad.tile << ", look " << static_cast<int>(quad.look)
         << ", glow " << +quad.glow << ", flags " << +quad.flags << ", corners";
    for (std::size_t corner = 0; corner < 4; ++corner)
        *out << ' ' << quad.light[corner] / 16 << '/' << quad.light[corner] % 16 << '/'
             << (quad.occlusion >> 2 * corner & 3);
}

namespace mesh_test {
namespace {

template <class Visit>
void each_cell(IVec3 first, IVec3 last, Visit visit) {
    for (int y = first.y; y <= last.y; ++y)
        for (int z = first.z; z <= last.z; ++z)
            for (int x = first.x; x <= last.x; ++x) visit(IVec3{x, y, z});
}

} // namespace

const std::vector<Block>& every_block() {
    static const std::vector<Block> blocks{air, stone,  water, glass, grass, leaves,
                                           oil, flower, torch, lamp,  ghost, unknown};
    return blocks;
}

const BlockTypes& test_types() {
    const auto all = [](std::uint16_t tile) { return std::array{tile, tile, tile, tile, tile, tile}; };
    static const BlockTypes types(
        std::vector<BlockType>{{.block = stone, .tiles = all(1)},
                               {.block = grass, .tiles = {10, 11, 12, 13, 14, 15}},
                               {.block = lamp, .tiles = all(2), .light = 15},
                               {.block = glass, .look = Look::Cutout, .tiles = all(3)},
                               {.block = leaves, .look = Look::Cutout, .tiles = all(4), .sways = true},
                               {.block = water, .look = Look::Water, .tiles = all(5)},
                               {.block = oil, .look = Look::Water, .tiles = all(6)},
                               {.block = flower, .look = Look::Cross, .tiles = all(7), .sways = true},
                               {.block = torch, .look = Look::Post, .tiles = {20, 21, 22, 23, 24, 25}, .light = 14},
                               {.block = ghost, .look = Look::Empty}});
    return types;
}

Scene::Scene(Block everywhere, Light lit) {
    blocks.fill(Chunk(everywhere));
    light.fill(ChunkLight(lit));
}

void Scene::set(IVec3 cell, Block block) {
    blocks[slot(chunk_of(cell))].write().set(within_chunk(cell), block);
}

void Scene::fill(IVec3 first, IVec3 last, Block block) {
    each_cell(first, last, [&](IVec3 cell) { set(cell, block); });
}

void Scene::shine(IVec3 cell, Light lit) {
    light[slot(chunk_of(cell))].write().set(within_chunk(cell), lit);
}

void Scene::scatter(Random& random, std::span<const Block> palette, int boxes, int longest) {
    const auto triple = [&](int low, int high) {
        IVec3 drawn;
        for (int* part : {&drawn.x, &drawn.y, &drawn.z}) *part = random.range(low, high);
        return drawn;
    };
    for (int box = 0; box < 2 * boxes; ++box) {
        const IVec3 first = triple(-1 - longest / 2, chunk_side + 1);
        const IVec3 last = first + triple(0, longest);
        if (box % 2 == 0) {
            fill(first, last, random.pick(palette));
        } else {
            const Light lit = Light::unpacked(static_cast<std::uint8_t>(random.below(256)));
            each_cell(first, last, [&](IVec3 cell) { shine(cell, lit); });
        }
    }
}

ChunkMesh Scene::mesh(const MeshOptions& options) const {
    ChunkMesh made;
    mesh_chunk(*this, test_types(), made, options);
    return made;
}

Chunk random_chunk(Random& random, std::span<const Block> palette) {
    std::vector<std::uint16_t> cells(chunk_volume);
    for (std::size_t cell = 0; cell < chunk_volume; ++cell)
        cells[cell] = static_cast<std::uint16_t>(cell % palette.size());
    random.shuffle(cells);
    return {palette, std::span<const std::uint16_t, chunk_volume>(cells)};
}

} // namespace mesh_test
