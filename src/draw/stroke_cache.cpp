#include "stroke_cache.hpp"

#include "stroke_font.hpp"

namespace weft::detail {

StrokeCache::StrokeCache(Atlas& atlas, float texels_per_em, float range)
    : atlas_(&atlas), texels_per_em_(texels_per_em), range_(range), glyphs_(StrokeFont::get().glyphs().size()) {}

const CachedStroke& StrokeCache::get(std::size_t index) {
    CachedStroke& cached = glyphs_[index];
    if (cached.texture != nullptr) return cached;

    const Glyph& glyph = StrokeFont::get().glyphs()[index];
    const Rect area = Rect{glyph.bounds.position * texels_per_em_, glyph.bounds.size * texels_per_em_}.grown(range_);
    const IVec2 size = floor_to_int(area.size) + IVec2{1, 1};
    const AtlasSlot slot = atlas_->add(distance_field(glyph.skeleton, size, texels_per_em_, -area.position, range_));
    cached = {slot.texture, to_vec2(slot.position) - area.position};
    return cached;
}

} // namespace weft::detail
