#include "tile_reach.hpp"

#include <weft/scene/tile_grid.hpp>

#include <cmath>

namespace weft::detail {
namespace {

constexpr int most_idle_frames = 60;

/// Sixths turn a picture within the circle around it, and transposing moves the middle of that.
Rect reach_of_picture(Vec2 size, Vec2 offset) {
    const float width = std::hypot(size.x, size.y);
    if (!std::isfinite(width + offset.x + offset.y)) return {};
    const auto circle = [&](Tile tile) {
        return Rect::centered(offset + lay(tile, {{0, -size.y}, size}).point({0.5F, 0.5F}), {width, width});
    };
    return enclosing(circle({}), circle({.transpose = true}));
}

} // namespace

Rect TileReach::of(const Shared<Tileset>& tileset, Vec2 cell_size) {
    const auto [found, added] = known_.try_emplace(&*tileset);
    Measured& measured = found->second;
    if (added || (measured.images && measured.images != images_->revision())) measured = measure(tileset);
    measured.idle_frames = 0;
    if (measured.cell_sized.empty()) return measured.sized;
    return enclosing(measured.sized, enclosing(reach_of_picture(cell_size, measured.cell_sized.position),
                                               reach_of_picture(cell_size, measured.cell_sized.bottom_right())));
}

void TileReach::age() {
    for (auto& [tileset, measured] : known_) ++measured.idle_frames;
    std::erase_if(known_, [](const auto& each) { return each.second.idle_frames > most_idle_frames; });
}

TileReach::Measured TileReach::measure(const Shared<Tileset>& tileset) {
    Measured measured{tileset};
    const auto take_in = [&](AssetId image, Rect region, Vec2 size, Vec2 offset) {
        if (size == Vec2{} && !region.empty()) size = region.size;
        if (size == Vec2{} && image) {
            size = to_vec2(images_->get(image).slot.size);
            measured.images = images_->revision();
        }
        if (size != Vec2{})
            measured.sized = enclosing(measured.sized, reach_of_picture(size, offset));
        else if (std::isfinite(offset.x + offset.y))
            measured.cell_sized = enclosing(measured.cell_sized, {offset, {1, 1}});
    };
    for (const TileSheet& sheet : tileset->sheets) take_in(sheet.image, sheet.region(0), sheet.size, sheet.offset);
    for (const auto& [id, art] : tileset->tiles) {
        if (art.frames.empty()) take_in(art.image, art.region, art.size, art.offset);
        for (const TileFrame& frame : art.frames) take_in(frame.image, frame.region, art.size, art.offset);
    }
    return measured;
}

} // namespace weft::detail
