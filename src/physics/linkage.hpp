#pragma once

// The joints that move in a step, solved together. Solving them one by one lets a chain stretch under a heavy load, and
// a row of welds droop. So where moving bodies are joined as a tree, the locked rows are solved exactly, in linear
// time, by elimination from the leaves (Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996). A joint to
// what does not move is a leaf. Bodies that are joined in a loop have all their joints solved one by one, since soft
// joints that pull against an exact tree gain energy.

#include "joint_constraint.hpp"

namespace weft::detail::physics {

class Linkage {
public:
    /// Each joint must be prepared, have a body that can move, and outlive the step.
    void prepare(std::span<JointConstraint* const> joints, const Motions& motions, float substep);
    void warm_start(Motions& motions);
    void solve(Motions& motions, bool correct);

private:
    using NodeIndex = std::uint32_t;

    /// Stands for every body that joints cannot move.
    static constexpr NodeIndex fixed = 0;

    /// A body, with all that hangs from it in the forest.
    struct Node {
        BodyIndex body = ground;
        NodeIndex group = fixed; ///< Leads towards the one that names all that it is locked to.
        bool has_loop = false;
        std::uint32_t degree = 0;
        std::uint32_t edges = 0; ///< The exclusive or of its edges' places, which for a leaf is the one that is left.
        bool is_root = true;

        bool touched = false; ///< Whether a contact has pushed it in this step.
        float strain = 0;
        float turn_share = 1;
        Matrix mass{}; ///< Inverted, once all that hangs from it is counted.
        Triple impulse{};
        Triple change{}; ///< Of its velocity.
    };

    struct Edge {
        JointConstraint* joint = nullptr;
        std::array<NodeIndex, 2> nodes{}; ///< Of `a` and `b`.
        bool in_forest = false;
    };

    /// An edge of the forest, which comes after all that hang from its child.
    struct Branch {
        JointConstraint* joint = nullptr;
        NodeIndex parent = fixed;
        NodeIndex child = fixed;
        std::size_t child_side = 0;

        Matrix parent_rows{};
        Matrix child_rows{};
        Matrix mass{};
        Triple wanted{};
    };

    NodeIndex node_for(BodyIndex body, const Motions& motions);
    NodeIndex group_of(NodeIndex node);
    void add_branch(const Edge& edge, NodeIndex child);
    void find_loops();
    void grow_forest();
    void steady(const Motions& motions);
    void factor(const Motions& motions);
    void solve_forest(Motions& motions, bool correct);

    float substep_ = 0;
    std::vector<NodeIndex> node_of_body_;
    std::vector<Node> nodes_;
    std::vector<Edge> edges_;
    std::vector<Branch> branches_;
};

} // namespace weft::detail::physics
