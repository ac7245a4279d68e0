#pragma once

// A map's tile layers, which share one set of pictures, notes and shapes.

#include "tiled_data.hpp"
#include "tiled_geometry.hpp"
#include "tiled_library.hpp"

namespace weft::detail::tilemap::tiled {

/// What the `solid` and `one_way` properties of a layer, or of a group around it, say.
struct Solidity {
    std::optional<bool> solid;
    std::optional<bool> one_way;

    /// With whatever these say in place of what it does.
    [[nodiscard]] Solidity under(const Properties& properties) const;
};

class PlaneReader {
public:
    PlaneReader(Library& library, const Node& map, const Geometry& geometry, const Palette& palette);

    [[nodiscard]] TilePlane read(const Node& layer, Solidity solidity);
    /// The chunks of Tiled's, 16 cells each way, that hold the tiles read so far.
    [[nodiscard]] std::optional<CellRange> used() const { return used_; }

private:
    [[nodiscard]] TileArt art_of(const TilesetFile& tileset, const Picture& picture) const;
    [[nodiscard]] TileShape shape_of(TileRef tile, Solidity layer) const;
    [[nodiscard]] const TileGrid& empty_grid(const Node& layer, Solidity solidity);
    void read_block(const Node& data, Packing packing, IVec2 origin, IVec2 corner, IVec2 size, TileGrid& grid);
    void use(IVec2 origin, IVec2 cell);

    Library& library_;
    const Geometry& geometry_;
    const Palette& palette_;
    TileLayer look_;
    TileNotes notes_;
    std::map<std::pair<bool, bool>, TileGrid> shaped_; ///< By whether a layer is solid, and is one way.
    std::int64_t cells_ = 0;
    std::optional<CellRange> used_;
};

} // namespace weft::detail::tilemap::tiled
