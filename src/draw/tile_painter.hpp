#pragma once

#include "image_part.hpp"
#include "tile_cells.hpp"
#include "tile_reach.hpp"

#include <array>
#include <vector>

namespace weft::detail {

/// Turns the tiles that a view shows into quads.
class TilePainter {
public:
    /// Tiles of one layer that come together in the order.
    struct Run {
        const TilesCommand* command = nullptr;
        Slice tiles;
        int block = 1;        ///< As `find_tiles` returns it.
        std::size_t view = 0; ///< As given to `split`.
    };

    TilePainter(QuadBatch& batch, ImageCache& images) : batch_(&batch), images_(&images), reach_(images) {}

    /// Once a frame.
    void age() { reach_.age(); }
    /// Before each picture, with its size in pixels. Forgets the runs.
    void begin(IVec2 size);

    void paint(const TilesCommand& command, const Projection& view);

    /// Finds what `pixels` show of a layer with `y_sort`, and appends an entry like `whole` for each run of it.
    void split(const TilesCommand& command, const DrawEntry& whole, const Projection& view, Rect pixels,
               std::size_t view_number, std::vector<DrawEntry>& entries);
    /// What such an entry stands for.
    [[nodiscard]] const Run& run_of(const DrawEntry& entry) const { return runs_[entry.commands.first]; }
    void paint(const Run& run, const Projection& view);

private:
    /// What all the tiles of one layer that have the same id share.
    struct Look {
        std::uint32_t id = 0;
        std::uint64_t era = 0;
        ImagePart part;
        Vec2 size; ///< Zero, if it is not drawn.
        Vec2 offset;
        Color color;
    };

    [[nodiscard]] Run find(const TilesCommand& command, const Projection& view, Rect pixels);
    [[nodiscard]] const Look& look_of(std::uint32_t id, const TilesCommand& command);
    [[nodiscard]] Look look_of(const TileArt& art, const TilesCommand& command);

    QuadBatch* batch_;
    ImageCache* images_;
    TileReach reach_;
    std::vector<CellTile> tiles_;
    std::vector<Run> runs_;
    std::size_t most_tiles_ = 0;
    double pixels_left_ = 0;

    std::array<Look, 1024> looks_{}; ///< By id.
    std::uint64_t era_ = 0;
    const TilesCommand* looks_for_ = nullptr;
};

} // namespace weft::detail
