#include "linkage.hpp"

#include <ranges>

namespace weft::detail::physics {

void Linkage::prepare(std::span<JointConstraint* const> joints, const Motions& motions, float substep) {
    substep_ = substep;
    node_of_body_.assign(joints.empty() ? 0 : motions.inertias.size(), fixed);
    nodes_.assign(1, {});
    edges_.clear();
    for (JointConstraint* joint : joints)
        edges_.push_back({joint, {node_for(joint->body(0), motions), node_for(joint->body(1), motions)}});
    find_loops();
    grow_forest();
    steady(motions);
    factor(motions);
}

Linkage::NodeIndex Linkage::node_for(BodyIndex body, const Motions& motions) {
    NodeIndex& node = node_of_body_[body];
    if (node == fixed && motions.inertias[body].inverse_mass > 0) {
        node = static_cast<NodeIndex>(nodes_.size());
        // Before the first substep, `carried` holds only what the contacts start from.
        nodes_.push_back({.body = body, .group = node, .touched = motions.carried[body].linear != Vec2{}});
    }
    return node;
}

Linkage::NodeIndex Linkage::group_of(NodeIndex node) {
    while (nodes_[node].group != node) node = nodes_[node].group = nodes_[nodes_[node].group].group;
    return node;
}

void Linkage::add_branch(const Edge& edge, NodeIndex child) {
    const std::size_t side = edge.nodes[0] == child ? 0 : 1;
    branches_.push_back({edge.joint, edge.nodes[1 - side], child, side});
    nodes_[child].is_root = false;
}

void Linkage::find_loops() {
    for (const Edge& edge : edges_) {
        const NodeIndex a = group_of(edge.nodes[0]);
        const NodeIndex b = group_of(edge.nodes[1]);
        if (!edge.joint->has_locks() || a == fixed || b == fixed) continue;
        nodes_[a].has_loop = a == b || nodes_[a].has_loop || nodes_[b].has_loop;
        nodes_[b].group = a;
    }
}

void Linkage::grow_forest() {
    branches_.clear();
    for (std::uint32_t index = 0; index < edges_.size(); ++index) {
        Edge& edge = edges_[index];
        const auto [a, b] = edge.nodes;
        edge.in_forest = edge.joint->has_locks() && !nodes_[group_of(a == fixed ? b : a)].has_loop;
        if (!edge.in_forest) continue;
        if (a == fixed || b == fixed) {
            add_branch(edge, fixed);
            continue;
        }
        for (const NodeIndex node : edge.nodes) {
            ++nodes_[node].degree;
            nodes_[node].edges ^= index;
        }
    }
    for (NodeIndex start = 1; start < nodes_.size(); ++start) {
        for (NodeIndex leaf = start; nodes_[leaf].degree == 1;) {
            const std::uint32_t index = nodes_[leaf].edges;
            add_branch(edges_[index], leaf);
            nodes_[leaf].degree = 0;
            leaf = branches_.back().parent;
            --nodes_[leaf].degree;
            nodes_[leaf].edges ^= index;
        }
    }
}

// A light link under great tension would swing into line and past it within one substep, and shake ever harder. Such a
// body alone has its turning damped, by just enough (Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time
// Constrained Multibody Dynamics", 2017).
void Linkage::steady(const Motions& motions) {
    for (Node& node : nodes_) node.strain = 0;
    for (const Edge& edge : edges_)
        for (const std::size_t side : {0U, 1U}) nodes_[edge.nodes[side]].strain += edge.joint->strain(side);
    for (Node& node : nodes_) {
        const float swing_squared = node.strain * substep_ * motions.inertias[node.body].inverse_moment;
        node.turn_share = swing_squared > 1 ? 1 / swing_squared : 1;
    }
    for (const Edge& edge : edges_) {
        const Node& a = nodes_[edge.nodes[0]];
        const Node& b = nodes_[edge.nodes[1]];
        edge.joint->weigh(motions, {a.turn_share, b.turn_share}, a.touched || b.touched);
    }
}

void Linkage::factor(const Motions& motions) {
    for (Node& node : nodes_) {
        const Inertia& inertia = motions.inertias[node.body];
        const double inverse_moment = widen(inertia.inverse_moment * node.turn_share);
        node.mass = {};
        if (inertia.inverse_mass > 0) node.mass[0][0] = node.mass[1][1] = 1 / widen(inertia.inverse_mass);
        if (inverse_moment > 0) node.mass[2][2] = 1 / inverse_moment;
    }
    const auto invert = [&](Node& node) {
        node.mass = inverse_on(node.mass, {true, true, motions.inertias[node.body].inverse_moment > 0});
    };
    for (Branch& branch : branches_) {
        branch.parent_rows = branch.joint->rows_for(1 - branch.child_side);
        Matrix give = branch.joint->give();
        if (branch.child != fixed) {
            branch.child_rows = branch.joint->rows_for(branch.child_side);
            invert(nodes_[branch.child]);
            add_sandwich(give, branch.child_rows, nodes_[branch.child].mass);
        }
        branch.mass = inverse_on(give, branch.joint->rows_in_forest());
        add_sandwich(nodes_[branch.parent].mass, transposed(branch.parent_rows), branch.mass);
    }
    for (Node& node : nodes_)
        if (node.is_root) invert(node);
}

void Linkage::solve_forest(Motions& motions, bool correct) {
    for (Node& node : nodes_) node.impulse = {};
    for (Branch& branch : branches_) {
        const Node& child = nodes_[branch.child];
        branch.wanted =
            minus(branch.joint->wanted(motions, correct), times(branch.child_rows, times(child.mass, child.impulse)));
        Triple& passed_on = nodes_[branch.parent].impulse;
        passed_on = plus(passed_on, times(transposed(branch.parent_rows), times(branch.mass, branch.wanted)));
    }
    for (Node& node : nodes_)
        if (node.is_root) node.change = times(node.mass, node.impulse);
    for (const Branch& branch : std::views::reverse(branches_)) {
        const Triple left = minus(branch.wanted, times(branch.parent_rows, nodes_[branch.parent].change));
        const Triple impulses = times(branch.mass, left);
        branch.joint->hold(motions, impulses);
        Node& child = nodes_[branch.child];
        child.change = times(child.mass, plus(child.impulse, times(transposed(branch.child_rows), impulses)));
    }
}

void Linkage::warm_start(Motions& motions) {
    for (const Node& node : nodes_) {
        if (node.turn_share == 1) continue;
        const float momentum = motions.velocities[node.body].angular / motions.inertias[node.body].inverse_moment;
        motions.push(node.body, {}, (node.turn_share - 1) * momentum);
    }
    for (const Edge& edge : edges_) edge.joint->warm_start(motions);
}

void Linkage::solve(Motions& motions, bool correct) {
    if (!correct) {
        for (const Edge& edge : edges_) edge.joint->measure(motions);
        for (Node& node : std::span(nodes_).subspan(1))
            node.touched = node.touched || motions.velocities[node.body].linear != -motions.carried[node.body].linear;
        steady(motions);
        factor(motions);
    }
    for (const Edge& edge : edges_) edge.joint->solve(motions, correct, !edge.in_forest);
    solve_forest(motions, correct);
    if (!correct)
        for (const Edge& edge : edges_) edge.joint->end_substep();
}

} // namespace weft::detail::physics
