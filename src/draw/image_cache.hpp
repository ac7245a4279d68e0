#pragma once

#include "atlas.hpp"

#include <weft/assets/assets.hpp>
#include <weft/gpu/target.hpp>

#include <array>
#include <map>
#include <memory>

namespace weft::detail {

struct CachedImage {
    AtlasSlot slot;
    bool missing = false; ///< The slot is the placeholder's.
};

/// The images that sprites name, loaded on first use.
class ImageCache {
public:
    ImageCache(gpu::Device device, Atlas& atlas, const Assets& assets)
        : device_(std::move(device)), atlas_(&atlas), assets_(assets) {}

    [[nodiscard]] const CachedImage& get(AssetId id) {
        Recent& recent = recent_[id.hash() % recent_.size()];
        if (recent.id != id) recent = {id, &find_or_load(id)};
        return *recent.image;
    }

    void set(AssetId id, Image image);

    /// A target for the next picture of `id`. It is not the one being shown, so a picture can hold its former self.
    [[nodiscard]] const gpu::Target& begin_picture(AssetId id, IVec2 size);
    void end_picture(AssetId id);

private:
    struct Entry {
        CachedImage image;
        std::optional<AtlasSlot> owned;
        std::unique_ptr<gpu::Target> shown;
        std::unique_ptr<gpu::Target> next;
    };

    struct Recent {
        AssetId id;
        const CachedImage* image = nullptr;
    };

    [[nodiscard]] const CachedImage& find_or_load(AssetId id);
    [[nodiscard]] Result<Image> load(AssetId id) const;

    gpu::Device device_;
    Atlas* atlas_;
    Assets assets_;
    std::map<AssetId, Entry> entries_;
    std::array<Recent, 1024> recent_{}; ///< Spares nearly every sprite a search of the map.
    std::optional<AtlasSlot> placeholder_;
};

} // namespace weft::detail
