#include <weft/voxel/light.hpp>

#include "light_window.hpp"

#include <weft/voxel/voxels.hpp>

namespace weft::voxel {

Light light_at(const Voxels& voxels, IVec3 cell) {
    if (cell.y < 0) return {};
    if (!voxels.contains(cell)) return {.sky = max_light};

    // Fetched before the flood begins, since a generator may itself ask for light.
    const detail::CellBox box{cell, cell};
    std::vector<std::pair<IVec2, detail::ColumnBlocks>> columns;
    box.grown(detail::light_reach).each_column([&](IVec2 place) {
        detail::ColumnBlocks& blocks = columns.emplace_back(place, detail::ColumnBlocks{}).second;
        for (int y = 0; y * chunk_side < voxels.terrain().height; ++y)
            blocks.push_back(voxels.chunk({place.x, y, place.y}));
    });
    const auto blocks_at = [&](IVec2 place) {
        return std::span<const Shared<Chunk>>(
            std::ranges::find(columns, place, [](const auto& column) { return column.first; })->second);
    };

    detail::LightWindow& window = detail::LightWindow::of_this_thread();
    window.flood(box, blocks_at, voxels.types());
    std::uint8_t packed = 0;
    window.read(cell, {&packed, 1});
    return Light::unpacked(packed);
}

} // namespace weft::voxel
