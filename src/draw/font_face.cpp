#include "font_face.hpp"

#include <weft/core/detail/byte_order.hpp>
#include <weft/core/detail/git_lfs.hpp>
#include <weft/core/text.hpp>

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <hb-ft.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace weft::detail {
namespace {

// FreeType's coordinates are in 64ths of a pixel, with y up.
constexpr float subpixels = 64;

template <auto release>
struct Releases {
    void operator()(auto* object) const { release(object); }
};

/// With a library of its own, since a library too is for one thread.
struct FreeTypeFace {
    explicit FreeTypeFace(std::span<const std::byte> bytes) {
        FT_Library made = nullptr;
        error = FT_Init_FreeType(&made);
        library.reset(made);
        if (error != 0) return;
        FT_Face opened = nullptr;
        error = FT_New_Memory_Face(made, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0, &opened);
        face.reset(opened);
    }

    std::unique_ptr<FT_LibraryRec_, Releases<FT_Done_FreeType>> library;
    std::unique_ptr<FT_FaceRec_, Releases<FT_Done_Face>> face;
    FT_Error error = 0;
};

/// How long the file's own header says it is. FreeType opens a file that is cut short, without the tables it lost.
std::size_t declared_size(std::string_view file) {
    constexpr std::size_t header = 12;
    constexpr std::size_t record = 16;
    const auto number = [&](std::size_t at, std::size_t bytes) -> std::size_t {
        return number_at(file, at, bytes, std::endian::big);
    };
    if (file.size() < header + record) return header + record;
    if (file.starts_with("wOF")) return number(8, 4);

    const std::size_t font = file.starts_with("ttcf") ? number(header, 4) : 0;
    if (font + header > file.size()) return font + header;
    const std::size_t directory_end = font + header + number(font + 4, 2) * record;
    if (directory_end > file.size()) return directory_end;
    std::size_t size = directory_end;
    for (std::size_t at = font + header; at < directory_end; at += record)
        size = std::max(size, number(at + 8, 4) + number(at + 12, 4));
    return size;
}

bool starts_as_a_font(std::string_view file) {
    constexpr std::array<std::string_view, 6> marks{{{"\0\1\0\0", 4}, "OTTO", "true", "ttcf", "wOFF", "wOF2"}};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return file.starts_with(mark); });
}

FT_Pos to_subpixels(float pixels) {
    return std::lround(pixels * subpixels);
}

/// Null if the glyph is corrupt. The outline lasts until the next is loaded.
FT_Outline* load_outline(FT_Face face, std::uint32_t glyph, const GlyphRaster& raster) {
    FT_Outline* outline = &face->glyph->outline;
    const bool hinted = raster.hinted && FT_Set_Char_Size(face, 0, to_subpixels(raster.em), 0, 0) == 0 &&
                        FT_Load_Glyph(face, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) == 0;
    if (!hinted) {
        if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) return nullptr;
        const FT_Fixed scale = to_subpixels(raster.em * 65536 / face->units_per_EM);
        const FT_Matrix matrix{scale, 0, 0, scale};
        FT_Outline_Transform(outline, &matrix);
    }
    if (face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return nullptr;
    if (raster.bold) {
        const FT_Pos growth = to_subpixels(raster.em * FontFace::bold_growth);
        FT_Outline_EmboldenXY(outline, growth, hinted ? 0 : growth / 2);
    }
    return outline;
}

} // namespace

Result<FontFile> decode_font(std::span<const std::byte> bytes, std::string_view name) {
    const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (file.empty()) return Error(concat(name, ": the font file is empty"));
    if (is_git_lfs_pointer(file))
        return Error(concat(name, ": this is a Git LFS pointer, not the font; run git lfs pull"));
    if (file.starts_with("PK\3\4")) return Error(concat(name, ": this is a zip archive; unpack the font from it"));
    if (!starts_as_a_font(file)) return Error(concat(name, ": not a TrueType, OpenType or WOFF font"));
    if (const std::size_t size = declared_size(file); size > file.size())
        return Error(concat(name, ": the font is cut short: it has ", file.size(), " bytes of at least ", size));

    const FreeTypeFace opened(bytes);
    if (opened.error != 0) return Error(concat(name, ": the font is corrupt (FreeType error ", opened.error, ")"));
    if (!FT_IS_SCALABLE(opened.face) || opened.face->units_per_EM == 0)
        return Error(concat(name, ": the font has no outlines; bitmap and colour emoji fonts are not supported"));
    if (opened.face->num_charmaps == 0)
        return Error(concat(name, ": the font is corrupt: it has no table of characters"));
    return FontFile{{bytes.begin(), bytes.end()}};
}

struct FontFace::State {
    std::shared_ptr<const FontFile> file;
    FreeTypeFace freetype{file->bytes};
    std::unique_ptr<hb_font_t, Releases<hb_font_destroy>> harfbuzz;
    std::array<std::vector<std::optional<Rect>>, 2> bounds; ///< Regular and bold, by glyph.
};

FontFace::FontFace(std::shared_ptr<const FontFile> file, std::uint32_t serial)
    : state_(std::make_unique<State>(State{.file = std::move(file)})), serial_(serial) {
    FT_Face face = state_->freetype.face.get();
    if (face == nullptr) throw Error(concat("cannot open a font again (FreeType error ", state_->freetype.error, ")"));

    // The tables come through FreeType, which unpacks WOFF.
    hb_face_t* tables = hb_ft_face_create(face, nullptr);
    state_->harfbuzz.reset(hb_font_create(tables));
    hb_face_destroy(tables);

    ems_per_unit_ = 1.0F / face->units_per_EM;
    hb_font_extents_t extents{};
    hb_font_get_h_extents(shaper(), &extents);
    const float half_gap = static_cast<float>(std::max(extents.line_gap, 0)) / 2;
    extent_ = {(static_cast<float>(extents.ascender) + half_gap) * ems_per_unit_,
               (static_cast<float>(-extents.descender) + half_gap) * ems_per_unit_};
    // Some fonts leave these at zero.
    if (!(extent_.above + extent_.below > 0)) extent_ = {1, 0.25F};
}

FontFace::~FontFace() = default;

hb_font_t* FontFace::shaper() const {
    return state_->harfbuzz.get();
}

bool FontFace::has(char32_t code) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper(), code, &glyph) != 0 && glyph != 0;
}

Rect FontFace::bounds(std::uint32_t glyph, bool bold) {
    FT_Face face = state_->freetype.face.get();
    auto& known = state_->bounds[bold ? 1 : 0];
    if (known.empty()) known.resize(static_cast<std::size_t>(face->num_glyphs));
    if (glyph >= known.size()) return {};
    if (known[glyph]) return *known[glyph];

    constexpr float em = 2048;
    FT_BBox box{};
    if (const FT_Outline* outline = load_outline(face, glyph, {.em = em, .bold = bold}))
        FT_Outline_Get_CBox(outline, &box);
    const auto in_ems = [](FT_Pos x, FT_Pos y) {
        return Vec2{static_cast<float>(x), static_cast<float>(-y)} / (em * subpixels);
    };
    // A corrupt glyph can claim any size, and the work of drawing one grows with it.
    constexpr Rect largest{{-16, -16}, {32, 32}};
    return known[glyph].emplace(
        intersection(Rect::from_corners(in_ems(box.xMin, box.yMin), in_ems(box.xMax, box.yMax)), largest));
}

Image FontFace::render(std::uint32_t glyph, const GlyphRaster& raster, IVec2 corner, IVec2 size) {
    Image image(size);
    FT_Outline* outline = load_outline(state_->freetype.face.get(), glyph, raster);
    if (outline == nullptr) return image;
    FT_Outline_Translate(outline, to_subpixels(raster.shift) - FT_Pos{corner.x} * 64, FT_Pos{corner.y + size.y} * 64);

    std::vector<std::uint8_t> coverage(image.pixels().size());
    FT_Bitmap bitmap{};
    bitmap.rows = static_cast<unsigned>(size.y);
    bitmap.width = static_cast<unsigned>(size.x);
    bitmap.pitch = size.x;
    bitmap.buffer = coverage.data();
    bitmap.num_grays = 256;
    bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
    if (FT_Outline_Get_Bitmap(state_->freetype.library.get(), outline, &bitmap) != 0) return image;
    std::ranges::transform(coverage, image.pixels().begin(), [](std::uint8_t c) { return Color{c, c, c, c}; });
    return image;
}

} // namespace weft::detail
