#include "image_cache.hpp"

#include "alpha.hpp"

#include <weft/core/log.hpp>
#include <weft/scene/image_ids.hpp>

#include <utility>

namespace weft::detail {
namespace {

constexpr int most_blank_pictures = 15;

Image chequerboard(Color even, Color odd) {
    constexpr int side = 32;
    constexpr int square = 8;
    Image image({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) image.at(x, y) = premultiplied((x / square + y / square) % 2 == 0 ? even : odd);
    return image;
}

} // namespace

void ImageCache::refresh(Loading loading) {
    loading_ = loading;
    const std::uint64_t revision = assets_.revision();
    if (std::exchange(assets_revision_, revision) == revision && !any_loading_) return;
    any_loading_ = false;
    for (auto next = entries_.begin(); next != entries_.end();) {
        auto& [id, entry] = *next++;
        if (!entry.file) continue;
        if (entry.file->unloaded())
            forget(id);
        else
            follow_file(entry);
    }
}

const gpu::Texture& ImageCache::texture_of(AssetId id) {
    const CachedImage& image = get(id);
    const AtlasSlot& slot = image.slot;
    if (slot.size == slot.texture->size()) return *slot.texture;
    Entry& entry = entries_.at(id);
    if (!entry.copy || image.missing) {
        if (!entry.copy) entry.copy.emplace(device_, slot.size);
        entry.copy->copy_from(*slot.texture, {slot.position, slot.size});
    }
    return *entry.copy;
}

void ImageCache::set(AssetId id, const Image& image) {
    if (image.pixels().empty()) throw Error(concat("the image given for '", id.path(), "' has no pixels"));
    Entry& entry = entries_[id];
    store(entry, image);
    entry.file.reset();
    entry.shown.reset();
    entry.next.reset();
}

void ImageCache::forget(AssetId id) {
    const auto known = entries_.find(id);
    if (known == entries_.end()) return;
    release_slot(known->second);
    entries_.erase(known);
    recent_[id.hash() % recent_.size()] = {};
}

void ImageCache::expect_picture(AssetId id) {
    Entry& entry = entries_[id];
    entry.file.reset();
    if (!entry.shown && !entry.owned) entry.image = placeholder(Placeholder::Blank);
}

const gpu::Target& ImageCache::begin_picture(AssetId id, IVec2 size) {
    expect_picture(id);
    std::unique_ptr<gpu::Target>& next = entries_.at(id).next;
    if (!next || next->size() != size) next = std::make_unique<gpu::Target>(device_, size);
    return *next;
}

void ImageCache::end_picture(AssetId id) {
    Entry& entry = entries_.at(id);
    release_slot(entry);
    std::swap(entry.shown, entry.next);
    entry.image = {{&entry.shown->texture(), {}, entry.shown->size()}};
}

const CachedImage& ImageCache::find_or_load(AssetId id) {
    Entry& entry = entries_[id];
    if (entry.image.slot.texture != nullptr) return entry.image;
    const ImageSource source = source_of(id);
    entry.key = source.key;
    if (source.file) {
        entry.file = load_live_image(assets_, source.file);
        follow_file(entry);
        return entry.image;
    }
    constexpr std::string_view name = "an embedded image";
    if (const Result<Image> image = decode_image(source.bytes, name))
        store_decoded(entry, *image, name);
    else
        log::warning(image.error().what(), "; drawing a placeholder");
    if (!entry.owned) entry.image = placeholder(Placeholder::Broken);
    return entry.image;
}

void ImageCache::follow_file(Entry& entry) {
    const Live<Image>& file = *entry.file;
    if (loading_ == Loading::Wait) file.wait();
    if (file.state() == LoadState::Loading) {
        any_loading_ = true;
        entry.image =
            placeholder(++entry.pictures_waited > most_blank_pictures ? Placeholder::Slow : Placeholder::Blank);
        return;
    }
    if (const std::uint32_t version = file.version(); std::exchange(entry.version, version) != version)
        store_decoded(entry, *file.get(), file.id().path());
    if (!entry.owned) entry.image = placeholder(Placeholder::Broken);
}

void ImageCache::store_decoded(Entry& entry, Image image, std::string_view name) {
    const IVec2 size = image.size();
    if (std::max(size.x, size.y) > device_.max_texture_side()) {
        log::warning(name, ": is ", size.x, " x ", size.y, " pixels, and this GPU's limit is ",
                     device_.max_texture_side(), " a side; ",
                     entry.owned ? "keeping the last good version" : "drawing a placeholder");
        return;
    }
    if (entry.key) {
        for (Color& pixel : image.pixels())
            if (Color{pixel.r, pixel.g, pixel.b, 255} == *entry.key) pixel = colors::transparent;
    }
    store(entry, std::move(image));
}

void ImageCache::store(Entry& entry, Image image) {
    for (Color& pixel : image.pixels()) pixel = premultiplied(pixel);
    if (entry.image.slot.texture != nullptr) ++revision_;
    entry.owned = entry.owned ? atlas_->replace(*entry.owned, image) : atlas_->add(image);
    entry.image = {*entry.owned};
    entry.copy.reset();
}

void ImageCache::release_slot(Entry& entry) {
    if (entry.owned) atlas_->remove(*entry.owned);
    entry.owned.reset();
    entry.copy.reset();
}

CachedImage ImageCache::placeholder(Placeholder kind) {
    constexpr std::array<std::array<Color, 2>, 3> shades{{{colors::transparent, colors::transparent},
                                                          {{{160, 160, 160, 72}, {96, 96, 96, 72}}},
                                                          {{{255, 0, 255, 255}, colors::black}}}};
    const auto index = static_cast<std::size_t>(kind);
    std::optional<AtlasSlot>& slot = placeholders_[index];
    if (!slot) slot = atlas_->add(chequerboard(shades[index][0], shades[index][1]));
    return {.slot = *slot, .missing = true};
}

} // namespace weft::detail
