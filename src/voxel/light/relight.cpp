#include "relight.hpp"

#include <cstring>

namespace weft::voxel::detail {
namespace {

using LightCells = std::array<std::uint8_t, chunk_volume>;

std::span<std::uint8_t, chunk_side> row_in(LightCells& cells, int y, int z) {
    return std::span<std::uint8_t, chunk_side>(&cells[index_of(within_chunk({0, y, z}))], chunk_side);
}

ChunkLight first_light(const LightWindow& window, const CellBox& chunk) {
    LightCells cells;
    for (int y = chunk.first.y; y <= chunk.last.y; ++y)
        for (int z = chunk.first.z; z <= chunk.last.z; ++z) window.read({chunk.first.x, y, z}, row_in(cells, y, z));
    return ChunkLight(cells);
}

/// Unpacks `before` into `cells`, with the window's light over `part`, and gives the bounds of what that changed.
CellBox overlay(const LightWindow& window, const CellBox& part, const ChunkLight& before, LightCells& cells) {
    for (int y = 0; y < chunk_side; ++y)
        for (int z = 0; z < chunk_side; ++z) before.unpack_row(y, z, row_in(cells, y, z));

    const auto width = static_cast<std::size_t>(part.size().x);
    std::array<std::uint8_t, chunk_side> fresh{};
    CellBox changed;
    for (int y = part.first.y; y <= part.last.y; ++y) {
        for (int z = part.first.z; z <= part.last.z; ++z) {
            std::uint8_t* old = &cells[index_of(within_chunk({part.first.x, y, z}))];
            window.read({part.first.x, y, z}, std::span(fresh).first(width));
            if (std::memcmp(old, fresh.data(), width) == 0) continue;
            std::size_t from = 0;
            std::size_t to = width - 1;
            while (old[from] == fresh[from]) ++from;
            while (old[to] == fresh[to]) --to;
            changed = changed.joined(
                {{part.first.x + static_cast<int>(from), y, z}, {part.first.x + static_cast<int>(to), y, z}});
            std::memcpy(old, fresh.data(), width);
        }
    }
    return changed;
}

} // namespace

std::vector<RelitChunk> relight(const LightWindow& window, IVec2 column, const ColumnLight& before) {
    const ChunkLight daylight(Light{.sky = max_light});
    std::vector<RelitChunk> relit;
    for (int y = chunk_of(window.box().first).y; y <= chunk_of(window.box().last).y; ++y) {
        const auto layer = static_cast<std::size_t>(y);
        const CellBox chunk = CellBox::of_chunk({column.x, y, column.y});
        const bool open = chunk.first.y >= window.open_sky();
        if (before.empty()) {
            relit.push_back({layer, open ? daylight : first_light(window, chunk), chunk});
        } else if (!open || *before[layer] != daylight) {
            LightCells cells;
            const CellBox changed = overlay(window, chunk.within(window.box()), *before[layer], cells);
            if (!changed.empty()) relit.push_back({layer, ChunkLight(cells), changed});
        }
    }
    return relit;
}

} // namespace weft::voxel::detail
