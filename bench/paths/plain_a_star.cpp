#include "plain_a_star.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::uint32_t straight = 1U << 16U;
constexpr std::uint32_t diagonal = 92'682;

} // namespace

PlainAStar::PlainAStar(const weft::PathGrid& grid)
    : stride_(grid.size().x + 2), open_(static_cast<std::size_t>(stride_ * (grid.size().y + 2))), nodes_(open_.size()) {
    for (int y = 0; y < grid.size().y; ++y) std::ranges::copy(grid.row(y), open_.begin() + index(0, y));
}

[[gnu::flatten]] double PlainAStar::length(weft::IVec2 start, weft::IVec2 goal) {
    const std::uint32_t search = ++search_;
    const std::uint8_t* const open = open_.data();
    Node* const nodes = nodes_.data();
    const int stride = stride_;
    const auto later = [](const Entry& one, const Entry& other) { return one.key > other.key; };
    const auto reach = [&](int x, int y, int at, std::uint32_t cost, int parent) {
        if (nodes[at].search == search && nodes[at].cost <= cost) return;
        nodes[at] = {search, cost, parent};
        const auto across = static_cast<std::uint32_t>(std::abs(goal.x - x));
        const auto down = static_cast<std::uint32_t>(std::abs(goal.y - y));
        const std::uint32_t estimate = (across + down) * straight - std::min(across, down) * (2 * straight - diagonal);
        heap_.push_back({std::uint64_t{cost + estimate} << 32U | estimate, static_cast<std::int16_t>(x),
                         static_cast<std::int16_t>(y)});
        std::push_heap(heap_.begin(), heap_.end(), later);
    };

    heap_.clear();
    expanded_ = 0;
    reach(start.x, start.y, index(start.x, start.y), 0, 0);
    const int end = index(goal.x, goal.y);
    while (!heap_.empty()) {
        std::pop_heap(heap_.begin(), heap_.end(), later);
        const Entry from = heap_.back();
        heap_.pop_back();
        const int at = index(from.x, from.y);
        const auto cost = static_cast<std::uint32_t>((from.key >> 32U) - from.key);
        if (cost != nodes[at].cost) continue;
        if (at == end) {
            path_.clear();
            for (int back = at; back != 0; back = nodes[back].parent) path_.push_back(back);
            return static_cast<double>(cost) / straight;
        }
        ++expanded_;
        const auto step = [&](int right, int down, std::uint32_t price) {
            const int to = at + down * stride + right;
            if (open[to] == 0) return false;
            reach(from.x + right, from.y + down, to, cost + price, at);
            return true;
        };
        const bool east = step(1, 0, straight);
        const bool south = step(0, 1, straight);
        const bool west = step(-1, 0, straight);
        const bool north = step(0, -1, straight);
        if (east && south) step(1, 1, diagonal);
        if (west && south) step(-1, 1, diagonal);
        if (west && north) step(-1, -1, diagonal);
        if (east && north) step(1, -1, diagonal);
    }
    return -1;
}

} // namespace bench
