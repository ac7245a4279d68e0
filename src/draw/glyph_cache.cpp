#include "glyph_cache.hpp"

#include <weft/core/hash.hpp>

#include <algorithm>
#include <bit>

namespace weft::detail {
namespace {

/// A quarter of an atlas page.
constexpr std::size_t texel_budget = std::size_t{2048} * 2048;

/// Even the least tile counts for something, which bounds their number too.
std::size_t cost_of(const AtlasSlot& slot) {
    return static_cast<std::size_t>(std::max(slot.size.x * slot.size.y, 128));
}

} // namespace

std::size_t GlyphCache::KeyHash::operator()(const Key& key) const {
    const auto pair = [](auto high, auto low) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U | std::bit_cast<std::uint32_t>(low);
    };
    const Hash glyph = hash_combine(pair(key.face, key.glyph), pair(key.raster.em, key.raster.shift));
    return hash_combine(glyph, pair(key.corner.x, key.corner.y));
}

AtlasSlot GlyphCache::get(const GlyphTile& tile) {
    const Key key{tile.face->serial(), tile.glyph, tile.raster, tile.corner};
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        if (texels_ >= texel_budget) make_room();
        const AtlasSlot slot = store(tile.face->render(tile.glyph, tile.raster, tile.corner, tile.size));
        texels_ += cost_of(slot);
        found = entries_.emplace(key, Entry{slot}).first;
    }
    found->second.last_used = frame_;
    return found->second.slot;
}

AtlasSlot GlyphCache::store(const Image& image) {
    const auto all = [&](std::uint8_t coverage) {
        return std::ranges::all_of(image.pixels(), [&](Color texel) { return texel.a == coverage; });
    };
    if (all(0)) return {};
    return all(255) ? atlas_->add(Image({1, 1}, colors::white)) : atlas_->add(image);
}

void GlyphCache::make_room() {
    // Quads that wait may use texels that are about to hold something else.
    batch_->flush();
    // A frame may be several pictures, so those of the last few are spared if that frees enough.
    for (const std::uint64_t spared_frames : {8U, 2U, 1U, 0U}) {
        std::erase_if(entries_, [&](const auto& known) {
            const Entry& entry = known.second;
            if (frame_ - entry.last_used < spared_frames) return false;
            if (entry.slot.texture != nullptr) atlas_->remove(entry.slot);
            texels_ -= cost_of(entry.slot);
            return true;
        });
        if (texels_ <= texel_budget / 8 * 7) return;
    }
}

} // namespace weft::detail
