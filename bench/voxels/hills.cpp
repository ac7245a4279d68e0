#include "hills.hpp"

#include <weft/voxel/noise.hpp>

#include <algorithm>

namespace bench {
namespace {

using namespace weft::voxel;
using weft::IVec2;
using weft::IVec3;

/// In chunks. The outermost are only there to be neighbours.
constexpr IVec3 hill_chunks{8, 4, 8};
constexpr IVec3 hill_cells = hill_chunks * chunk_side;

enum Kind : std::uint8_t { Air, Grass, Dirt, Stone };

template <class Visit>
void each_place(IVec3 first, IVec3 end, Visit visit) {
    for (int y = first.y; y < end.y; ++y)
        for (int z = first.z; z < end.z; ++z)
            for (int x = first.x; x < end.x; ++x) visit(IVec3{x, y, z});
}

template <class T>
struct Volume {
    IVec3 size;
    std::vector<T> values = std::vector<T>(static_cast<std::size_t>(size.x * size.y * size.z));

    T& operator[](IVec3 at) { return values[static_cast<unsigned>((at.y * size.z + at.z) * size.x + at.x)]; }
    [[nodiscard]] bool holds(IVec3 at) const {
        return std::min({at.x, at.y, at.z}) >= 0 && at.x < size.x && at.y < size.y && at.z < size.z;
    }
};

Volume<std::uint8_t> shape_hills(Wavelengths wavelengths) {
    const Noise heights(1, {.wavelength = wavelengths.hills, .count = 3});
    const Noise caves(2, {.wavelength = wavelengths.caves, .count = 2});
    Volume<std::uint8_t> kinds{hill_cells};
    each_place({}, {hill_cells.x, 1, hill_cells.z}, [&](IVec3 cell) {
        const int top = 78 + static_cast<int>(28 * heights.at(IVec2{cell.x, cell.z}));
        for (; cell.y <= top; ++cell.y)
            if (caves.at(cell) < 0.25F) kinds[cell] = cell.y == top ? Grass : cell.y > top - 4 ? Dirt : Stone;
    });
    return kinds;
}

/// The levels that spread from cells in full light.
Volume<std::uint8_t> flood(Volume<std::uint8_t>& kinds, std::vector<IVec3> queue) {
    Volume<std::uint8_t> levels{hill_cells};
    for (const IVec3 cell : queue) levels[cell] = max_light;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const IVec3 from = queue[next];
        for (std::size_t face = 0; face < face_count; ++face) {
            const IVec3 to = from + normal_of(static_cast<Face>(face));
            if (!kinds.holds(to) || kinds[to] != Air || levels[to] + 1 >= levels[from]) continue;
            levels[to] = static_cast<std::uint8_t>(levels[from] - 1);
            queue.push_back(to);
        }
    }
    return levels;
}

Volume<std::uint8_t> light_hills(Volume<std::uint8_t>& kinds) {
    std::vector<IVec3> under_sky;
    std::vector<IVec3> lamps;
    each_place({}, {hill_cells.x, 1, hill_cells.z}, [&](IVec3 cell) {
        for (cell.y = hill_cells.y - 1; cell.y >= 0 && kinds[cell] == Air; --cell.y) under_sky.push_back(cell);
        for (; cell.y >= 0; --cell.y)
            if (kinds[cell] == Air && hash_at(3, cell) % 4096 == 0) lamps.push_back(cell);
    });
    Volume<std::uint8_t> light = flood(kinds, std::move(lamps));
    const Volume<std::uint8_t> sky = flood(kinds, std::move(under_sky));
    for (std::size_t cell = 0; cell < light.values.size(); ++cell)
        light.values[cell] = Light{sky.values[cell], light.values[cell]}.packed();
    return light;
}

} // namespace

Hills make_hills(Wavelengths wavelengths) {
    const std::array<Block, 4> palette{air, Block("grass"), Block("dirt"), Block("stone")};
    Hills hills{.tiles = {{{}, {1, 1, 2, 0, 1, 1}, {2, 2, 2, 2, 2, 2}, {3, 3, 3, 3, 3, 3}}}};
    std::vector<BlockType> types;
    for (const Kind kind : {Grass, Dirt, Stone}) types.push_back({.block = palette[kind], .tiles = hills.tiles[kind]});
    hills.types = BlockTypes(types);

    Volume<std::uint8_t> kinds = shape_hills(wavelengths);
    Volume<std::uint8_t> light = light_hills(kinds);
    Volume<weft::Shared<Chunk>> chunks{hill_chunks};
    Volume<weft::Shared<ChunkLight>> lit{hill_chunks};
    constexpr IVec3 one{1, 1, 1};
    each_place({}, hill_chunks, [&](IVec3 place) {
        std::array<std::uint16_t, chunk_volume> cells{};
        std::array<std::uint8_t, chunk_volume> levels{};
        each_place(place * chunk_side, (place + one) * chunk_side, [&](IVec3 cell) {
            cells[index_of(within_chunk(cell))] = kinds[cell];
            levels[index_of(within_chunk(cell))] = light[cell];
        });
        chunks[place] = Chunk(palette, cells);
        lit[place] = ChunkLight(levels);
    });

    each_place(one, hill_chunks - one, [&](IVec3 place) {
        if (chunks[place]->bits() == 0) return;
        Neighborhood& around = hills.packed.emplace_back();
        each_place(-one, one * 2, [&](IVec3 offset) {
            around.blocks[Neighborhood::slot(offset)] = chunks[place + offset];
            around.light[Neighborhood::slot(offset)] = lit[place + offset];
        });
        PaddedChunk& padded = hills.padded.emplace_back();
        std::size_t next = 0;
        each_place(place * chunk_side - one, (place + one) * chunk_side + one, [&](IVec3 cell) {
            padded.blocks[next] = kinds[cell];
            padded.light[next++] = light[cell];
        });
    });
    return hills;
}

} // namespace bench
