#pragma once

// What an LDtk project defines once for all its levels, and the parts that read a level with it.

#include "ldtk_json.hpp"
#include "reading.hpp"

#include <set>

namespace weft::detail::tilemap::ldtk {

inline constexpr float max_pivot = 1024; ///< Typed by hand, one can lie outside its rectangle.

struct TilesetDefinition {
    std::string name;
    std::string path; ///< As written. Empty for the editor's own icons.
    IVec2 stated_size;
    TileSheet sheet; ///< Tile `t` has the id `t + 1`. It has no image until it is first used.
    IVec2 image_size;
    TileNotes notes;
    std::size_t notes_weight = 0; ///< What a copy of them counts for, in `Project::spend`.
};

struct IntGridValue {
    std::string name;
    std::string group;
    Color color;
};

struct LayerDefinition {
    std::optional<int> tileset;
    Vec2 tile_pivot;
    Vec2 parallax; ///< LDtk's, in which 0 stays with the world.
    bool parallax_scales = true;
    std::map<std::uint32_t, IntGridValue> values;
};

struct EntityDefinition {
    /// How its tile fills its rectangle.
    enum class Fit : std::uint8_t { Stretch, Inside, Cover, Repeat, Cropped, Uncropped, NineSlice };

    Vec2 size{16, 16};
    Vec2 pivot;
    bool ellipse = false;
    Fit fit = Fit::Stretch;
    float opacity = 1;
    Insets borders;
    std::vector<std::string> tags;
};

/// A part of a tileset's image.
struct TileRect {
    AssetId image; ///< None, if the tileset has no file.
    Rect region;
};

/// Where a layer's cells are.
struct LayerGrid {
    int cell_size = 16;
    Vec2 offset;
    float scale = 1; ///< For parallax, about the level's origin.
};

class Project {
public:
    /// A note takes about as much memory as this many cells.
    static constexpr std::size_t note_weight = 256;

    Project(Sources& sources, Json root);

    [[nodiscard]] Sources& sources() const { return *sources_; }
    [[nodiscard]] int default_cell_size() const { return default_cell_size_; }
    /// Every path is written from the project's folder, even in a level's own file.
    [[nodiscard]] AssetId locate(std::string_view path) const { return beside(file_, path); }

    // Instances repeat most of what matters, so a definition that is missing has the defaults.
    [[nodiscard]] const LayerDefinition& layer(Json instance) const;
    [[nodiscard]] const EntityDefinition& entity(Json instance) const;

    // An image is looked for when it is first used, so `user` is what an error names.
    [[nodiscard]] const TilesetDefinition& tileset(int uid, Json user);
    [[nodiscard]] std::pair<AssetId, IVec2> image(std::string_view path, Json user) const;
    [[nodiscard]] TileRect tile_rect(Json rect);

    /// `id`, or if that has been given out, something like it and a warning.
    [[nodiscard]] std::string unique_id(std::string_view id, Json owner);
    /// Counts memory that a few bytes of the file can ask for, and throws past `max_level_cells`.
    void spend(std::size_t cells, Json user);

private:
    [[nodiscard]] TilesetDefinition read_tileset(Json json);

    Sources* sources_;
    AssetId file_;
    int default_cell_size_;
    std::map<int, TilesetDefinition> tilesets_;
    std::map<int, LayerDefinition> layers_;
    std::map<int, EntityDefinition> entities_;
    std::set<std::string> ids_;
    std::size_t spent_ = 0;
};

/// All but its place in a world.
[[nodiscard]] Level read_level(Project& project, Json json);
/// Of an IntGrid, a tile layer or an auto-layer.
[[nodiscard]] std::vector<TilePlane> read_planes(Project& project, Json layer, const LayerGrid& grid);
/// `fallback_id` is for files from before entities had ids.
[[nodiscard]] LevelObject read_entity(Project& project, Json json, const LayerGrid& grid, std::string_view fallback_id);
/// Of an entity or a level.
[[nodiscard]] Properties read_fields(Project& project, Json owner, const LayerGrid& grid);

} // namespace weft::detail::tilemap::ldtk
