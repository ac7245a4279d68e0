#pragma once

#include "lane.hpp"

#include <weft/core/function_ref.hpp>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

namespace weft::detail::physics {

/// Finds which items of a list lie in a lane. Items that follow each other should lie near each other, as a chain's
/// segments do. It is a complete binary tree in an array: node `i` has the children `2i` and `2i + 1`, and the leaves
/// hold the items in order.
class BoundsTree {
public:
    /// There is at least one item.
    void build(std::size_t count, FunctionRef<Bounds(std::size_t item)> bounds_of_item);

    [[nodiscard]] const Bounds& bounds() const { return nodes_[1]; }

    /// Visits at least the items whose bounds lie in the lane, roughly from near to far.
    template <class Visit>
    void search(const Lane& lane, const Visit& visit, std::size_t node = 1) const {
        if (const std::size_t leaves = nodes_.size() / 2; node >= leaves) {
            const std::size_t first = (node - leaves) * leaf_items;
            for (std::size_t item = first; item < math::min(first + leaf_items, count_); ++item) visit(item);
            return;
        }
        const std::array spans{lane.span(nodes_[2 * node]), lane.span(nodes_[2 * node + 1])};
        const std::size_t nearer = spans[1].low < spans[0].low ? 1 : 0;
        for (const std::size_t child : {nearer, 1 - nearer})
            if (spans[child].width() >= 0 && spans[child].low <= lane.limit) search(lane, visit, 2 * node + child);
    }

    /// Puts items that lie anyhow in an order that suits the tree, and builds it.
    template <class Item, class BoundsOf>
    void sort_and_build(std::vector<Item>& items, const BoundsOf& bounds_of_item) {
        std::vector<Entry> entries;
        entries.reserve(items.size());
        for (const Item& item : items) entries.push_back({bounds_of_item(item), entries.size()});
        sort_by_place(entries);
        std::vector<Item> sorted;
        sorted.reserve(items.size());
        for (const Entry& entry : entries) sorted.push_back(std::move(items[entry.item]));
        items = std::move(sorted);
        build(items.size(), [&](std::size_t item) { return entries[item].bounds; });
    }

private:
    static constexpr std::size_t leaf_items = 4;

    struct Entry {
        Bounds bounds;
        std::size_t item = 0;
    };

    static void sort_by_place(std::span<Entry> entries);

    std::vector<Bounds> nodes_;
    std::size_t count_ = 0;
};

} // namespace weft::detail::physics
