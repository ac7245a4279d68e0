#pragma once

#include <weft/ai/tree_progress.hpp>

#include <optional>

namespace weft {

class Simulation;

/// One node of a behaviour tree, and how it stands for one entity.
struct OutlineRow {
    std::string text; ///< Such as "attack (sequence)", "wait 0.5 s" or "swing".
    int depth = 0;    ///< 0 for the root.
    std::optional<NodeStatus>
        status;                ///< `Running` all along a running branch. Otherwise only under a running parallel.
    std::optional<Tick> ticks; ///< For which a running action, wait or repeat has run.
    std::uint32_t repeats = 0;
    Tick cooldown_left = 0;
    bool last_action = false;
};

/// For tools and debug text: the tree that `progress` names, with each node before its children. Empty unless the
/// simulation's `Trees` has read that tree or been given it. O(nodes).
[[nodiscard]] std::vector<OutlineRow> outline_tree(Simulation& simulation, const TreeProgress& progress);

} // namespace weft
