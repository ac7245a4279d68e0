#include "image_cache.hpp"

#include "alpha.hpp"

#include <weft/core/log.hpp>

namespace weft::detail {
namespace {

Image chequerboard() {
    constexpr int side = 32;
    constexpr int square = 8;
    Image image({side, side}, colors::black);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if ((x / square + y / square) % 2 == 0) image.at(x, y) = {255, 0, 255, 255};
    return image;
}

} // namespace

void ImageCache::set(AssetId id, Image image) {
    if (image.pixels().empty()) throw Error(concat("the image given for '", id.path(), "' has no pixels"));
    for (Color& pixel : image.pixels()) pixel = premultiplied(pixel);
    const auto known = entries_.find(id);
    const std::optional<AtlasSlot> old = known == entries_.end() ? std::nullopt : known->second.owned;
    const AtlasSlot slot = old ? atlas_->replace(*old, image) : atlas_->add(image);
    entries_[id] = {.image = {slot}, .owned = slot};
}

const gpu::Target& ImageCache::begin_picture(AssetId id, IVec2 size) {
    std::unique_ptr<gpu::Target>& next = entries_[id].next;
    if (!next || next->size() != size) next = std::make_unique<gpu::Target>(device_, size);
    return *next;
}

void ImageCache::end_picture(AssetId id) {
    Entry& entry = entries_.at(id);
    std::swap(entry.shown, entry.next);
    entry.image = {{&entry.shown->texture(), {}, entry.shown->size()}};
}

const CachedImage& ImageCache::find_or_load(AssetId id) {
    Entry& entry = entries_[id];
    if (entry.image.slot.texture != nullptr) return entry.image;

    if (Result<Image> image = load(id)) {
        for (Color& pixel : image->pixels()) pixel = premultiplied(pixel);
        entry.image = {entry.owned.emplace(atlas_->add(*image))};
    } else {
        log::warning(image.error().what(), "; drawing a placeholder");
        if (!placeholder_) placeholder_ = atlas_->add(chequerboard());
        entry.image = {.slot = *placeholder_, .missing = true};
    }
    return entry.image;
}

Result<Image> ImageCache::load(AssetId id) const {
    const auto path = assets_.find(id);
    if (!path) return path.error();
    Result<Image> image = load_image(*path);
    if (image && std::max(image->size().x, image->size().y) > device_.texture_limit())
        return Error(concat(path->string(), ": is ", image->size().x, " x ", image->size().y,
                            " pixels, and this GPU's limit is ", device_.texture_limit(), " a side"));
    return image;
}

} // namespace weft::detail
