#include "tree_marks.hpp"

namespace weft::detail {
namespace {

bool can_have(const CompiledTree& tree, const TreeMark& mark) {
    const CompiledNode& node = tree.nodes[mark.node];
    if (mark.status == NodeStatus::Running)
        return node.kind == TreeNodeKind::Action || node.kind == TreeNodeKind::Wait ||
               node.kind == TreeNodeKind::Repeat;
    return (mark.status == NodeStatus::Success || mark.status == NodeStatus::Failure) && mark.node != 0 &&
           tree.nodes[node.parent].kind == TreeNodeKind::Parallel;
}

bool can_follow(const CompiledTree& tree, const TreeMark& earlier, const TreeMark& later) {
    if (tree.holds(earlier.node, later.node)) return earlier.status == NodeStatus::Running;
    std::size_t fork = earlier.node;
    while (!tree.holds(fork, later.node)) fork = tree.nodes[fork].parent;
    return tree.nodes[fork].kind == TreeNodeKind::Parallel;
}

} // namespace

bool TreeMarks::load(const CompiledTree& tree, const std::vector<NodeProgress>& entries) {
    for (const NodeProgress& entry : entries) {
        const std::optional<std::size_t> node = tree.index.find(entry.node);
        if (!node || count_ == max_tree_width || find(*node) != nullptr) continue;
        TreeMark& mark = add(*node, entry.status);
        mark.ticks = entry.ticks;
        mark.repeats = entry.repeats;
    }
    return count_ == entries.size() && could_arise(tree);
}

bool TreeMarks::could_arise(const CompiledTree& tree) const {
    // In this order, every fork between two marks is also the fork between two neighbours.
    for (std::size_t index = 0; index < count_; ++index) {
        if (!can_have(tree, marks_[index])) return false;
        if (index > 0 && !can_follow(tree, marks_[index - 1], marks_[index])) return false;
    }
    return true;
}

void TreeMarks::store(const CompiledTree& tree, std::vector<NodeProgress>& entries) const {
    entries.resize(count_);
    for (std::size_t index = 0; index < count_; ++index) {
        const TreeMark& mark = marks_[index];
        entries[index] = {tree.nodes[mark.node].key, mark.status, mark.repeats, mark.ticks};
    }
}

TreeMark& TreeMarks::add(std::size_t node, NodeStatus status) {
    std::size_t place = count_++;
    for (; place > 0 && marks_[place - 1].node > node; --place) marks_[place] = marks_[place - 1];
    marks_[place] = {0, 0, static_cast<std::uint16_t>(node), status};
    return marks_[place];
}

void TreeMarks::erase(std::span<TreeMark> marks) {
    if (marks.empty()) return;
    std::copy(marks.data() + marks.size(), marks_.data() + count_, marks.data());
    count_ -= marks.size();
}

} // namespace weft::detail
