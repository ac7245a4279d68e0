#include "support/errors.hpp"

#include <weft/ai/behavior_tree.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>

#include <map>

namespace tree_test {
namespace {

using support::error_from, support::mentions, weft::concat, weft::Elapsed, weft::NodeStatus;

/// Says how each leaf answers, and logs "name" with its ticks for a call, or "!name" for an interruption.
struct Script {
    std::function<NodeStatus(const std::string& leaf)> answer;
    std::string log;

    void note(std::string_view word) { log += concat(word, " "); }
};

using Tree = weft::BehaviorTree<Script>;

Tree::Node act(const std::string& name) {
    const auto run = [name](Script& script, Elapsed elapsed) {
        script.note(concat(name, elapsed.ticks));
        return script.answer(name);
    };
    return Tree::action(name, run, [name](Script& script) { script.note("!" + name); });
}

Tree::Node ask(const std::string& name) {
    return Tree::condition(name, [name](Script& script) {
        script.note(name + "?");
        return script.answer(name) == NodeStatus::Success;
    });
}

const char* word_for(NodeStatus status) {
    return status == NodeStatus::Running ? "..." : status == NodeStatus::Success ? "yes" : "no";
}

class BehaviourTrees : public testing::Test {
protected:
    void use(const Tree::Node& root) { tree.emplace("boss", root); }

    /// Leaves are letters. Those in `succeed` and `fail` do so, and the rest run.
    std::string tick(std::string_view succeed = "", std::string_view fail = "") {
        Script script{[&](const std::string& leaf) {
            if (succeed.find(leaf) != std::string_view::npos) return NodeStatus::Success;
            return fail.find(leaf) != std::string_view::npos ? NodeStatus::Failure : NodeStatus::Running;
        }};
        const NodeStatus status = tree->tick(progress, script, time);
        return script.log + word_for(status);
    }

    [[nodiscard]] std::vector<std::string> keys() const {
        std::vector<std::string> all;
        all.reserve(progress.nodes.size());
        for (const weft::NodeProgress& node : progress.nodes) all.push_back(node.node.to_text());
        return all;
    }

    std::optional<Tree> tree;
    weft::TreeProgress progress;
    weft::Time time{.rate = 10};
};

TEST_F(BehaviourTrees, ASequenceResumesAtItsRunningChildAndThenStartsOver) {
    use(Tree::sequence("", {ask("c"), act("a"), act("b")}));
    EXPECT_EQ(tick("c"), "c? a0 ...");
    EXPECT_EQ(tick(), "a1 ...");
    EXPECT_EQ(tick("a"), "a2 b0 ...");
    EXPECT_EQ(tick("b"), "b1 yes");
    EXPECT_EQ(tick("c", "a"), "c? a0 no");
}

TEST_F(BehaviourTrees, AGuardedSequenceAsksItsConditionsAgainButRepeatsNoAction) {
    use(Tree::guarded_sequence("", {ask("c"), act("a"), Tree::inverter(ask("d")), act("b")}));
    EXPECT_EQ(tick("ca"), "c? a0 d? b0 ...");
    EXPECT_EQ(tick("c"), "c? d? b1 ...");
    EXPECT_EQ(tick("cd"), "c? d? !b no");
}

TEST_F(BehaviourTrees, AHigherPriorityInterruptsARunningBranchAndResetsIt) {
    use(Tree::selector("",
                       {Tree::sequence("flee", {ask("c"), act("f")}), Tree::sequence("work", {act("a"), act("b")})}));
    EXPECT_EQ(tick("a"), "c? a0 b0 ...");
    EXPECT_EQ(tick(), "c? b1 ...");
    EXPECT_TRUE(tree->is_running(progress, "work"));
    EXPECT_EQ(tick("c"), "c? f0 !b ...");
    EXPECT_FALSE(tree->is_running(progress, "work"));
    EXPECT_THAT(keys(), testing::ElementsAre("flee/f"));
    EXPECT_EQ(tick("", "f"), "f1 a0 ...");
    EXPECT_THAT(error_from([&] { return tree->is_running(progress, "wrok"); }), mentions("did you mean 'work'?"));
}

TEST_F(BehaviourTrees, ACommittedSelectorLetsItsChildFinish) {
    use(Tree::committed_selector("", {act("a"), act("b"), act("c")}));
    EXPECT_EQ(tick("", "a"), "a0 b0 ...");
    EXPECT_EQ(tick("a"), "b1 ...");
    EXPECT_EQ(tick("a", "bc"), "b2 c0 no");
}

TEST_F(BehaviourTrees, AParallelRemembersFinishedChildrenAndEndsByItsRules) {
    use(Tree::parallel("", {act("a"), act("b"), act("c")}));
    EXPECT_EQ(tick("b"), "a0 b0 c0 ...");
    EXPECT_EQ(tick("a"), "a1 c1 ...");
    EXPECT_EQ(tick("c"), "c2 yes");
    EXPECT_EQ(tick("", "b"), "a0 b0 !a no");

    use(Tree::parallel("", {act("a"), act("b"), act("c")}, {.successes = 1}));
    EXPECT_EQ(tick("", "a"), "a0 b0 c0 ...");
    EXPECT_EQ(tick("b"), "b1 !c yes");
    EXPECT_EQ(tick("", "abc"), "a0 b0 c0 no");

    use(Tree::parallel("", {act("a"), act("b"), act("c")}, {.successes = 1, .failures = 2}));
    EXPECT_EQ(tick("", "ac"), "a0 b0 c0 !b no");
}

TEST_F(BehaviourTrees, ARepeatOfAnInstantChildTakesATickEachTime) {
    use(Tree::repeat(Tree::repeat(2, act("a"))));
    EXPECT_EQ(tick("a"), "a0 ...");
    EXPECT_EQ(tick("a"), "a0 a0 ...");
    EXPECT_EQ(tick("", "a"), "a0 no");
}

TEST_F(BehaviourTrees, ARepeatedWaitKeepsItsPeriod) {
    use(Tree::repeat(3, Tree::sequence("", {act("a"), Tree::wait(0.2F)})));
    for (const char* expected : {"a0 ...", "...", "a0 ...", "...", "a0 ...", "...", "yes"})
        EXPECT_EQ(tick("a"), expected);
    use(Tree::wait(0));
    EXPECT_EQ(tick(), "yes");
}

TEST_F(BehaviourTrees, ACooldownBeginsWhenItsChildEndsAndOutlastsInterruptions) {
    use(Tree::selector("", {ask("c"), Tree::cooldown(0.3F, act("a"))}));
    EXPECT_EQ(tick("", "a"), "c? a0 no");
    EXPECT_EQ(tick("a"), "c? a0 yes");
    EXPECT_EQ(tick("ac"), "c? yes");
    EXPECT_EQ(tick("a"), "c? no");
    EXPECT_EQ(tick(), "c? a0 ...");
    EXPECT_EQ(tick("c"), "c? !a yes");
    EXPECT_EQ(progress.cooldowns.at(0).node.text(), "cooldown(a)");
    for (const char* expected : {"c? no", "c? no", "c? a0 ..."}) EXPECT_EQ(tick(), expected);

    Script script;
    tree->stop(progress, script, time);
    EXPECT_EQ(script.log, "!a ");
    EXPECT_EQ(tick(), "c? no");
}

TEST_F(BehaviourTrees, ProgressOutlastsNodesThatAreAddedOrMoved) {
    const Tree::Node attack = Tree::sequence("", {act("a"), Tree::wait(0.3F), act("b")});
    const Tree::Node rest = Tree::sequence("", {act("r"), Tree::wait(9)});
    use(Tree::committed_selector("", {attack, rest}));
    EXPECT_EQ(tick("a"), "a0 ...");
    EXPECT_THAT(keys(), testing::ElementsAre("sequence(a)/wait"));
    use(Tree::repeat(Tree::committed_selector("", {Tree::sequence("", {act("n"), Tree::wait(1)}), rest, attack})));
    for (const char* expected : {"...", "...", "b0 ..."}) EXPECT_EQ(tick(), expected);
}

TEST_F(BehaviourTrees, ProgressThatNoLongerFitsStopsItsActionsAndStartsFromTheRoot) {
    use(Tree::parallel("", {act("a"), act("b")}));
    tick();
    use(Tree::sequence("", {act("a"), act("b")}));
    EXPECT_EQ(tick("a"), "!a !b a0 b0 ...");
    use(Tree::sequence("", {act("a"), act("b"), act("b")}));
    EXPECT_EQ(tick(), "a0 ...");
    tree.emplace("another", act("a"));
    EXPECT_EQ(tick(), "a0 ...");
}

TEST_F(BehaviourTrees, MistakesAreRefusedWhenTheTreeIsBuilt) {
    const auto refusal = [&](const Tree::Node& root) { return error_from([&] { use(root); }); };
    EXPECT_EQ(refusal(Tree::selector("", {Tree::sequence("attack", {})})),
              "behaviour tree 'boss': selector/attack: it has no children");
    EXPECT_THAT(refusal(Tree::repeat(0, act("a"))), mentions("at least once"));
    EXPECT_THAT(refusal(Tree::wait(std::nanf(""))), mentions("0 seconds or more"));
    EXPECT_THAT(refusal(Tree::parallel("", {act("a")}, {.successes = 2})), mentions("'successes' is 2"));
    EXPECT_THAT(refusal(act("")), mentions("needs a name"));

    Tree::Node deep = act("a");
    for (std::size_t depth = 1; depth < weft::max_tree_depth; ++depth) deep = Tree::repeat(1, deep);
    use(deep);
    EXPECT_EQ(tick("a"), "a0 yes");
    EXPECT_THAT(refusal(Tree::inverter(deep)), mentions("more than 64 nodes deep"));
    EXPECT_THAT(refusal(Tree::parallel("", std::vector(257, act("a")))), mentions("more than 256"));
}

TEST_F(BehaviourTrees, TheWidestBranchCanInterruptAnotherAsWide) {
    use(Tree::selector("", {Tree::parallel("high", std::vector(weft::max_tree_width, act("a"))),
                            Tree::parallel("low", std::vector(weft::max_tree_width, act("b")))}));
    tick("", "a");
    tick();
    EXPECT_THAT(keys(), testing::AllOf(testing::SizeIs(256), testing::Each(testing::StartsWith("high/a #"))));
}

/// The manual's rules, as objects that each keep their own state.
struct PlainNode {
    enum Kind { Sequence, Guarded, Selector, Committed, Parallel, Inverter, Repeat, Cooldown, Wait, Ask, Act };

    Kind kind = Act;
    std::string name;
    int amount = 0; ///< Ticks, times or successes.
    int failures = 0;
    std::vector<PlainNode> children;

    bool running = false;
    int began = 0;
    int ready = 0;
    std::size_t at = 0;
    std::map<std::size_t, NodeStatus> finished;

    [[nodiscard]] bool only_asks() const {
        return (kind < Repeat || kind == Ask) && std::ranges::all_of(children, &PlainNode::only_asks);
    }

    void interrupt(Script& script, int now) {
        if (!std::exchange(running, false)) return;
        if (kind == Act) script.note("!" + name);
        if (kind == Cooldown) ready = now + amount;
        for (PlainNode& child : children) child.interrupt(script, now);
    }

    NodeStatus tick(Script& script, int now) {
        if (!running) {
            began = now;
            at = 0;
            finished.clear();
        }
        const NodeStatus status = step(script, now);
        running = status == NodeStatus::Running;
        for (std::size_t child = 0; child < children.size(); ++child)
            if (!running || (kind == Selector && child != at)) children[child].interrupt(script, now);
        return status;
    }

    NodeStatus step_parallel(Script& script, int now) {
        const auto size = std::ssize(children);
        for (std::size_t child = 0; child < children.size(); ++child) {
            if (finished.contains(child)) continue;
            if (const NodeStatus status = children[child].tick(script, now); status != NodeStatus::Running)
                finished[child] = status;
            const auto won =
                std::ranges::count_if(finished, [](auto each) { return each.second == NodeStatus::Success; });
            const auto lost = std::ssize(finished) - won;
            const auto needed = amount == 0 ? size : amount;
            if (won == needed) return NodeStatus::Success;
            if (size - lost < needed || (failures > 0 && lost == failures)) return NodeStatus::Failure;
        }
        return NodeStatus::Running;
    }

    NodeStatus step(Script& script, int now) {
        if (kind == Act || kind == Ask) {
            script.note(kind == Act ? concat(name, now - began) : name + "?");
            return kind == Ask && script.answer(name) == NodeStatus::Running ? NodeStatus::Failure
                                                                             : script.answer(name);
        }
        if (kind == Wait) return now - began >= amount ? NodeStatus::Success : NodeStatus::Running;
        if (kind == Parallel) return step_parallel(script, now);
        if (kind == Cooldown && now < ready) return NodeStatus::Failure;
        if (kind >= Inverter) {
            const NodeStatus status = children[0].tick(script, now);
            if (status == NodeStatus::Running) return status;
            if (kind == Inverter) return status == NodeStatus::Success ? NodeStatus::Failure : NodeStatus::Success;
            if (kind == Cooldown && (running || status == NodeStatus::Success)) ready = now + amount;
            if (kind == Cooldown || status == NodeStatus::Failure || std::cmp_equal(++at, amount)) return status;
            return children[0].began < now ? step(script, now) : NodeStatus::Running;
        }
        for (std::size_t child = 0; kind == Guarded && child < at; ++child)
            if (children[child].only_asks() && children[child].tick(script, now) == NodeStatus::Failure)
                return NodeStatus::Failure;
        const NodeStatus onward = kind <= Guarded ? NodeStatus::Success : NodeStatus::Failure;
        for (at = kind == Selector ? 0 : at; at < children.size(); ++at)
            if (const NodeStatus status = children[at].tick(script, now); status != onward) return status;
        return onward;
    }
};

Tree::Node grow(PlainNode& plain, weft::Random& random, int depth) {
    const int kind = depth == 0 ? random.range(PlainNode::Wait, 12) : random.range(0, 10);
    plain.kind = static_cast<PlainNode::Kind>(std::min<int>(kind, PlainNode::Act));
    // Few names, so that many nodes share one.
    plain.name = concat("n", random.below(6), "_");
    const std::string name = random.chance(0.3F) ? plain.name : "";
    const int count = kind >= PlainNode::Wait ? 0 : kind >= PlainNode::Inverter ? 1 : random.range(1, 5);
    plain.amount = random.range(0, kind == PlainNode::Parallel ? count + 1 : 4);
    plain.failures = random.range(0, count + 1);
    plain.children.resize(static_cast<std::size_t>(count));
    std::vector<Tree::Node> children;
    children.reserve(plain.children.size());
    for (PlainNode& child : plain.children) children.push_back(grow(child, random, depth - 1));

    const float seconds = static_cast<float>(plain.amount) / 10;
    switch (plain.kind) {
    case PlainNode::Sequence: return Tree::sequence(name, children);
    case PlainNode::Guarded: return Tree::guarded_sequence(name, children);
    case PlainNode::Selector: return Tree::selector(name, children);
    case PlainNode::Committed: return Tree::committed_selector(name, children);
    case PlainNode::Parallel: return Tree::parallel(name, children, {plain.amount, plain.failures});
    case PlainNode::Inverter: return Tree::inverter(children[0]);
    case PlainNode::Repeat:
        return plain.amount == 0 ? Tree::repeat(children[0]) : Tree::repeat(plain.amount, children[0]);
    case PlainNode::Cooldown: return Tree::cooldown(seconds, children[0]).named(name);
    case PlainNode::Wait: return Tree::wait(seconds);
    case PlainNode::Ask: return ask(plain.name);
    case PlainNode::Act: break;
    }
    return act(plain.name);
}

Script random_script(weft::Random& random) {
    return {[seed = random.below(1U << 30U)](const std::string& leaf) {
        constexpr std::array odds{NodeStatus::Running, NodeStatus::Running, NodeStatus::Success, NodeStatus::Success,
                                  NodeStatus::Failure};
        return odds[weft::hash_text(leaf, seed) % odds.size()];
    }};
}

TEST_F(BehaviourTrees, RandomTreesAgreeWithAPlainReference) {
    int interruptions = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        weft::Random random(seed);
        PlainNode plain;
        use(grow(plain, random, 4));
        progress = {};
        for (int now = 0; now < 40; ++now) {
            Script script = random_script(random);
            Script expected = script;
            ASSERT_EQ(tree->tick(progress, script, time), plain.tick(expected, now)) << seed << " at " << now;
            ASSERT_EQ(script.log, expected.log) << seed << " at " << now;
            interruptions += script.log.find('!') != std::string::npos ? 1 : 0;
        }
    }
    EXPECT_GT(interruptions, 500);
}

TEST_F(BehaviourTrees, ScrambledProgressIsMendedInOneTick) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        weft::Random random(seed);
        PlainNode plain;
        use(grow(plain, random, 4));
        std::vector<weft::NodeProgress> seen{{weft::BrainName("gone")}};
        for (int now = 0; now < 40; ++now) {
            for (int count = random.range(0, 3); count > 0; --count) {
                weft::NodeProgress entry = seen[random.below(seen.size())];
                if (random.chance(0.3F)) entry.status = static_cast<NodeStatus>(random.below(4));
                if (random.chance(0.3F)) entry = {entry.node, entry.status, ~0U, ~weft::Tick{0}};
                progress.nodes.push_back(entry);
                progress.cooldowns.push_back({entry.node, ~weft::Tick{0}});
            }
            const NodeStatus status = tree->tick(progress, random_script(random), time);
            ASSERT_EQ(progress.nodes.empty(), status != NodeStatus::Running) << seed << " at " << now;
            for (const weft::NodeCooldown& cooling : progress.cooldowns) ASSERT_LE(cooling.ticks_left, 3U);
            seen.insert(seen.end(), progress.nodes.begin(), progress.nodes.end());
        }
    }
}

} // namespace
} // namespace tree_test
