#pragma once

#include "image_cache.hpp"
#include "quad_batch.hpp"

namespace weft::detail {

/// A region of an image, as a quad samples it.
struct ImagePart {
    const gpu::Texture* texture = nullptr;
    Rect region; ///< In texels.
    Rect source; ///< The same, or all of a placeholder.
    Style style;
};

/// All of the image, if `region` is empty. Where a region reaches past the image, the outermost pixels repeat.
[[nodiscard]] inline ImagePart part_of(const CachedImage& image, Rect region) {
    const Rect whole{to_vec2(image.slot.position), to_vec2(image.slot.size)};
    const Rect texels = region.empty() ? whole : region.moved(whole.position);
    ImagePart part{image.slot.texture, texels, image.missing ? whole : texels, {.whole = region.empty()}};
    if (whole.encloses(part.source)) return part;

    const Rect centres = whole.grown(-0.5F);
    const Rect wanted = texels.grown(-0.5F);
    const Vec2 low = centres.clamp(wanted.position);
    const Vec2 high = centres.clamp(wanted.bottom_right());
    part.style.fill = Fill::Region;
    part.style.numbers = {low.x, low.y, high.x, high.y};
    return part;
}

} // namespace weft::detail
