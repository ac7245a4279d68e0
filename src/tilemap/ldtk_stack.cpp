#include "ldtk_stack.hpp"

namespace weft::detail::tilemap::ldtk {
namespace {

std::uint64_t square_key(int x, int y) {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32U | static_cast<std::uint32_t>(x);
}

bool drawn_before(IVec2 cell, IVec2 other) {
    return cell.y != other.y ? cell.y < other.y : cell.x < other.x;
}

} // namespace

bool TileStack::add(Tile tile, IVec2 cell, Vec2 corner) {
    constexpr float far_off = 1 << 30; // Leaves room to count one further.
    const auto square_of = [&](float place) {
        return math::floor_to_int(math::clamp(place / side_, -far_off, far_off));
    };
    const IVec2 square{square_of(corner.x), square_of(corner.y)};

    std::size_t plane = 0;
    std::size_t neighbors = 0;
    for (int around = 0; around < 9; ++around) {
        const auto found = squares_.find(square_key(square.x + around % 3 - 1, square.y + around / 3 - 1));
        if (found == squares_.end()) continue;
        neighbors += found->second.size();
        for (const Placed& other : found->second)
            if (math::abs(other.corner.x - corner.x) < side_ && math::abs(other.corner.y - corner.y) < side_)
                plane = std::max(plane, other.plane + (drawn_before(other.cell, cell) ? 0 : 1));
    }
    while (plane < planes_.size() && planes_[plane].get(cell)) ++plane;
    if (plane == max_planes || neighbors > max_neighbors) return false;

    if (plane == planes_.size()) planes_.emplace_back();
    planes_[plane].set(cell, tile);
    squares_[square_key(square.x, square.y)].push_back({corner, cell, plane});
    return true;
}

} // namespace weft::detail::tilemap::ldtk
