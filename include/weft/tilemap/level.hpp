#pragma once

// A level as plain data, whichever editor made it. `Levels` reads, caches and spawns them.
// Places are in pixels from the level's origin, as the editor shows them, so isometric ones are already projected.

#include <weft/core/result.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/outline.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>
#include <weft/tilemap/properties.hpp>

namespace weft {

class Assets;

/// What the editor says of a tile, beyond its picture and shape.
struct TileNote {
    static constexpr const char* type_name = "weft::TileNote";

    std::string type; ///< Its class, or the name of an IntGrid value.
    Properties properties;
};

/// Beside a level's `TileGrid`.
struct TileNotes {
    static constexpr const char* type_name = "weft::TileNotes";

    Shared<std::map<std::uint32_t, TileNote>> by_id;

    /// Null if the editor says nothing of it. O(log notes).
    [[nodiscard]] const TileNote* find(Tile tile) const;
};

/// One of Tiled's objects, or LDtk's entities. What it has from a template or a tile is merged in.
struct LevelObject {
    static constexpr const char* type_name = "weft::LevelObject";

    std::string id; ///< No other in the file has it: Tiled's number, or LDtk's iid.
    std::string name;
    std::string type; ///< Its class.
    /// Measured from its layer, and never scaled. It is at the middle of a rectangle, an ellipse, a capsule, a text or
    /// a tile, at the pivot of an LDtk entity, and at the origin of a point, a polygon or a polyline.
    Transform transform;
    Outline outline; ///< A tile's is its collision shapes, sized and flipped with it, or else its rectangle.
    std::optional<Sprite> sprite; ///< Its `layer`, `order` and `tint` owe nothing to the level's layers.
    Flipbook flipbook;            ///< No frames, unless the sprite is an animated tile.
    std::optional<Caption> caption;
    bool visible = true;
    Properties properties;
    int line = 0; ///< In its file, for errors.
};

/// Tiles, and how they are drawn.
struct TilePlane {
    static constexpr const char* type_name = "weft::TilePlane";

    Vec2 offset; ///< From its layer to the grid's entity.
    TileGrid grid;
    TileLayer look; ///< Its `layer`, `order`, `tint` and `blend` owe nothing to the level's layers.
    TileNotes notes;
};

/// A layer of the editor's. What groups pass down is counted in each layer's offset, parallax, tint and visibility.
struct LevelLayer {
    static constexpr const char* type_name = "weft::LevelLayer";

    enum class Kind : std::uint8_t { Tiles, Objects, Image, Group };

    Kind kind = Kind::Tiles;
    std::string id; ///< No other layer of the level has it, and it outlasts a new name or place.
    std::string name;
    std::string type;         ///< Its class.
    std::optional<int> group; ///< The index of the layer that holds it.
    Vec2 offset;
    Parallax parallax;
    Color tint = colors::white; ///< Its opacity too.
    Blend blend = Blend::Alpha;
    bool visible = true;
    Properties properties;

    /// Lowest first. Tiled's layers have one. LDtk's have an IntGrid's values first, and then as many as it takes to
    /// hold tiles that are stacked in a cell.
    std::vector<TilePlane> planes;
    std::vector<LevelObject> objects; ///< In the order that they are drawn.
    bool y_sort = false;              ///< The editor draws those objects by their y.
    std::optional<Backdrop> image;
    int line = 0; ///< In its file, for errors.
    /// What LDtk's parallax scaling has already multiplied its offset, its cells and its objects by.
    float parallax_scale = 1;
};

/// A level that LDtk has beside another.
struct LevelNeighbor {
    static constexpr const char* type_name = "weft::LevelNeighbor";

    std::string id;
    std::string side; ///< "n", "e", "s" or "w", a corner such as "ne", "<" under, ">" over, or "o" overlapping.
};

struct Level {
    static constexpr const char* type_name = "weft::Level";

    std::string id;   ///< LDtk's iid. Empty for a Tiled map.
    std::string name; ///< A Tiled map's is its file's, without the folder or the ending.
    std::string type; ///< Its class.
    AssetId file;     ///< Where its layers are written.
    /// Its rectangle. That of an infinite map covers the chunks that it uses.
    Rect bounds;
    Color background = colors::transparent;
    Properties properties;
    std::vector<LevelLayer> layers; ///< Lowest first, and each group before what it holds.

    std::string world;   ///< The name of its world, in a project of several.
    Vec2 world_position; ///< Of its origin.
    int world_depth = 0;
    std::vector<LevelNeighbor> neighbors;
};

/// A Tiled map, which is one level, or an LDtk project.
struct LevelFile {
    static constexpr const char* type_name = "weft::LevelFile";

    enum class Editor : std::uint8_t { Tiled, Ldtk };

    Editor editor = Editor::Tiled;
    std::string version; ///< Of the format.
    std::vector<Level> levels;
    /// The file, and then each that it led to: tilesets, templates and levels, but not images.
    std::vector<AssetId> sources;
    std::vector<std::string> warnings; ///< What was read, but will not look or act as in the editor.

    /// By name, "world/name" or id, or the first if `name` is empty. The error suggests the nearest.
    [[nodiscard]] Result<const Level*> find(std::string_view name) const;
};

/// Whether the file begins as one of either editor's does.
[[nodiscard]] bool looks_like_level(std::span<const std::byte> bytes);

/// Reads a Tiled map or an LDtk project, told apart by what it holds, and the files that it names. The error gives the
/// file, the line, the layer and the cause.
[[nodiscard]] Result<LevelFile> load_levels(const Assets& assets, AssetId file);

} // namespace weft
