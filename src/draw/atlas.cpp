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
    const auto width = static_cast<std::size_t>(image.size().x);
    for (int y = 0; y < bordered.size().y; ++y) {
        const auto row =
            image.pixels().subspan(static_cast<std::size_t>(std::clamp(y - border.y, 0, last.y)) * width, width);
        std::ranges::copy(row, &bordered.at(border.x, y));
        bordered.at(0, y) = row.front();
        bordered.at(bordered.size().x - 1, y) = row.back();
    }
    return bordered;
}

} // namespace

Atlas::Atlas(const gpu::Device& device)
    : device_(device), page_limit_(std::min(largest_page_side, device.max_texture_side())) {}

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
    remove(slot);
    return added;
}

void Atlas::remove(const AtlasSlot& slot) {
    for (Page& page : pages_)
        if (&page.texture == slot.texture) page.shelves.remove(slot.position - border, slot.size + border * 2);
    pages_.remove_if([&](const Page& page) { return page.shelves.empty() && &page != &pages_.front(); });
    large_.remove_if([&](const gpu::Texture& texture) { return &texture == slot.texture; });
}

AtlasSlot Atlas::reserve(IVec2 size) {
    // With its border, a sheet of half a page's side would have a whole page to itself.
    const IVec2 needed = size + border * 2;
    if (std::max(needed.x, needed.y) > page_limit_ / 2) return {&large_.emplace_back(device_, size), {}, size};

    for (auto page = pages_.begin();; ++page) {
        if (page == pages_.end()) page = pages_.insert(page, Page{gpu::Texture(device_, first_page_size)});
        do {
            if (const auto corner = place(*page, needed)) return {&page->texture, *corner + border, size};
        } while (grow(*page));
    }
}

std::optional<IVec2> Atlas::place(Page& page, IVec2 size) const {
    // A few tall rows, one for each height, would fill a page that is mostly empty.
    const IVec2 room = page.texture.size();
    const bool scarce = room.y * 2 > page_limit_ && size.y >= page_limit_ / 16;
    const std::optional<IVec2> corner = scarce ? page.shelves.squeeze(size, room) : std::nullopt;
    return corner ? corner : page.shelves.place(size, room);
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
