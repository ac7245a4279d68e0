#pragma once

#include "atlas.hpp"

#include <weft/gpu/target.hpp>
#include <weft/platform/live_image.hpp>

#include <array>
#include <map>
#include <memory>

namespace weft::detail {

struct CachedImage {
    AtlasSlot slot;
    bool missing = false; ///< The slot is a placeholder's.
};

/// What to do about a file that is still loading.
enum class Loading : std::uint8_t { DrawWithout, Wait };

/// The images that sprites name. Each starts to load on first use, and then follows its file.
class ImageCache {
public:
    ImageCache(gpu::Device device, Atlas& atlas, const Assets& assets)
        : device_(std::move(device)), atlas_(&atlas), assets_(assets) {}

    /// Takes in what has loaded or changed. Call it before a picture and never during one, since it frees slots.
    void refresh(Loading loading);
    /// Rises whenever an image from a file or from memory is replaced.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] const CachedImage& get(AssetId id) {
        Recent& recent = recent_[id.hash() % recent_.size()];
        if (recent.id != id) recent = {id, &find_or_load(id)};
        return *recent.image;
    }

    /// The image in a texture that holds nothing else.
    [[nodiscard]] const gpu::Texture& texture_of(AssetId id);

    void set(AssetId id, const Image& image);
    void forget(AssetId id);

    /// From now on `id` is no file, and is transparent until it has a picture.
    void expect_picture(AssetId id);
    /// A target for the next picture of `id`. It is not the one being shown, so a picture can hold its former self.
    [[nodiscard]] const gpu::Target& begin_picture(AssetId id, IVec2 size);
    void end_picture(AssetId id);

private:
    /// `Blank` stands for a load so young that anything visible would only flash.
    enum class Placeholder : std::uint8_t { Blank, Slow, Broken };

    struct Entry {
        CachedImage image;
        std::optional<Live<Image>> file;
        std::optional<Color> key;  ///< Made transparent in each version of the file.
        std::uint32_t version = 0; ///< Of the file, when it was last looked at.
        int pictures_waited = 0;
        std::optional<AtlasSlot> owned;
        std::optional<gpu::Texture> copy; ///< Of its part of the atlas, if `texture_of` has needed one.
        std::unique_ptr<gpu::Target> shown;
        std::unique_ptr<gpu::Target> next;
    };

    struct Recent {
        AssetId id;
        const CachedImage* image = nullptr;
    };

    [[nodiscard]] const CachedImage& find_or_load(AssetId id);
    void follow_file(Entry& entry);
    /// Keeps what the entry has if the GPU cannot hold this.
    void store_decoded(Entry& entry, Image image, std::string_view name);
    void store(Entry& entry, Image image);
    void release_slot(Entry& entry);
    [[nodiscard]] CachedImage placeholder(Placeholder kind);

    gpu::Device device_;
    Atlas* atlas_;
    Assets assets_;
    std::map<AssetId, Entry> entries_;
    std::array<Recent, 1024> recent_{}; ///< Spares nearly every sprite a search of the map.
    std::array<std::optional<AtlasSlot>, 3> placeholders_;
    Loading loading_ = Loading::DrawWithout;
    bool any_loading_ = false;
    std::uint64_t assets_revision_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace weft::detail
