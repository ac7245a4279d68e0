#pragma once

#include <weft/draw/detail/commands.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>

namespace weft::detail {

/// The grid and the tileset share their data with the caller's, so this is small however large they are.
struct TilesCommand {
    TileGrid grid;
    TileLayer layer;
    Transform place;
    double seconds = 0;
};

struct BackdropCommand {
    Backdrop backdrop;
    Transform place;
};

} // namespace weft::detail
