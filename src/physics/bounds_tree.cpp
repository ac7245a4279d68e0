#include "bounds_tree.hpp"

namespace weft::detail::physics {

void BoundsTree::build(std::size_t count, FunctionRef<Bounds(std::size_t item)> bounds_of_item) {
    count_ = count;
    const std::size_t leaves = std::bit_ceil((count + leaf_items - 1) / leaf_items);
    nodes_.resize(2 * leaves);
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
        // A spare leaf is the last item, which adds nothing to its parents.
        const std::size_t first = math::min(leaf * leaf_items, count - 1);
        Bounds bounds = bounds_of_item(first);
        for (std::size_t item = first + 1; item < math::min(first + leaf_items, count); ++item)
            bounds = bounds.joined(bounds_of_item(item));
        nodes_[leaves + leaf] = bounds;
    }
    for (std::size_t node = leaves - 1; node > 0; --node) nodes_[node] = nodes_[2 * node].joined(nodes_[2 * node + 1]);
}

void BoundsTree::sort_by_place(std::span<Entry> entries) {
    if (entries.size() <= leaf_items) return;
    const auto middle = [](const Entry& entry) { return (entry.bounds.low + entry.bounds.high) / 2; };
    Bounds spread = Bounds::around(middle(entries[0]));
    for (const Entry& entry : entries) spread = spread.joined(Bounds::around(middle(entry)));
    const bool by_x = spread.high.x - spread.low.x >= spread.high.y - spread.low.y;
    std::ranges::sort(entries, {}, [&](const Entry& entry) {
        return std::pair(by_x ? middle(entry).x : middle(entry).y, entry.item);
    });
    // Where the tree will part them.
    const std::size_t half = std::bit_floor(entries.size() - 1);
    sort_by_place(entries.first(half));
    sort_by_place(entries.subspan(half));
}

} // namespace weft::detail::physics
