#pragma once

#include "brain_rules.hpp"

#include <weft/ai/behavior_tree.hpp>

#include <array>

namespace weft::detail {

/// As files spell them, in the order of `TreeNodeKind`.
inline constexpr std::array<std::string_view, 11> tree_kind_names{
    "sequence", "guarded_sequence", "selector", "committed_selector", "parallel", "inverter",
    "repeat",   "cooldown",         "wait",     "condition",          "action"};

[[nodiscard]] constexpr std::string_view name_of(TreeNodeKind kind) {
    return tree_kind_names[static_cast<std::size_t>(kind)];
}

/// Where a node is, for a message: the names or kinds of its ancestors, and its own.
[[nodiscard]] std::string place_of_node(std::string_view parents_place, const TreeNodeSpec& node);

struct CompiledNode {
    TreeNodeKind kind = TreeNodeKind::Sequence;
    bool only_tests = false; ///< It has nothing that acts or keeps progress, so it can be asked again at any time.
    std::size_t parent = 0;  ///< The root's is itself.
    std::size_t end = 0;     ///< The index after its last descendant, which is that of its next sibling.
    BrainName key;           ///< What progress calls it.
    float seconds = 0;
    std::optional<std::uint32_t> times;
    int successes = 0; ///< How many of a parallel's children must succeed for it to.
    int failures = 0;  ///< How many must fail for it to, by its rule or by leaving too few.
    TreeLeaf leaf;
    std::string name;
};

struct CompiledTree {
    /// Throws as `fail_at` does.
    CompiledTree(std::string_view tree_name, const TreeNodeSpec& root);

    [[nodiscard]] bool holds(std::size_t ancestor, std::size_t node) const {
        return node >= ancestor && node < nodes[ancestor].end;
    }

    BrainName name;
    std::vector<CompiledNode> nodes; ///< Each before its children, so a branch is a range.
    BrainIndex index;
};

} // namespace weft::detail
