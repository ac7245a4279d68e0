#pragma once

#include <weft/core/rect.hpp>
#include <weft/core/result.hpp>
#include <weft/platform/image.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct hb_font_t;

namespace weft::detail {

/// The bytes of a font that is known to open. Threads share them, and each opens a `FontFace` of its own.
struct FontFile {
    std::vector<std::byte> bytes;
};

[[nodiscard]] Result<FontFile> decode_font(std::span<const std::byte> bytes, std::string_view name);

/// How far a line reaches above and below its baseline, in ems.
struct LineExtent {
    float above = 0;
    float below = 0;
};

/// How a glyph becomes pixels.
struct GlyphRaster {
    float em = 0;    ///< In pixels.
    float shift = 0; ///< To the right, by less than a pixel.
    bool bold = false;
    bool hinted = false; ///< Moves horizontal edges onto rows of pixels, and changes no width.

    friend bool operator==(const GlyphRaster&, const GlyphRaster&) = default;
};

/// An open font. It is for one thread, as FreeType's faces are.
class FontFace {
public:
    /// How much wider a bold glyph is, in ems.
    static constexpr float bold_growth = 0.04F;

    /// `serial` tells this face from every other that its owner has opened, earlier versions of the file included.
    FontFace(std::shared_ptr<const FontFile> file, std::uint32_t serial);
    FontFace(const FontFace&) = delete;
    FontFace& operator=(const FontFace&) = delete;
    ~FontFace();

    [[nodiscard]] std::uint32_t serial() const { return serial_; }
    [[nodiscard]] LineExtent extent() const { return extent_; }
    [[nodiscard]] bool has(char32_t code) const;

    /// It measures in the font's own units, so a text has one shape at every size.
    [[nodiscard]] hb_font_t* shaper() const;
    [[nodiscard]] float ems_per_unit() const { return ems_per_unit_; }

    /// Of the ink, in ems from the glyph's origin, with y down. Empty for a space, or a glyph that is corrupt.
    [[nodiscard]] Rect bounds(std::uint32_t glyph, bool bold);
    /// The coverage of `size` pixels from `corner`, which counts from the glyph's origin, in all four channels.
    [[nodiscard]] Image render(std::uint32_t glyph, const GlyphRaster& raster, IVec2 corner, IVec2 size);

private:
    struct State;

    std::unique_ptr<State> state_;
    std::uint32_t serial_;
    float ems_per_unit_ = 0;
    LineExtent extent_;
};

} // namespace weft::detail
