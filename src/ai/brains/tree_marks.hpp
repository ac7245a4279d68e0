#pragma once

#include "compiled_tree.hpp"

namespace weft::detail {

/// A `NodeProgress` whose name has been looked up.
struct TreeMark {
    Tick ticks;
    std::uint32_t repeats;
    std::uint16_t node;
    NodeStatus status;
};

/// An entity's progress for the length of one call: on the stack, and in the tree's order. A sequence or a selector
/// has no mark, since the marks below it say where it is. So a tick costs nothing for the nodes that it does not visit.
class TreeMarks {
public:
    /// Takes the entries that name a node, and returns whether the tree could have left exactly those.
    bool load(const CompiledTree& tree, const std::vector<NodeProgress>& entries);
    void store(const CompiledTree& tree, std::vector<NodeProgress>& entries) const;

    /// The marks of the nodes from `first` up to `end`. Valid until one is added or erased.
    [[nodiscard]] std::span<TreeMark> within(std::size_t first, std::size_t end) {
        std::size_t from = 0;
        while (from < count_ && marks_[from].node < first) ++from;
        std::size_t to = from;
        while (to < count_ && marks_[to].node < end) ++to;
        return {marks_.data() + from, to - from};
    }
    [[nodiscard]] TreeMark* find(std::size_t node) {
        const std::span<TreeMark> found = within(node, node + 1);
        return found.empty() ? nullptr : found.data();
    }

    /// The node must have none.
    TreeMark& add(std::size_t node, NodeStatus status);
    void erase(std::span<TreeMark> marks);

private:
    [[nodiscard]] bool could_arise(const CompiledTree& tree) const;

    /// Twice the width, since a branch runs once before the one that it interrupts is erased.
    std::array<TreeMark, 2 * max_tree_width> marks_;
    std::size_t count_ = 0;
};

} // namespace weft::detail
