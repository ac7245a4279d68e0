#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/text.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft::detail {

/// A stretch of one of a `DrawList`'s arrays.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// A whole image, upright at its own size and centred. Most sprites of a crowd are this, so it is kept small.
struct StampCommand {
    AssetId image;
    Vec2 position;
    Color tint;
};

struct SpriteCommand {
    AssetId image;
    Vec2 position;
    Rect region;
    Vec2 size;
    Vec2 scale; ///< Negative where flipped.
    Vec2 pivot;
    float rotation = 0;
    Color tint;
    ImageFilter filter = ImageFilter::Linear;
    std::optional<std::uint32_t> cut; ///< In `DrawList::cuts`.
};

/// What only packed and nine-slice sprites have.
struct SpriteCut {
    Insets trim;
    Insets nine_slice;
    bool turned = false;
};

/// Circles, rectangles and lines are all boxes with rounded corners.
struct BoxCommand {
    Vec2 center;
    Vec2 half_size;
    Vec2 axis{1, 0}; ///< The direction of the box's own x.
    float radius = 0;
    float outline = 0;
    Color color;
};

struct PathCommand {
    enum class Kind : std::uint8_t { Polygon, FlatLine, RoundLine };

    Slice points;
    Kind kind = Kind::Polygon;
    float width = 0; ///< Of a line, or of a polygon's outline.
    Color color;
};

struct CopiesCommand {
    std::uint32_t original = 0; ///< In `DrawList::sprites` or `boxes`, as the entry's kind says.
    Slice x;                    ///< In `DrawList::numbers`, like the next three.
    Slice y;
    Slice scale;
    Slice rotation;
    Slice tint; ///< In `DrawList::colors`.
};

struct TextCommand {
    std::size_t first = 0; ///< In `DrawList::characters`.
    std::size_t length = 0;
    Vec2 position;
    TextOptions options;
};

struct TilesCommand;
struct BackdropCommand;

/// Commands that hold scene components, whose headers a user of the canvas need not compile.
struct SceneryList {
    SceneryList();
    SceneryList(const SceneryList& other);
    SceneryList(SceneryList&& other) noexcept;
    SceneryList& operator=(const SceneryList& other);
    SceneryList& operator=(SceneryList&& other) noexcept;
    ~SceneryList();

    void clear();

    std::vector<TilesCommand> tiles;
    std::vector<BackdropCommand> backdrops;
};

/// What holds for all the calls made inside a function such as `Canvas::clipped`.
struct DrawScope {
    std::optional<Rect> clip; ///< On the screen.
    std::uint32_t shader = 0; ///< The built-in one, if zero.
    Vec2 parallax_factor{1, 1};
    Vec2 parallax_origin;
    Vec2 anchor; ///< A corner of the squares, in a pixel-art view.
};

/// A tile layer with `y_sort` is `UnsortedTiles`, which the painter replaces with `SortedTiles` for what is in view.
enum class DrawKind : std::uint8_t {
    Stamp,
    Sprite,
    Box,
    Path,
    SpriteCopies,
    BoxCopies,
    Text,
    Tiles,
    UnsortedTiles,
    SortedTiles,
    Backdrop,
};

/// Where a call comes in the picture, and how it joins it.
struct Placement {
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;

    template <class Options>
    [[nodiscard]] static constexpr Placement of(const Options& options) {
        return {options.layer, options.order, options.space, options.blend};
    }

    friend constexpr bool operator==(const Placement&, const Placement&) = default;
};

/// Successive calls of one kind that are placed alike. These are what is sorted.
struct DrawEntry {
    Placement placement;
    DrawKind kind = DrawKind::Sprite;
    std::uint32_t scope = 0; ///< In `DrawList::scopes`, counted from 1. None, if zero.
    Slice commands;
};

struct DrawList {
    std::vector<DrawEntry> entries; ///< In the order of the calls.
    std::vector<DrawScope> scopes;
    std::uint32_t open_scope = 0;

    std::vector<StampCommand> stamps;
    std::vector<SpriteCommand> sprites;
    std::vector<BoxCommand> boxes;
    std::vector<PathCommand> paths;
    std::vector<CopiesCommand> copies;
    std::vector<TextCommand> texts;
    SceneryList scenery;

    std::vector<SpriteCut> cuts;
    std::vector<Vec2> points;
    std::vector<float> numbers;
    std::vector<Color> colors;
    std::string characters;

    [[nodiscard]] DrawScope scope(std::uint32_t number) const { return number == 0 ? DrawScope{} : scopes[number - 1]; }

    /// Notes a call, whose command is about to be appended at `index` of the array for its kind.
    [[gnu::always_inline]] void enter(DrawKind kind, std::size_t index, const Placement& placement) {
        if (!entries.empty()) {
            DrawEntry& last = entries.back();
            if (last.kind == kind && last.placement == placement && last.scope == open_scope) {
                ++last.commands.count;
                return;
            }
        }
        start_entry(kind, index, placement.layer, placement.order, placement.space, placement.blend);
    }

    /// A `Placement` passed whole is packed into registers by way of the stack, which stalls every call.
    void start_entry(DrawKind kind, std::size_t index, int layer, float order, Space space, Blend blend);
    void clear();
};

} // namespace weft::detail
