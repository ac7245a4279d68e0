#include <weft/ai/graph_search.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>

namespace weft::detail {
namespace {

struct GraphNode {
    double cost = std::numeric_limits<double>::infinity();
    double estimate = 0;
    std::size_t parent = 0;
};

struct OpenNode {
    double promise = 0;
    double cost = 0;
    std::size_t node = 0;

    /// Whether it goes after `other`.
    bool operator<(const OpenNode& other) const {
        return std::tie(other.promise, cost, other.node) < std::tie(promise, other.cost, node);
    }
};

double checked_cost(double cost, const char* what) {
    if (!(cost >= 0)) throw Error(concat("find_graph_path was given ", what, " of ", cost, "; it must be 0 or more"));
    return cost;
}

} // namespace

GraphPath<std::size_t> search_numbered(const NumberedGraph& graph, GraphOptions options) {
    std::vector<GraphNode> nodes;
    std::priority_queue<OpenNode> open;
    const auto reach = [&](std::size_t number, double cost, std::size_t parent) {
        if (number >= nodes.size()) nodes.resize(number + 1);
        GraphNode& node = nodes[number];
        if (cost >= node.cost) return;
        if (node.cost == GraphNode().cost) node.estimate = checked_cost(graph.estimate(number), "an estimate");
        node.cost = cost;
        node.parent = parent;
        open.push({cost + node.estimate, cost, number});
    };

    GraphPath<std::size_t> path{.status = PathStatus::Unreachable};
    reach(0, 0, 0);
    while (!open.empty()) {
        const OpenNode from = open.top();
        open.pop();
        if (from.cost > nodes[from.node].cost) continue;
        if (graph.is_goal(from.node)) {
            path.status = PathStatus::Found;
            path.cost = from.cost;
            path.steps = {from.node};
            while (path.steps.back() != 0) path.steps.push_back(nodes[path.steps.back()].parent);
            std::ranges::reverse(path.steps);
            break;
        }
        if (path.nodes == options.max_nodes) {
            path.status = PathStatus::Searching;
            break;
        }
        ++path.nodes;
        graph.edges(from.node, [&](std::size_t to, double cost) {
            reach(to, from.cost + checked_cost(cost, "an edge with a cost"), from.node);
        });
    }
    return path;
}

} // namespace weft::detail
