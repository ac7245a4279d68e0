#include "inputs.hpp"

#include <weft/core/text.hpp>

namespace weft::voxel::detail {
namespace {

std::size_t slot_around(IVec2 offset) {
    const int slot = 4 + offset.x + offset.y * 3;
    return static_cast<std::size_t>(slot);
}

/// Within the chunk.
CellBox differing_cells(const Chunk& before, const Chunk& after) {
    std::vector<std::uint16_t> places(2 * chunk_volume);
    const std::span old_places = std::span(places).first<chunk_volume>();
    const std::span new_places = std::span(places).last<chunk_volume>();
    before.unpack(old_places);
    after.unpack(new_places);
    const Block* old_palette = before.palette().data();
    const Block* new_palette = after.palette().data();

    CellBox box;
    std::size_t cell = 0;
    for (int y = 0; y < chunk_side; ++y)
        for (int z = 0; z < chunk_side; ++z)
            for (int x = 0; x < chunk_side; ++x, ++cell)
                if (old_palette[old_places[cell]] != new_palette[new_places[cell]])
                    box = box.joined({{x, y, z}, {x, y, z}});
    return box;
}

} // namespace

LightInput::LightInput(const StreamColumns& columns, IVec2 place) : place_(place), before_(columns.find(place)->light) {
    each_around(place, [&](IVec2 other) { blocks_[slot_around(other - place)] = columns.find(other)->blocks; });
}

std::vector<RelitChunk> LightInput::light(const BlockTypes& types) const {
    const auto blocks_at = [&](IVec2 other) {
        return std::span<const Shared<Chunk>>(blocks_[slot_around(other - place_)]);
    };
    LightWindow& window = LightWindow::of_this_thread();
    window.flood(CellBox::of_column(place_, static_cast<int>(blocks_[0].size()) * chunk_side), blocks_at, types);
    return relight(window, place_, before_);
}

Block typeless_block(const BlockTypes& types) {
    for (int attempt = 0;; ++attempt)
        if (const Block block(concat("weft:below_the_world_", attempt)); !types.knows(block)) return block;
}

Neighborhood neighbourhood_of(const StreamColumns& columns, IVec3 chunk, const WorldEnds& ends) {
    Neighborhood around;
    each_around({chunk.x, chunk.z}, [&](IVec2 place) {
        const StreamColumn& column = *columns.find(place);
        for (int y = chunk.y - 1; y <= chunk.y + 1; ++y) {
            const std::size_t slot = Neighborhood::slot(IVec3{place.x, y, place.y} - chunk);
            const auto layer = static_cast<std::size_t>(y);
            if (y < 0) {
                around.blocks[slot] = ends.floor;
            } else if (layer == column.blocks.size()) {
                around.light[slot] = ends.sky;
            } else {
                around.blocks[slot] = column.blocks[layer];
                around.light[slot] = column.light[layer];
            }
        }
    });
    return around;
}

FetchedChunk fetch_chunk(const Voxels& world, IVec3 place, const Shared<Chunk>& held) {
    FetchedChunk fetched{place, world.chunk(place), {}};
    if (fetched.blocks.shares_with(held)) return fetched;
    const CellBox within = differing_cells(*held, *fetched.blocks);
    fetched.changed = {within.first + place * chunk_side, within.last + place * chunk_side};
    return fetched;
}

} // namespace weft::voxel::detail
