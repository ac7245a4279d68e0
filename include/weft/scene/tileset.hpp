#pragma once

// What tiles look like. The app draws each entity that has a `Transform`, a `TileGrid` and a `TileLayer`.

#include <weft/assets/asset_id.hpp>
#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/shared.hpp>

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace weft {

struct TileFrame {
    static constexpr const char* type_name = "weft::TileFrame";

    AssetId image;
    Rect region; ///< In the image's pixels.
    float seconds = 0.1F;
};

/// Which frame of an endless loop shows at this time. `frames` must not be empty. O(frames).
[[nodiscard]] const TileFrame& frame_at(std::span<const TileFrame> frames, double seconds);

/// A tile's picture. It stands on the bottom left corner of its cell's box, so a large one reaches up and right.
struct TileArt {
    static constexpr const char* type_name = "weft::TileArt";

    AssetId image; ///< With none, it is a rectangle of `tint`.
    Rect region;   ///< In the image's pixels.
    Vec2 size;     ///< As drawn. That of the region, if zero.
    Vec2 offset;   ///< Moves it from that corner.
    Color tint = colors::white;
    std::vector<TileFrame> frames; ///< If there are any, they take turns in place of `image` and `region`.
};

/// Equal tiles cut from one image, numbered along each row from the top left.
struct TileSheet {
    static constexpr const char* type_name = "weft::TileSheet";

    AssetId image;
    IVec2 tile_size{16, 16}; ///< In the image's pixels.
    int columns = 1;
    int count = 1;
    std::uint32_t first_id = 1;
    IVec2 margin;  ///< Before the first tile.
    IVec2 spacing; ///< Between tiles.
    Vec2 size;     ///< These two are as in `TileArt`.
    Vec2 offset;

    /// Of the tile that is `index` after the first.
    [[nodiscard]] Rect region(int index) const;
};

/// A picture for each id. An id that has none is not drawn.
struct Tileset {
    static constexpr const char* type_name = "weft::Tileset";

    std::vector<TileSheet> sheets;          ///< Where two have an id, the later one's is used.
    std::map<std::uint32_t, TileArt> tiles; ///< These come before any sheet's.

    /// A copy. O(sheets + log tiles).
    [[nodiscard]] std::optional<TileArt> find(std::uint32_t id) const;
};

/// Draws the entity's `TileGrid`. Only the cells in view cost anything.
///
///     const weft::Tileset tileset{.sheets = {{.image = "tiles.png", .columns = 8, .count = 64}}};
///     world.spawn(weft::Transform{}, grid, weft::TileLayer{.tileset = tileset, .layer = -1});
struct TileLayer {
    static constexpr const char* type_name = "weft::TileLayer";

    Shared<Tileset> tileset;
    Color tint = colors::white; ///< Multiplies each picture.
    int layer = 0;
    float order = 0; ///< Within the layer.
    Blend blend = Blend::Alpha;
    ImageFilter filter = ImageFilter::Linear;
    bool visible = true;

    // Where pictures overlap, later ones cover earlier. Rows go down the screen, each from left to right. An
    // orthogonal grid can turn either about.
    bool right_to_left = false;
    bool bottom_to_top = false;

    /// Adds the y of the bottom of each cell's box to `order`, so that sprites can pass behind walls and trees.
    bool y_sort = false;
};

/// Has the entity's `Sprite` drawn with these frames in turn, in step with animated tiles. The sprite is not changed.
struct Flipbook {
    static constexpr const char* type_name = "weft::Flipbook";

    Shared<std::vector<TileFrame>> frames;
};

} // namespace weft
