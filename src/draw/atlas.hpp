#pragma once

#include "shelves.hpp"

#include <weft/gpu/texture.hpp>
#include <weft/platform/image.hpp>

#include <list>

namespace weft::detail {

/// Where an image is. It is in texels, not fractions of the texture, so it stays true when the texture grows.
struct AtlasSlot {
    const gpu::Texture* texture = nullptr;
    IVec2 position;
    IVec2 size;
};

/// Packs images onto shelves in as few textures as it can. A page grows until it is full, and then another starts.
class Atlas {
public:
    explicit Atlas(const gpu::Device& device);

    /// Stores the pixels as they are. An image that would take much of a page gets a texture of its own.
    [[nodiscard]] AtlasSlot add(const Image& image);
    /// Reuses the slot if the size is the same. Otherwise it is given back.
    [[nodiscard]] AtlasSlot replace(const AtlasSlot& slot, const Image& image);
    /// Gives the room back. Not while quads that use it wait to be drawn.
    void remove(const AtlasSlot& slot);

private:
    struct Page {
        gpu::Texture texture;
        Shelves shelves;
    };

    [[nodiscard]] bool grow(Page& page);
    [[nodiscard]] std::optional<IVec2> place(Page& page, IVec2 size) const;
    [[nodiscard]] AtlasSlot reserve(IVec2 size);
    void write(const AtlasSlot& slot, const Image& image);

    gpu::Device device_;
    int page_limit_;
    // Lists, since slots point into them.
    std::list<Page> pages_;
    std::list<gpu::Texture> large_;
};

} // namespace weft::detail
