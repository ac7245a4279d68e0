#pragma once

// A sprite sheet as plain data. `Sheets` reads and caches them, and `Animation` plays them.

#include <weft/core/result.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/tween.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace weft {

class Assets;

/// One picture. The fields that `Sprite` has too mean the same.
struct SheetFrame {
    static constexpr const char* type_name = "weft::SheetFrame";

    std::string name;
    AssetId image; ///< None, if nothing is left of the picture.
    Rect region;
    bool turned = false;
    Insets trim;
    Insets nine_slice;
    std::optional<Vec2> pivot;
    float seconds = 0.1F;
    std::vector<std::string> events; ///< Each is sent as an `AnimationEvent` when any clip comes to this frame.

    /// Upright and untrimmed. Zero for a whole image, whose size only the renderer knows.
    [[nodiscard]] Vec2 size() const;

    /// Sets what the sprite shows. Its tint, layer, size and flips stay, as does its pivot if the frame has none.
    void apply_to(Sprite& sprite) const;
};

struct Clip {
    static constexpr const char* type_name = "weft::Clip";

    std::vector<int> frames;    ///< Of the sheet, counted from 0.
    std::vector<float> seconds; ///< One for each frame, or one for all. Those of the sheet's frames, if empty.
    Repeat repeat = Repeat::Loop;
    int passes = 0; ///< How often it runs from one end to the other, or 0 for ever. There and back is 2.
    bool reverse = false;
};

/// Where a slice is, from one frame until the next key's. All is in pixels.
struct SliceKey {
    static constexpr const char* type_name = "weft::SliceKey";

    int frame = 0;
    Rect bounds; ///< From the top left of the upright, untrimmed frame.
    Insets nine_slice;
    std::optional<Vec2> pivot; ///< From the top left of `bounds`.
};

/// A named part of the frames, such as a hitbox or an icon.
struct Slice {
    static constexpr const char* type_name = "weft::Slice";

    std::vector<SliceKey> keys; ///< By frame.
    std::string data;           ///< The artist's note.

    /// Null if the slice is absent from that frame of the sheet.
    [[nodiscard]] const SliceKey* at(int frame) const;
};

/// Equal cells, counted along each row from the top left.
struct SheetGrid {
    IVec2 cell;
    int columns = 1;
    int rows = 1;
    int count = 0; ///< How many cells are frames. All, if 0.
    IVec2 margin;  ///< Before the first cell.
    IVec2 spacing; ///< Between cells.
    float seconds = 0.1F;
};

struct Sheet {
    static constexpr const char* type_name = "weft::Sheet";
    static constexpr int max_frames = 1 << 20; ///< In a sheet, and in all its clips together.

    std::vector<SheetFrame> frames;
    std::map<std::string, Clip, std::less<>> clips;
    std::map<std::string, Slice, std::less<>> slices;

    /// Throws if the grid has no cells, or too many.
    [[nodiscard]] static Sheet from_grid(AssetId image, const SheetGrid& grid);
    /// A frame for each image.
    [[nodiscard]] static Sheet from_images(const std::vector<AssetId>& images, float seconds = 0.1F);

    /// The first of that name. O(frames).
    [[nodiscard]] std::optional<int> find_frame(std::string_view name) const;

    // Each throws if there is no such frame or slice.
    [[nodiscard]] Sprite sprite(int frame) const;
    /// A slice of a frame, with its pivot and nine-slice borders. It shows nothing where the slice is absent.
    [[nodiscard]] Sprite slice_sprite(std::string_view slice, int frame = 0) const;
};

/// Whether the file is JSON with a key that only sheets have.
[[nodiscard]] bool looks_like_sheet(std::span<const std::byte> bytes);

/// Reads Aseprite's JSON, TexturePacker's, or Weft's own. The error gives `name`, the line and the cause.
/// Images are named as the file spells them, until `locate_images`.
[[nodiscard]] Result<Sheet> parse_sheet(std::span<const std::byte> bytes, std::string_view name);

/// Names each image from the folder of `file`. Where the only image is not there, one with the base name of `file`
/// takes its place. It opens no image.
void locate_images(Sheet& sheet, AssetId file, const Assets& assets);

} // namespace weft
