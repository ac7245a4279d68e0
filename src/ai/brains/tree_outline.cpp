#include <weft/ai/tree_outline.hpp>

#include "compiled_tree.hpp"
#include "tree_library.hpp"

#include <weft/core/text.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

std::string outline_text(const detail::CompiledNode& node) {
    using Kind = detail::TreeNodeKind;
    if (node.kind == Kind::Action) return node.name;
    if (node.kind == Kind::Condition) return node.name + '?';
    std::string kind(name_of(node.kind));
    std::ranges::replace(kind, '_', ' ');
    if (node.kind == Kind::Wait || node.kind == Kind::Cooldown) kind += concat(" ", node.seconds, " s");
    if (node.times) kind += concat(" ", *node.times);
    return node.name.empty() ? kind : concat(node.name, " (", kind, ")");
}

} // namespace

std::vector<OutlineRow> outline_tree(Simulation& simulation, const TreeProgress& progress) {
    const auto* service = std::as_const(simulation.view()).try_resource<detail::TreeService>();
    const std::optional<detail::TreeCore> core =
        service != nullptr ? service->library->find(progress.tree) : std::nullopt;
    if (!core) return {};
    const detail::CompiledTree& tree = core->compiled();

    std::vector<OutlineRow> rows;
    rows.reserve(tree.nodes.size());
    for (const detail::CompiledNode& node : tree.nodes) {
        rows.push_back({.text = outline_text(node),
                        .depth = rows.empty() ? 0 : rows[node.parent].depth + 1,
                        .last_action = node.key == progress.last_action});
    }
    for (const NodeCooldown& cooling : progress.cooldowns)
        if (const auto node = tree.index.find(cooling.node)) rows[*node].cooldown_left = cooling.ticks_left;
    for (const NodeProgress& entry : progress.nodes) {
        const std::optional<std::size_t> node = tree.index.find(entry.node);
        if (!node) continue;
        rows[*node].status = entry.status;
        rows[*node].repeats = entry.repeats;
        if (entry.status == NodeStatus::Running) rows[*node].ticks = entry.ticks;
        for (std::size_t above = *node; above != 0;) {
            above = tree.nodes[above].parent;
            rows[above].status = NodeStatus::Running;
        }
    }
    return rows;
}

} // namespace weft
