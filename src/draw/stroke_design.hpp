#pragma once

#include <span>
#include <string_view>

// The built-in font is drawn with a round pen along these skeletons. An em is 100 units and y is up. The pen's centre
// runs at 0 on the baseline, 44 at the top of an x, 62 at the top of a capital, 66 on ascenders and -20 on descenders.
//
//     M x y              lift the pen and put it down here
//     L x y ...          straight lines
//     C x y  x y  x y    a cubic Bezier curve
//     H x y              a quarter turn that sets out horizontally
//     V x y              a quarter turn that sets out vertically
//     O x y  rx ry       an oval
//     D x y              a dot
namespace weft::detail {

struct GlyphDesign {
    char32_t code = 0;
    float left = 0; ///< Room before the skeleton's leftmost point.
    float right = 0;
    std::string_view path;
};

/// A mark, drawn about x = 0 for a small letter, and the letters it makes.
struct AccentDesign {
    std::string_view path;
    std::u32string_view bases;
    std::u32string_view results;
};

/// Any of `before` followed by any of `after` moves closer by `units`.
struct KerningDesign {
    std::string_view before;
    std::string_view after;
    float units = 0;
};

[[nodiscard]] std::span<const GlyphDesign> glyph_designs();
[[nodiscard]] std::span<const AccentDesign> accent_designs();
[[nodiscard]] std::span<const KerningDesign> kerning_designs();

} // namespace weft::detail
