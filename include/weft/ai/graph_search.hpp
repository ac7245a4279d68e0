#pragma once

#include <weft/ai/path_status.hpp>
#include <weft/core/function_ref.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace weft {

struct GraphOptions {
    /// The search gives up after expanding this many, with the status `Searching`. An endless graph needs a limit.
    std::uint64_t max_nodes = UINT64_MAX;
};

/// What a search of a graph found.
template <class Node>
struct GraphPath {
    PathStatus status = PathStatus::Idle;
    std::vector<Node> steps; ///< From the start to the goal. Empty unless a path was found.
    double cost = 0;
    std::uint64_t nodes = 0; ///< How many the search expanded.

    explicit operator bool() const { return status == PathStatus::Found; }
};

/// Called as `edge(to, cost)` for each way out of a node.
template <class Node>
using AddEdge = FunctionRef<void(const Node& to, double cost)>;

namespace detail {

/// Its nodes are numbered as they are first seen, so the start is 0.
struct NumberedGraph {
    FunctionRef<void(std::size_t from, AddEdge<std::size_t> edge)> edges;
    FunctionRef<double(std::size_t node)> estimate;
    FunctionRef<bool(std::size_t node)> is_goal;
};

[[nodiscard]] GraphPath<std::size_t> search_numbered(const NumberedGraph& graph, GraphOptions options);

} // namespace detail

/// A* on any graph whose nodes can be copied and ordered by `<`.
///
/// `edges(node, edge)` calls `edge(to, cost)` for each way out. `estimate(node)` is the cost from there to the goal,
/// and the path is a cheapest one if it is never too high: 0 always does. Of equally promising nodes, the one furthest
/// along goes first, and then the one seen first. An edge of infinite cost is no edge. Throws if a cost is negative or
/// NaN.
template <class Node, class Edges, class Estimate>
[[nodiscard]] GraphPath<Node> find_graph_path(const Node& start, const Node& goal, const Edges& edges,
                                              const Estimate& estimate, GraphOptions options = {}) {
    std::map<Node, std::size_t> numbers;
    std::vector<const Node*> seen;
    const auto number_of = [&](const Node& node) {
        const auto [entry, is_new] = numbers.try_emplace(node, seen.size());
        if (is_new) seen.push_back(&entry->first);
        return entry->second;
    };
    number_of(start);
    const std::size_t goal_number = number_of(goal);

    const auto numbered_edges = [&](std::size_t from, AddEdge<std::size_t> edge) {
        const auto add = [&](const Node& to, double cost) { edge(number_of(to), cost); };
        edges(*seen[from], AddEdge<Node>(add));
    };
    const auto numbered_estimate = [&](std::size_t node) { return static_cast<double>(estimate(*seen[node])); };
    const auto is_goal = [&](std::size_t node) { return node == goal_number; };
    const GraphPath<std::size_t> found = detail::search_numbered({numbered_edges, numbered_estimate, is_goal}, options);

    GraphPath<Node> path{found.status, {}, found.cost, found.nodes};
    path.steps.reserve(found.steps.size());
    for (const std::size_t node : found.steps) path.steps.push_back(*seen[node]);
    return path;
}

} // namespace weft
