#pragma once

#include <weft/voxel/mesh_stream.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace lands {

using namespace weft;
using namespace weft::voxel;

/// The rules of light as the manual gives them, by the plainest flood there is. It shares no code with the engine's.
class PlainFlood {
public:
    /// For the cells from `-reach` to `reach - 1` in x and z.
    explicit PlainFlood(const Voxels& voxels, int reach = 33)
        : voxels_(voxels.copy()), reach_(reach), half_(reach + max_light), side_(2 * half_ + 2),
          height_(voxels.terrain().height), cells_(static_cast<std::size_t>(side_ * side_ * (height_ + 2))) {
        std::vector<int> sky;
        std::vector<int> glowing;
        for (int z = -half_; z < half_; ++z)
            for (int x = -half_; x < half_; ++x) read_shaft(x, z, sky, glowing);
        flood(sky, &Cell::sky);
        flood(glowing, &Cell::block);
    }

    [[nodiscard]] Light at(IVec3 place) const {
        const Cell& cell = cells_[static_cast<std::size_t>(index(place.x, place.y, place.z))];
        return {static_cast<std::uint8_t>(cell.sky), static_cast<std::uint8_t>(cell.block)};
    }

    /// Of a chunk that lies within the reach, with a cell to spare.
    [[nodiscard]] ChunkMesh mesh(IVec3 chunk) const {
        Neighborhood around;
        for (int slot = 0; slot < 27; ++slot) {
            const IVec3 offset{slot % 3 - 1, slot / 9 - 1, slot / 3 % 3 - 1};
            const IVec3 place = chunk + offset;
            around.blocks[Neighborhood::slot(offset)] = place.y < 0 ? Chunk(Block("unknown")) : voxels_.chunk(place);
            around.light[Neighborhood::slot(offset)] = light_near(place, chunk);
        }
        ChunkMesh made;
        mesh_chunk(around, voxels_.types(), made);
        return made;
    }

    [[nodiscard]] testing::AssertionResult agrees_with(const MeshStream& stream) const {
        for (int y = 0; y < height_; ++y) {
            for (int z = -reach_; z < reach_; ++z) {
                for (int x = -reach_; x < reach_; ++x) {
                    const std::optional<Light> found = stream.light_at({x, y, z});
                    const Light wanted = at({x, y, z});
                    if (found && *found == wanted) continue;
                    return testing::AssertionFailure()
                           << "at " << x << " " << y << " " << z << " the light is " << std::hex
                           << (found ? found->packed() : -1) << ", not " << +wanted.packed();
                }
            }
        }
        return testing::AssertionSuccess();
    }

private:
    /// Opaque until it is read, which walls the rest in.
    struct Cell {
        int cost = 100;
        int sky = 0;
        int block = 0;
    };

    [[nodiscard]] int index(int x, int y, int z) const {
        return ((z + half_ + 1) * side_ + x + half_ + 1) * (height_ + 2) + y + 1;
    }

    void read_shaft(int x, int z, std::vector<int>& sky, std::vector<int>& glowing) {
        int place = index(x, height_, z);
        Cell* cell = &cells_[static_cast<std::size_t>(place)];
        cell->sky = max_light;
        sky.push_back(place);
        for (int layer = height_ / chunk_side - 1; layer >= 0; --layer) {
            const Shared<Chunk> shared = voxels_.chunk({x >> 5, layer, z >> 5});
            const Chunk& chunk = *shared;
            const BlockTypes& types = voxels_.types();
            for (int y = chunk_side - 1; y >= 0; --y) {
                const BlockType& type = types[chunk.get({x & 31, y, z & 31})];
                --cell;
                --place;
                if (type.look != Look::Opaque) cell->cost = 1 + type.dimming;
                cell->block = type.light;
                if (type.light != 0) glowing.push_back(place);
            }
        }
    }

    void flood(std::vector<int>& queue, int Cell::* level) {
        Cell* cells = cells_.data();
        const int shaft = height_ + 2;
        const int steps[] = {-1, 1, -shaft, shaft, -shaft * side_, shaft * side_};
        const bool is_sky = level == &Cell::sky;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int from = queue[next];
            const int light = cells[from].*level;
            for (const int step : steps) {
                Cell& to = cells[from + step];
                const bool falls = is_sky && step == -1 && light == max_light && to.cost == 1;
                const int arriving = falls ? light : light - to.cost;
                if (arriving <= to.*level) continue;
                to.*level = arriving;
                queue.push_back(from + step);
            }
        }
    }

    /// A chunk's light, where the mesh of `reader` can see it.
    [[nodiscard]] ChunkLight light_near(IVec3 chunk, IVec3 reader) const {
        if (chunk.y < 0) return {};
        if (chunk.y * chunk_side >= height_) return ChunkLight(Light{.sky = max_light});
        const IVec3 offset = chunk - reader;
        const auto first = [](int side) { return side < 0 ? chunk_side - 1 : 0; };
        const auto end = [](int side) { return side > 0 ? 1 : chunk_side; };
        const IVec3 from{first(offset.x), first(offset.y), first(offset.z)};
        const IVec3 to{end(offset.x), end(offset.y), end(offset.z)};
        const IVec3 corner = chunk * chunk_side;
        std::array<std::uint8_t, chunk_volume> packed{};
        for (int y = from.y; y < to.y; ++y)
            for (int z = from.z; z < to.z; ++z)
                for (int x = from.x; x < to.x; ++x)
                    packed[index_of({x, y, z})] = at({corner.x + x, corner.y + y, corner.z + z}).packed();
        return ChunkLight(packed);
    }

    Voxels voxels_;
    int reach_;
    int half_;
    int side_;
    int height_;
    std::vector<Cell> cells_;
};

} // namespace lands
