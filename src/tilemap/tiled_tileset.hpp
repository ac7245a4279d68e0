#pragma once

// A tileset as its file has it, with ids of its own and knowing no map.

#include "tiled_node.hpp"

namespace weft::detail::tilemap::tiled {

inline constexpr int max_tile_id = (1 << 28) - 1;

struct Picture {
    AssetId image;
    Rect region;
};

/// The image of a tileset, a tile or an image layer, whole and with its colour key, or else with `key`.
/// Nothing if it names none, and fails if that cannot be read.
[[nodiscard]] std::optional<Picture> read_picture(Sources& sources, const Node& owner, std::optional<Color> key = {});

/// What a tileset says of one tile.
struct TileEntry {
    std::optional<Picture> picture; ///< In a collection.
    TileNote note;
    std::vector<Figure> figures; ///< What is solid, in its picture's pixels.
    std::vector<TileFrame> frames;
};

struct TilesetFile {
    /// From a map's or a template's own entry, or the root of a tileset's file.
    TilesetFile(Sources& sources, const Node& tileset);

    /// Nothing for an id that it lacks.
    [[nodiscard]] std::optional<Picture> picture(int id) const;
    /// Null if it says nothing of the tile.
    [[nodiscard]] const TileEntry* entry(int id) const;
    /// One more than its highest id.
    [[nodiscard]] int end_id() const;
    /// How much a picture of this size grows to fill `box`.
    [[nodiscard]] Vec2 scale(Vec2 size, Vec2 box) const;

    std::string name;
    std::optional<TileSheet> sheet;   ///< A collection has none.
    std::map<int, TileEntry> entries; ///< Each has a picture, here or in the sheet.
    Vec2 offset;
    std::optional<Vec2> alignment; ///< The part of a tile object that is at its x and y.
    bool grid_sized = false;       ///< Layers draw its tiles at the size of their cells.
    bool keeps_aspect = false;
};

} // namespace weft::detail::tilemap::tiled
