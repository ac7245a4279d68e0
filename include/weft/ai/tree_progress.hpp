#pragma once

#include <weft/ai/brain.hpp>

#include <vector>

namespace weft {

/// How a node of a behaviour tree stands after a tick.
enum class NodeStatus : std::uint8_t { Running, Success, Failure };

/// A running action, wait or repeat, or a child that a running parallel has finished with.
struct NodeProgress {
    static constexpr const char* type_name = "weft::NodeProgress";

    BrainName node; ///< Its name, after those of its named ancestors: "attack/swing".
    NodeStatus status = NodeStatus::Running;
    std::uint32_t repeats = 0; ///< How many a repeat has finished.
    Tick ticks = 0;            ///< Since it began.
};

struct NodeCooldown {
    static constexpr const char* type_name = "weft::NodeCooldown";

    BrainName node;
    Tick ticks_left = 0;
};

/// Where one entity is in a `BehaviorTree`. Use it as a component, or as fields of your own for several trees.
/// A default one has not started. One that does not fit the tree starts again from the root, and keeps its cooldowns.
struct TreeProgress {
    static constexpr const char* type_name = "weft::TreeProgress";

    BrainName tree;
    BrainName last_action; ///< The latest that ran without failing.
    std::vector<NodeProgress> nodes;
    std::vector<NodeCooldown> cooldowns;
};

} // namespace weft
