#pragma once

#include <weft/ai/path_grid.hpp>

namespace bench {

/// The peer: A* with a binary heap and flat arrays, which clears nothing between searches. It has a border in place of
/// bounds checks, integer costs, the octile estimate, and gives ties to the node that is furthest along.
class PlainAStar {
public:
    explicit PlainAStar(const weft::PathGrid& grid);

    /// Traces the path too. Negative if there is none.
    double length(weft::IVec2 start, weft::IVec2 goal);
    /// By the last search.
    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

private:
    struct Node {
        std::uint32_t search = 0;
        std::uint32_t cost = 0;
        int parent = 0;
    };
    struct Entry {
        std::uint64_t key = 0; ///< The cost plus the estimate, and below that the estimate.
        std::int16_t x = 0;
        std::int16_t y = 0;
    };

    [[nodiscard]] int index(int x, int y) const { return (y + 1) * stride_ + x + 1; }

    int stride_;
    std::vector<std::uint8_t> open_;
    std::vector<Node> nodes_;
    std::vector<Entry> heap_;
    std::vector<int> path_;
    std::uint32_t search_ = 0;
    std::uint64_t expanded_ = 0;
};

} // namespace bench
