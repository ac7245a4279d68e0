#include "atlas.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

constexpr IVec2 first_page_size{512, 512};
constexpr int largest_page_side = 4096;
constexpr IVec2 border{1, 1};

/// Repeats the outermost pixels, so that filtering at the edge reads those and not a neighbour's.
Image with_border(const Image& image) {
    const IVec2 last = image.size() - IVec2{1, 1};
    Image bordered(image.size() + border * 2);
    for (int y = 0; y < bordered.size().y; ++y)
        for (int x = 0; x < bordered.size().x; ++x)
            bordered.at(x, y) = image.at(std::clamp(x - border.x, 0, last.x), std::clamp(y - border.y, 0, last.y));
    return bordered;
}

} // namespace

Atlas::Atlas(const gpu::Device& device)
    : device_(device), page_limit_(std::min(largest_page_side, device.texture_limit())) {}

AtlasSlot Atlas::add(const Image& image) {
    const AtlasSlot slot = reserve(image.size());
    write(slot, image);
    return slot;
}

AtlasSlot Atlas::replace(const AtlasSlot& slot, const Image& image) {
    if (slot.size == image.size()) {
        write(slot, image);
        return slot;
    }
    const AtlasSlot added = add(image);
    large_.remove_if([&](const gpu::Texture& texture) { return &texture == slot.texture; });
    return added;
}

AtlasSlot Atlas::reserve(IVec2 size) {
    if (std::max(size.x, size.y) > page_limit_ / 2) return {&large_.emplace_back(device_, size), {}, size};

    for (auto page = pages_.begin();; ++page) {
        if (page == pages_.end()) page = pages_.insert(page, Page{gpu::Texture(device_, first_page_size)});
        std::optional<IVec2> corner = place(*page, size + border * 2);
        while (!corner && grow(*page)) corner = place(*page, size + border * 2);
        if (corner) return {&page->texture, *corner + border, size};
    }
}

std::optional<IVec2> Atlas::place(Page& page, IVec2 size) {
    const IVec2 room = page.texture.size();
    for (Shelf& shelf : page.shelves) {
        const bool snug = size.y <= shelf.height && size.y * 3 >= shelf.height * 2;
        if (!snug || shelf.used + size.x > room.x) continue;
        shelf.used += size.x;
        return IVec2{shelf.used - size.x, shelf.top};
    }
    const int top = page.shelves.empty() ? 0 : page.shelves.back().top + page.shelves.back().height;
    if (size.x > room.x || top + size.y > room.y) return std::nullopt;
    page.shelves.push_back({.top = top, .height = size.y, .used = size.x});
    return IVec2{0, top};
}

bool Atlas::grow(Page& page) {
    IVec2 size = page.texture.size();
    int& side = size.x <= size.y ? size.x : size.y;
    if (side * 2 > page_limit_) return false;
    side *= 2;
    gpu::Texture larger(device_, size);
    larger.copy_from(page.texture);
    page.texture = std::move(larger);
    return true;
}

void Atlas::write(const AtlasSlot& slot, const Image& image) {
    for (gpu::Texture& texture : large_)
        if (&texture == slot.texture) texture.write({{}, slot.size}, std::as_bytes(image.pixels()));
    for (Page& page : pages_) {
        if (&page.texture != slot.texture) continue;
        const Image bordered = with_border(image);
        page.texture.write({slot.position - border, bordered.size()}, std::as_bytes(bordered.pixels()));
    }
}

} // namespace weft::detail
