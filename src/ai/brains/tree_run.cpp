#include "tree_marks.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

namespace weft::detail {
namespace {

/// One call on one entity's progress. A branch that has ended has no marks, and one that is running has at least one.
class TreeRun {
public:
    TreeRun(const CompiledTree& tree, TreeProgress& progress, void* context, const Time& time)
        : tree_(tree), progress_(progress), context_(context), rate_(time.rate) {
        if (progress.tree && progress.tree != tree.name) progress = {};
        progress.tree = tree.name;
    }

    NodeStatus tick_root() {
        count_down();
        const bool fits = marks_.load(tree_, progress_.nodes);
        for (TreeMark& mark : marks_of(0))
            if (mark.status == NodeStatus::Running) mark.ticks = one_more(mark.ticks);
        if (!fits) interrupt(0);
        const NodeStatus status = tick(0);
        marks_.store(tree_, progress_.nodes);
        return status;
    }

    void stop_root() {
        marks_.load(tree_, progress_.nodes);
        interrupt(0);
        progress_.nodes.clear();
    }

private:
    NodeStatus tick(std::size_t index) {
        const CompiledNode& node = tree_.nodes[index];
        switch (node.kind) {
        case TreeNodeKind::Sequence: return tick_in_turn(index, resume_point(index), NodeStatus::Success);
        case TreeNodeKind::GuardedSequence: return tick_guarded_sequence(index);
        case TreeNodeKind::Selector: return tick_selector(index);
        case TreeNodeKind::CommittedSelector: return tick_in_turn(index, resume_point(index), NodeStatus::Failure);
        case TreeNodeKind::Parallel: return tick_parallel(index);
        case TreeNodeKind::Inverter: return inverse(tick(index + 1));
        case TreeNodeKind::Repeat: return tick_repeat(index);
        case TreeNodeKind::Cooldown: return tick_cooldown(index);
        case TreeNodeKind::Wait:
        case TreeNodeKind::Action: return tick_lasting_leaf(index);
        case TreeNodeKind::Condition: break;
        }
        return node.leaf.run(node.leaf.object.get(), context_, {0, rate_});
    }

    static NodeStatus inverse(NodeStatus status) {
        if (status == NodeStatus::Running) return status;
        return status == NodeStatus::Success ? NodeStatus::Failure : NodeStatus::Success;
    }

    /// Goes from the child `first` for as long as each ends in `onward`.
    NodeStatus tick_in_turn(std::size_t index, std::size_t first, NodeStatus onward) {
        for (std::size_t child = first; child < end_of(index); child = end_of(child))
            if (const NodeStatus status = tick(child); status != onward) return status;
        return onward;
    }

    NodeStatus tick_guarded_sequence(std::size_t index) {
        const std::size_t running = resume_point(index);
        for (std::size_t child = index + 1; child < running; child = end_of(child)) {
            if (!tree_.nodes[child].only_tests || tick(child) == NodeStatus::Success) continue;
            interrupt(running);
            return NodeStatus::Failure;
        }
        return tick_in_turn(index, running, NodeStatus::Success);
    }

    NodeStatus tick_selector(std::size_t index) {
        const std::size_t running = resume_point(index);
        for (std::size_t child = index + 1; child < running; child = end_of(child)) {
            const NodeStatus status = tick(child);
            if (status == NodeStatus::Failure) continue;
            interrupt(running);
            return status;
        }
        return tick_in_turn(index, running, NodeStatus::Failure);
    }

    NodeStatus tick_parallel(std::size_t index) {
        const CompiledNode& node = tree_.nodes[index];
        int successes = 0;
        int failures = 0;
        const auto count = [&](NodeStatus status) {
            successes += status == NodeStatus::Success ? 1 : 0;
            failures += status == NodeStatus::Failure ? 1 : 0;
        };
        const auto undecided = [&] { return successes < node.successes && failures < node.failures; };

        for (const TreeMark& mark : marks_.within(index + 1, node.end))
            if (tree_.nodes[mark.node].parent == index) count(mark.status);
        for (std::size_t child = index + 1; child < node.end && undecided(); child = end_of(child)) {
            if (const TreeMark* mark = marks_.find(child); mark != nullptr && mark->status != NodeStatus::Running)
                continue;
            const NodeStatus status = tick(child);
            if (status != NodeStatus::Running) marks_.add(child, status);
            count(status);
        }
        if (undecided()) return NodeStatus::Running;
        for (std::size_t child = index + 1; child < node.end; child = end_of(child)) interrupt(child);
        return successes >= node.successes ? NodeStatus::Success : NodeStatus::Failure;
    }

    NodeStatus tick_repeat(std::size_t index) {
        const std::optional<std::uint32_t> times = tree_.nodes[index].times;
        if (marks_.find(index) == nullptr) marks_.add(index, NodeStatus::Running);
        while (true) {
            const bool resumes = !marks_of(index + 1).empty();
            const NodeStatus status = tick(index + 1);
            if (status == NodeStatus::Running) return status;
            TreeMark& mark = *marks_.find(index);
            mark.repeats = one_more(mark.repeats);
            if (status == NodeStatus::Failure || (times && mark.repeats >= *times)) {
                marks_.erase({&mark, 1});
                return status;
            }
            // A child that began earlier begins again at once, so a repeated wait keeps its period. One that began in
            // this tick waits for the next, so an instant child cannot hang the game.
            if (!resumes) return NodeStatus::Running;
        }
    }

    NodeStatus tick_cooldown(std::size_t index) {
        const bool resumes = !marks_of(index).empty();
        if (!resumes && cooldown_of(index) != nullptr) return NodeStatus::Failure;
        const NodeStatus status = tick(index + 1);
        if (status == NodeStatus::Success || (status == NodeStatus::Failure && resumes)) begin_cooldown(index);
        return status;
    }

    NodeStatus tick_lasting_leaf(std::size_t index) {
        const CompiledNode& node = tree_.nodes[index];
        TreeMark* mark = marks_.find(index);
        const Elapsed elapsed{mark != nullptr ? mark->ticks : 0, rate_};
        NodeStatus status = NodeStatus::Running;
        if (node.kind == TreeNodeKind::Action) {
            status = node.leaf.run(node.leaf.object.get(), context_, elapsed);
            // An action may hand on a value from a damaged save.
            if (status > NodeStatus::Failure) status = NodeStatus::Failure;
            if (status != NodeStatus::Failure) progress_.last_action = node.key;
        } else if (elapsed.passed(node.seconds)) {
            status = NodeStatus::Success;
        }
        if (status == NodeStatus::Running && mark == nullptr) marks_.add(index, status);
        if (status != NodeStatus::Running && mark != nullptr) marks_.erase({mark, 1});
        return status;
    }

    void interrupt(std::size_t branch) {
        const std::span<TreeMark> marks = marks_of(branch);
        for (const TreeMark& mark : marks) {
            const CompiledNode& node = tree_.nodes[mark.node];
            if (mark.status == NodeStatus::Running) {
                if (node.leaf.stop != nullptr) node.leaf.stop(node.leaf.object.get(), context_, {mark.ticks, rate_});
                if (node.leaf.on_stop) node.leaf.on_stop(context_, {mark.ticks, rate_});
            }
            for (std::size_t above = mark.node; above != branch;) {
                above = tree_.nodes[above].parent;
                if (tree_.nodes[above].kind == TreeNodeKind::Cooldown) begin_cooldown(above);
            }
        }
        marks_.erase(marks);
    }

    NodeCooldown* cooldown_of(std::size_t index) {
        const auto found = std::ranges::find(progress_.cooldowns, tree_.nodes[index].key, &NodeCooldown::node);
        return found == progress_.cooldowns.end() ? nullptr : &*found;
    }

    void begin_cooldown(std::size_t index) {
        const Tick length = whole_ticks(tree_.nodes[index].seconds, rate_);
        if (NodeCooldown* cooling = cooldown_of(index))
            cooling->ticks_left = length;
        else if (length > 0)
            progress_.cooldowns.push_back({tree_.nodes[index].key, length});
    }

    void count_down() {
        for (NodeCooldown& cooling : progress_.cooldowns) {
            const std::optional<std::size_t> index = tree_.index.find(cooling.node);
            const bool known = index && tree_.nodes[*index].kind == TreeNodeKind::Cooldown;
            // The tree may have been edited since it began.
            const Tick longest = known ? whole_ticks(tree_.nodes[*index].seconds, rate_) : 0;
            cooling.ticks_left = std::max<Tick>(std::min(cooling.ticks_left, longest), 1) - 1;
        }
        std::erase_if(progress_.cooldowns, [](const NodeCooldown& cooling) { return cooling.ticks_left == 0; });
    }

    /// The child that is running, or else the first.
    std::size_t resume_point(std::size_t index) {
        const std::span<TreeMark> marks = marks_of(index);
        std::size_t child = index + 1;
        if (!marks.empty())
            while (end_of(child) <= marks.front().node) child = end_of(child);
        return child;
    }

    [[nodiscard]] std::size_t end_of(std::size_t index) const { return tree_.nodes[index].end; }
    std::span<TreeMark> marks_of(std::size_t branch) { return marks_.within(branch, end_of(branch)); }

    const CompiledTree& tree_;
    TreeProgress& progress_;
    void* context_;
    int rate_;
    TreeMarks marks_;
};

} // namespace

NodeStatus TreeCore::tick(TreeProgress& progress, void* context, const Time& time) const {
    return TreeRun(*tree_, progress, context, time).tick_root();
}

void TreeCore::stop(TreeProgress& progress, void* context, const Time& time) const {
    TreeRun(*tree_, progress, context, time).stop_root();
}

bool TreeCore::is_running(const TreeProgress& progress, std::string_view node) const {
    bool known = false;
    for (std::size_t index = 0; index < tree_->nodes.size(); ++index) {
        if (node.empty() || tree_->nodes[index].name != node) continue;
        known = true;
        for (const NodeProgress& entry : progress.nodes) {
            const std::optional<std::size_t> marked = tree_->index.find(entry.node);
            if (marked && entry.status == NodeStatus::Running && tree_->holds(index, *marked)) return true;
        }
    }
    if (known) return false;
    std::vector<std::string_view> names;
    names.reserve(tree_->nodes.size());
    for (const CompiledNode& each : tree_->nodes) names.emplace_back(each.name);
    throw Error(concat("behaviour tree '", tree_->name.text(), "' has no node '", node, "'", suggestion(node, names)));
}

} // namespace weft::detail
