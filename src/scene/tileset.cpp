#include <weft/scene/tileset.hpp>

#include <algorithm>
#include <cmath>

namespace weft {

const TileFrame& frame_at(std::span<const TileFrame> frames, double seconds) {
    // Whole microseconds, so that a frame which ends on a tick does so in every loop.
    const auto micros = [](double time) { return time > 0 ? std::round(time * 1e6) : 0; };
    double loop = 0;
    for (const TileFrame& frame : frames) loop += micros(static_cast<double>(frame.seconds));
    double left = loop > 0 ? std::fmod(micros(seconds), loop) : 0;
    for (const TileFrame& frame : frames) {
        left -= micros(static_cast<double>(frame.seconds));
        if (left < 0) return frame;
    }
    return frames.front();
}

Rect TileSheet::region(int index) const {
    const int across = std::max(columns, 1);
    const Vec2 cell = to_vec2(IVec2{index % across, index / across});
    return {to_vec2(margin) + cell * (to_vec2(tile_size) + to_vec2(spacing)), to_vec2(tile_size)};
}

std::optional<TileArt> Tileset::find(std::uint32_t id) const {
    if (id == 0) return {};
    if (const auto found = tiles.find(id); found != tiles.end()) return found->second;
    const auto sheet = std::find_if(sheets.rbegin(), sheets.rend(), [&](const TileSheet& each) {
        return id >= each.first_id && std::int64_t{id - each.first_id} < each.count;
    });
    if (sheet == sheets.rend()) return {};
    return TileArt{sheet->image, sheet->region(static_cast<int>(id - sheet->first_id)), sheet->size, sheet->offset};
}

} // namespace weft
