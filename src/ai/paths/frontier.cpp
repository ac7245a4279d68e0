#include "frontier.hpp"

#include <weft/ai/path_grid.hpp>

namespace weft::detail {

void Frontier::reset(std::size_t nodes, IVec2 grid_size, PathCost lowest) {
    for (std::size_t number = 0; number < count_; ++number) best_[visits_[number].way / 4] = unreached;
    if (best_.size() < nodes) best_.resize(nodes, unreached);

    // An edge adds at most twice its cost to a promise, and is one dear step or a jump across the grid.
    const auto longest = static_cast<PathCost>(std::max({grid_size.x, grid_size.y, PathGrid::max_cost}));
    const std::size_t buckets = std::bit_ceil(2 * longest * diagonal_cost / bucket_width + 2);
    heads_.resize(buckets);
    filled_.assign(buckets / 64, 0);
    ring_mask_ = buckets - 1;
    current_ = lowest / bucket_width;
    count_ = 0;
    taken_ = 0;
}

void Frontier::grow() {
    visits_.resize(2 * room_ + 256);
    room_ = visits_.size();
}

} // namespace weft::detail
