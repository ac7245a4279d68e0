#pragma once

#include <weft/ai/detail/tree_core.hpp>
#include <weft/ai/tree_progress.hpp>

namespace weft {

inline constexpr std::size_t max_tree_depth = 64;
inline constexpr std::size_t max_tree_nodes = 65'535;
/// The most entries that `TreeProgress::nodes` may need at once. Only parallels and nested repeats need several.
inline constexpr std::size_t max_tree_width = 256;

/// When a parallel ends. It also fails as soon as too few children are left for it to succeed.
struct ParallelRules {
    int successes = 0; ///< It succeeds once this many have. 0 is all.
    int failures = 0;  ///< It fails once this many have. 0 is all.
};

/// Decides what an entity does, by priority. It never changes, copies share it, and any thread may use it. `Context`
/// is a struct of yours with whatever the leaves need, usually references to one entity's components.
///
///     using Tree = weft::BehaviorTree<Boss>;
///     const Tree tree("boss", Tree::selector("", {
///         Tree::sequence("attack", {Tree::condition("in_reach", in_reach), Tree::action("swing", swing),
///         Tree::wait(1)}), Tree::action("chase", chase),
///     }));
///     for (auto [entity, progress, place] : bosses) tree.tick(progress, Boss{place, player}, time);
template <class Context>
class BehaviorTree {
    using Kind = detail::TreeNodeKind;

public:
    /// Part of a tree that is yet to be built. The functions below make them.
    class Node {
    public:
        /// For a wait, inverter, repeat or cooldown, which otherwise goes by its kind and its first leaf.
        [[nodiscard]] Node named(std::string_view name) && {
            spec_.name = name;
            return std::move(*this);
        }

    private:
        friend BehaviorTree;
        explicit Node(detail::TreeNodeSpec spec) : spec_(std::move(spec)) {}

        detail::TreeNodeSpec spec_;
    };

    /// The conditions and actions that a JSON tree may name. Throws for any other node, or a repeated name.
    class Leaves {
    public:
        Leaves(std::initializer_list<Node> nodes) : Leaves(std::vector<Node>(nodes)) {}
        explicit Leaves(std::vector<Node> nodes) : set_(detail::make_leaf_set(specs_of(std::move(nodes)))) {}

    private:
        friend BehaviorTree;
        friend class Trees;

        detail::LeafSet set_;
    };

    // A leaf is any function of `(Context&)` or `(Context&, weft::Elapsed)`. If it is a plain struct with an
    // `operator()`, a file can set its fields.

    template <detail::TakesContext<Context> Function>
    [[nodiscard]] static Node condition(std::string_view name, Function holds) {
        static_assert(std::is_constructible_v<bool, decltype(detail::call_with_context<Context>(holds, nullptr, {}))>,
                      "a condition returns a bool");
        return Node(
            {.kind = Kind::Condition, .name = std::string(name), .leaf = detail::make_leaf<Context>(std::move(holds))});
    }
    /// `run` returns a `NodeStatus`, a `bool`, or nothing for success. If it is interrupted while running, `stop` is
    /// called, and so is a member of `run` of that name.
    template <detail::TakesContext<Context> Function>
    [[nodiscard]] static Node action(std::string_view name, Function run, BrainCallback<Context> stop = {}) {
        Node node(
            {.kind = Kind::Action, .name = std::string(name), .leaf = detail::make_leaf<Context>(std::move(run))});
        node.spec_.leaf.on_stop = std::move(stop.erased);
        return node;
    }
    /// Succeeds in the tick in which a `Timer` that began with it is seen to fire.
    [[nodiscard]] static Node wait(float seconds) { return Node({.kind = Kind::Wait, .seconds = seconds}); }

    // A name may be "". Names label the tools, and keep saves fitting when nodes are added or moved.

    /// Runs its children in turn until one fails. It resumes at the one that is running.
    [[nodiscard]] static Node sequence(std::string_view name, std::vector<Node> children) {
        return over({.kind = Kind::Sequence, .name = std::string(name)}, std::move(children));
    }
    /// A sequence that tests the conditions that it has passed again in each tick, and fails once one does.
    [[nodiscard]] static Node guarded_sequence(std::string_view name, std::vector<Node> children) {
        return over({.kind = Kind::GuardedSequence, .name = std::string(name)}, std::move(children));
    }
    /// Tries its children from the first in each tick, until one does not fail. That interrupts any later one.
    [[nodiscard]] static Node selector(std::string_view name, std::vector<Node> children) {
        return over({.kind = Kind::Selector, .name = std::string(name)}, std::move(children));
    }
    /// A selector that lets a running child finish.
    [[nodiscard]] static Node committed_selector(std::string_view name, std::vector<Node> children) {
        return over({.kind = Kind::CommittedSelector, .name = std::string(name)}, std::move(children));
    }
    /// Ticks each unfinished child in order. When the rules end it, those still running are interrupted.
    [[nodiscard]] static Node parallel(std::string_view name, std::vector<Node> children, ParallelRules rules = {}) {
        return over({.kind = Kind::Parallel,
                     .name = std::string(name),
                     .successes = rules.successes,
                     .failures = rules.failures},
                    std::move(children));
    }

    /// Swaps success and failure.
    [[nodiscard]] static Node inverter(Node child) { return over({.kind = Kind::Inverter}, {std::move(child)}); }
    /// Succeeds when its child has that many times, and fails when it fails. It begins the child at most once a tick.
    [[nodiscard]] static Node repeat(int times, Node child) {
        return over({.kind = Kind::Repeat, .times = times}, {std::move(child)});
    }
    /// The same, until the child fails.
    [[nodiscard]] static Node repeat(Node child) { return over({.kind = Kind::Repeat}, {std::move(child)}); }
    /// Fails for `seconds` after its child ends or is interrupted, unless the child failed in its first tick.
    [[nodiscard]] static Node cooldown(float seconds, Node child) {
        return over({.kind = Kind::Cooldown, .seconds = seconds}, {std::move(child)});
    }

    /// Throws, naming the node, for one with no children, a number out of range, or a tree beyond the limits above.
    BehaviorTree(std::string_view name, const Node& root) : core_(name, root.spec_) {}

    /// Reads JSON. An error gives `name`, the line and the node. `Trees` does this for assets, and reloads them.
    [[nodiscard]] static Result<BehaviorTree> parse(std::span<const std::byte> bytes, std::string_view name,
                                                    const Leaves& leaves) {
        return wrap(detail::TreeCore::parse(bytes, name, leaves.set_));
    }

    /// One tick. After a success or a failure, the next starts again from the root.
    NodeStatus tick(TreeProgress& progress, Context& context,
                    const Time& time) const { // NOLINT(modernize-use-nodiscard)
        return core_.tick(progress, &context, time);
    }
    NodeStatus tick(TreeProgress& progress, Context&& context,
                    const Time& time) const { // NOLINT(modernize-use-nodiscard)
        return core_.tick(progress, &context, time);
    }

    /// Interrupts whatever is running. Cooldowns stay.
    void stop(TreeProgress& progress, Context& context, const Time& time) const {
        core_.stop(progress, &context, time);
    }
    void stop(TreeProgress& progress, Context&& context, const Time& time) const {
        core_.stop(progress, &context, time);
    }

    /// Whether a node of that name is on a running branch. Throws if the tree has none. O(nodes).
    [[nodiscard]] bool is_running(const TreeProgress& progress, std::string_view node) const {
        return core_.is_running(progress, node);
    }

private:
    friend class Trees;
    explicit BehaviorTree(detail::TreeCore core) : core_(std::move(core)) {}

    static Result<BehaviorTree> wrap(Result<detail::TreeCore> core) {
        if (!core) return core.error();
        return BehaviorTree(*std::move(core));
    }

    static std::vector<detail::TreeNodeSpec> specs_of(std::vector<Node> nodes) {
        std::vector<detail::TreeNodeSpec> specs;
        specs.reserve(nodes.size());
        for (Node& node : nodes) specs.push_back(std::move(node.spec_));
        return specs;
    }

    static Node over(detail::TreeNodeSpec spec, std::vector<Node> children) {
        spec.children = specs_of(std::move(children));
        return Node(std::move(spec));
    }

    detail::TreeCore core_;
};

} // namespace weft
