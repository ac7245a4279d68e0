#include "plain_mesher.hpp"

namespace bench {
namespace {

using weft::voxel::chunk_side;
using weft::voxel::Face;
using weft::voxel::Quad;

constexpr int step_z = PaddedChunk::side;
constexpr int step_y = step_z * step_z;

/// Sky and block light in halves of a word, so that one sum and one product serve both.
std::uint64_t apart(std::uint8_t light) {
    return static_cast<std::uint64_t>(light >> 4) << 32U | (light & 15U);
}

/// Without a branch or a division.
template <int U, int V>
[[gnu::always_inline]] inline void shade_plainly(const std::uint8_t* blocks, const std::uint8_t* light, Quad& quad) {
    static constexpr std::array<std::uint64_t, 4> reciprocals{256, 342, 512, 1024}; // In 1024ths, by occlusion.
    unsigned occlusions = 0;
#pragma GCC unroll 4
    for (unsigned corner = 0; corner < 4; ++corner) {
        const int u = corner % 2 == 0 ? -U : U;
        const int v = corner / 2 == 0 ? -V : V;
        const unsigned beside_u = blocks[u] != 0 ? 1 : 0;
        const unsigned beside_v = blocks[v] != 0 ? 1 : 0;
        const unsigned across = (blocks[u + v] != 0 ? 1U : 0U) | (beside_u & beside_v);
        const unsigned occlusion = beside_u + beside_v + across;
        const std::uint64_t total =
            apart(light[0]) + apart(light[u]) + apart(light[v]) + (apart(light[u + v]) & (std::uint64_t{across} - 1));
        const std::uint64_t mean = total * reciprocals[occlusion] + 0x200'0000'0200U;
        quad.light[corner] = static_cast<std::uint8_t>(mean >> 42U << 4U | mean >> 10U);
        occlusions |= occlusion << 2 * corner;
    }
    quad.occlusion = static_cast<std::uint8_t>(occlusions);
}

template <bool Shaded>
void mesh_cells(const PaddedChunk& chunk, const PlainTiles& tiles, std::vector<Quad>& quads) {
    static constexpr Quad blank{.light = {0xf0, 0xf0, 0xf0, 0xf0}};
    for (int y = 0; y < chunk_side; ++y) {
        for (int z = 0; z < chunk_side; ++z) {
            const int first = (y + 1) * step_y + (z + 1) * step_z + 1;
            const std::uint8_t* const blocks = chunk.blocks.data() + first;
            const std::uint8_t* const light = chunk.light.data() + first;
            for (int x = 0; x < chunk_side; ++x) {
                const std::uint8_t block = blocks[x];
                if (block == 0) continue;
                const auto test = [&]<Face Side, int Ahead, int U, int V> {
                    if (blocks[x + Ahead] != 0) [[likely]]
                        return;
                    quads.push_back(blank);
                    Quad& quad = quads.back();
                    quad.x = static_cast<std::uint8_t>(x);
                    quad.y = static_cast<std::uint8_t>(y);
                    quad.z = static_cast<std::uint8_t>(z);
                    quad.face = Side;
                    quad.tile = tiles[block][static_cast<std::size_t>(Side)];
                    if constexpr (Shaded) shade_plainly<U, V>(blocks + x + Ahead, light + x + Ahead, quad);
                };
                test.template operator()<Face::West, -1, step_z, step_y>();
                test.template operator()<Face::East, 1, step_z, step_y>();
                test.template operator()<Face::Bottom, -step_y, 1, step_z>();
                test.template operator()<Face::Top, step_y, 1, step_z>();
                test.template operator()<Face::North, -step_z, 1, step_y>();
                test.template operator()<Face::South, step_z, 1, step_y>();
            }
        }
    }
}

} // namespace

void mesh_plainly(const PaddedChunk& chunk, const PlainTiles& tiles, bool shaded, weft::voxel::ChunkMesh& mesh) {
    mesh.opaque.clear();
    (shaded ? mesh_cells<true> : mesh_cells<false>)(chunk, tiles, mesh.opaque);
}

} // namespace bench
