#pragma once

#include "atlas.hpp"

#include <cstddef>
#include <vector>

namespace weft::detail {

/// A glyph's distance field in the atlas.
struct CachedStroke {
    const gpu::Texture* texture = nullptr;
    Vec2 origin; ///< The texel at the glyph's (0, 0).
};

/// The built-in font at one resolution, made glyph by glyph on first use. It holds distances, not coverage, so it
/// serves every weight and a wide range of sizes, and zooming text takes no more room.
class StrokeCache {
public:
    /// `range` is the greatest distance that is stored, in texels.
    StrokeCache(Atlas& atlas, float texels_per_em, float range);

    [[nodiscard]] const CachedStroke& get(std::size_t index);
    [[nodiscard]] float texels_per_em() const { return texels_per_em_; }
    [[nodiscard]] float range_in_ems() const { return range_ / texels_per_em_; }

private:
    Atlas* atlas_;
    float texels_per_em_;
    float range_;
    std::vector<CachedStroke> glyphs_;
};

} // namespace weft::detail
