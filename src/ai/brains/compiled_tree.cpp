#include "compiled_tree.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/json_tree.hpp>

#include <map>

namespace weft::detail {
namespace {

bool is_game_leaf(TreeNodeKind kind) {
    return kind == TreeNodeKind::Condition || kind == TreeNodeKind::Action;
}

std::string fault_of_node(const TreeNodeSpec& spec) {
    if (is_game_leaf(spec.kind) || !spec.name.empty())
        if (std::string fault = fault_of_brain_name(spec.name); !fault.empty()) return fault;
    if (spec.kind < TreeNodeKind::Wait && spec.children.empty()) return "it has no children";
    if (spec.times && *spec.times < 1) return concat("it must repeat at least once, not ", *spec.times, " times");
    for (const auto& [rule, count] : {std::pair("successes", spec.successes), std::pair("failures", spec.failures)}) {
        if (count < 0 || count > std::ssize(spec.children))
            return concat("'", rule, "' is ", count, ", but must be from 0 (all) to its ", spec.children.size(),
                          " children");
    }
    return fault_of_seconds(spec.seconds);
}

/// Appends a branch, and returns the most entries that its progress can need.
std::size_t flatten_branch(std::vector<CompiledNode>& nodes, const TreeNodeSpec& spec, std::size_t parent,
                           std::size_t depth, std::string_view parents_place) {
    const std::string place = place_of_node(parents_place, spec);
    const auto refuse = [&](std::string_view cause) { fail_at(spec.line, concat(place, ": ", cause)); };
    if (const std::string fault = fault_of_node(spec); !fault.empty()) refuse(fault);
    if (depth == max_tree_depth) refuse(concat("the tree is more than ", max_tree_depth, " nodes deep"));
    if (nodes.size() == max_tree_nodes) refuse(concat("the tree has more than ", max_tree_nodes, " nodes"));

    const std::size_t self = nodes.size();
    const int count = static_cast<int>(spec.children.size());
    const int successes = spec.successes == 0 ? count : spec.successes;
    nodes.push_back({.kind = spec.kind,
                     .parent = parent,
                     .seconds = spec.seconds,
                     .successes = successes,
                     .failures = std::min(spec.failures == 0 ? count : spec.failures, count - successes + 1),
                     .leaf = spec.leaf,
                     .name = spec.name});
    if (spec.times) nodes[self].times = static_cast<std::uint32_t>(*spec.times);

    const bool has_entry =
        spec.kind == TreeNodeKind::Action || spec.kind == TreeNodeKind::Wait || spec.kind == TreeNodeKind::Repeat;
    bool only_tests = !has_entry && spec.kind != TreeNodeKind::Cooldown;
    std::size_t width = 0;
    for (const TreeNodeSpec& child : spec.children) {
        const std::size_t index = nodes.size();
        const std::size_t needed = flatten_branch(nodes, child, self, depth + 1, place);
        width =
            spec.kind == TreeNodeKind::Parallel ? width + std::max<std::size_t>(needed, 1) : std::max(width, needed);
        only_tests = only_tests && nodes[index].only_tests;
    }
    width += has_entry ? 1 : 0;
    if (width > max_tree_width) refuse(concat("more than ", max_tree_width, " of its nodes could be running at once"));
    nodes[self].end = nodes.size();
    nodes[self].only_tests = only_tests;
    return width;
}

/// A node's name, or else its kind and the first name within it: "cooldown(slam)".
std::string label_of_node(const std::vector<CompiledNode>& nodes, std::size_t node) {
    for (std::size_t within = node; within < nodes[node].end; ++within) {
        const std::string& name = nodes[within].name;
        if (!name.empty()) return within == node ? name : concat(name_of(nodes[node].kind), "(", name, ")");
    }
    return std::string(name_of(nodes[node].kind));
}

std::map<std::string, std::size_t> count_keys(const std::vector<std::string>& keys) {
    std::map<std::string, std::size_t> counts;
    for (const std::string& key : keys) ++counts[key];
    return counts;
}

/// A key says as little about a node's position as tells it from the others, so that it outlasts edits elsewhere.
void give_keys(std::vector<CompiledNode>& nodes) {
    std::vector<std::string> scopes(nodes.size());
    std::vector<std::string> labels(nodes.size());
    std::vector<std::string> keys(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::size_t parent = nodes[node].parent;
        if (node != 0) scopes[node] = nodes[parent].name.empty() ? scopes[parent] : keys[parent] + '/';
        labels[node] = label_of_node(nodes, node);
        keys[node] = scopes[node] + labels[node];
    }

    std::map<std::string, std::size_t> counts = count_keys(keys);
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const std::size_t parent = nodes[node].parent;
        if (counts[keys[node]] > 1 && nodes[parent].name.empty())
            keys[node] = concat(scopes[node], labels[parent], "/", labels[node]);
    }

    // With their total, so that progress stops fitting when one is added, and does not move to its neighbour.
    counts = count_keys(keys);
    std::map<std::string, std::size_t> seen;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::string& key = keys[node];
        const std::size_t total = counts[key];
        nodes[node].key = BrainName(total == 1 ? key : concat(key, " #", ++seen[key], " of ", total));
    }
}

} // namespace

std::string place_of_node(std::string_view parents_place, const TreeNodeSpec& node) {
    constexpr std::size_t longest = 200;
    const std::string_view own = fault_of_brain_name(node.name).empty() ? node.name : name_of(node.kind);
    if (parents_place.size() > longest) return concat(".../", own);
    return concat(parents_place, parents_place.empty() ? "" : "/", own);
}

CompiledTree::CompiledTree(std::string_view tree_name, const TreeNodeSpec& root) : name(tree_name) {
    if (!name) throw Error("it needs a name");
    flatten_branch(nodes, root, 0, 0, "");
    give_keys(nodes);
    index = BrainIndex(nodes);
}

TreeCore::TreeCore(std::string_view name, const TreeNodeSpec& root) {
    try {
        tree_ = std::make_shared<const CompiledTree>(name, root);
    } catch (const Error& error) {
        throw Error(concat("behaviour tree '", name, "': ", error.what()));
    }
}

LeafSet make_leaf_set(std::vector<TreeNodeSpec> leaves) {
    for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
        if (!is_game_leaf(leaf->kind))
            throw Error(
                concat("a tree's leaves are conditions and actions, and a ", name_of(leaf->kind), " is neither"));
        if (const std::string fault = fault_of_brain_name(leaf->name); !fault.empty())
            throw Error(concat("leaf ", leaf - leaves.begin() + 1, " of a tree: ", fault));
        if (std::ranges::find(leaves.begin(), leaf, leaf->name, &TreeNodeSpec::name) != leaf)
            throw Error(concat("there are two leaves named '", leaf->name, "'"));
    }
    return std::make_shared<const std::vector<TreeNodeSpec>>(std::move(leaves));
}

} // namespace weft::detail
