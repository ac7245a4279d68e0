#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <weft/ai/state_machine.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/timer.hpp>

#include <set>

namespace machine_test {
namespace {

using support::error_from, support::mentions, weft::BrainName, weft::concat, weft::MachineProgress;

/// A log of "+entered", "updated" and "-exited", and the facts that guards ask after.
struct Actor {
    std::string log;
    std::set<std::string> facts;

    void note(std::string_view word) { log += concat(log.empty() ? "" : " ", word); }
};

using Machine = weft::StateMachine<Actor>;

Machine::State state(const std::string& name, const std::string& parent = "",
                     const std::vector<Machine::Transition>& transitions = {}) {
    Machine::State made{.name = name, .parent = parent, .transitions = transitions};
    made.enter = [name](Actor& actor) { actor.note("+" + name); };
    made.update = [name](Actor& actor) { actor.note(name); };
    made.exit = [name](Actor& actor) { actor.note("-" + name); };
    return made;
}

Machine::Transition on(const std::string& fact, const std::string& to) {
    return {.to = to, .when = [fact](const Actor& actor) { return actor.facts.contains(fact); }};
}

Machine machine_of(const std::vector<Machine::State>& states) {
    return Machine({.name = "guard", .states = states});
}

class StateMachines : public testing::Test {
protected:
    std::string tick(const std::set<std::string>& facts = {}) {
        actor = {.facts = facts};
        machine.update(progress, actor, time);
        return actor.log;
    }

    Machine machine = machine_of({
        state("alive", "", {on("killed", "dead"), on("hit", "hurt")}),
        state("calm", "alive", {on("seen", "combat")}),
        state("patrol", "calm", {{.to = "rest", .after = 0.3F}}),
        state("rest", "calm"),
        state("combat", "alive", {on("lost", "rest")}),
        state("chase", "combat", {on("near", "swing")}),
        state("swing", "combat", {on("again", "swing"), on("regroup", "combat")}),
        state("hurt", "alive"),
        state("dead"),
    });
    MachineProgress progress;
    Actor actor;
    weft::Time time{.rate = 10};
};

TEST_F(StateMachines, TheFirstUpdateEntersTheInitialStatesAndTakesNoTransition) {
    EXPECT_EQ(progress.state(), "");
    EXPECT_EQ(tick({"seen"}), "+alive +calm +patrol alive calm patrol");
    EXPECT_EQ(progress.state(), "patrol");
    EXPECT_TRUE(progress.is_in("calm"));
    EXPECT_FALSE(progress.is_in("combat"));
}

TEST_F(StateMachines, AChangeExitsUpToTheCommonAncestorAndEntersDownFromIt) {
    tick();
    EXPECT_EQ(tick({"seen", "near"}), "-patrol -calm +combat +chase alive combat chase");
    EXPECT_EQ(tick({"near"}), "-chase +swing alive combat swing");
    EXPECT_EQ(tick({"again"}), "-swing +swing alive combat swing");
    EXPECT_EQ(tick({"regroup"}), "-swing -combat +combat +chase alive combat chase");
    EXPECT_EQ(tick({"lost"}), "-chase -combat +calm +rest alive calm rest");
}

TEST_F(StateMachines, AParentsTransitionsComeFirstAndDoNotRestartAnActiveChild) {
    tick();
    EXPECT_EQ(tick({"seen", "hit"}), "-patrol -calm +hurt alive hurt");
    EXPECT_EQ(tick({"hit"}), "alive hurt");
    EXPECT_EQ(tick({"hit", "killed"}), "-hurt -alive +dead dead");
}

TEST_F(StateMachines, TheMachinesOwnTransitionsApplyEverywhereButInTheirTarget) {
    const std::vector states{state("a", "", {on("go", "b")}), state("b"), state("dead")};
    const std::vector transitions{on("killed", "dead")};
    machine = Machine({.name = "m", .states = states, .transitions = transitions});
    tick();
    EXPECT_EQ(tick({"go", "killed"}), "-a +dead dead");
    EXPECT_EQ(tick({"killed"}), "dead");
}

TEST_F(StateMachines, NamedInitialStatesReplaceTheFirst) {
    std::vector states{state("a"), state("b"), state("b1", "b"), state("b2", "b")};
    states[1].initial = "b2";
    machine = Machine({.name = "m", .initial = "b", .states = states});
    EXPECT_EQ(tick(), "+b +b2 b b2");
}

TEST_F(StateMachines, EachStateKeepsItsOwnTime) {
    for (int count = 0; count < 3; ++count) tick();
    EXPECT_EQ(progress.elapsed(time).seconds(), 0.2F);
    EXPECT_EQ(tick(), "-patrol +rest alive calm rest");
    EXPECT_EQ(progress.active[1].ticks, 3U);
    EXPECT_TRUE(progress.elapsed(time).first());
}

TEST(Elapsed, ALengthIsReachedInTheTickInWhichATimerFires) {
    for (const int rate : {7, 30, 60, 144}) {
        for (const float seconds : {0.001F, 0.1F, 0.25F, 1.0F / 3, 0.7F, 2.0F}) {
            weft::Timer timer = weft::Timer::once(seconds);
            for (weft::Elapsed elapsed{1, rate}; elapsed.ticks < 300; ++elapsed.ticks) {
                ASSERT_EQ(elapsed.reached(seconds), timer.advance(weft::Time{.rate = rate}) == 1);
                ASSERT_EQ(elapsed.passed(seconds), timer.finished);
            }
        }
    }
}

TEST_F(StateMachines, AForcedChangeBeatsTransitionsAndEntersItsStateAfresh) {
    machine.force(progress, "swing");
    EXPECT_EQ(tick(), "+alive +combat +swing alive combat swing");
    machine.force(progress, "hurt");
    EXPECT_EQ(tick({"killed"}), "-swing -combat +hurt alive hurt");
    machine.force(progress, "hurt");
    EXPECT_EQ(tick(), "-hurt +hurt alive hurt");
    EXPECT_THAT(error_from([&] { machine.force(progress, "hrut"); }), mentions("'guard'", "did you mean 'hurt'?"));
}

TEST_F(StateMachines, StoppingExitsEveryStateAndTheNextUpdateStartsAfresh) {
    tick();
    tick({"seen"});
    actor = {};
    machine.stop(progress, actor, time);
    EXPECT_EQ(actor.log, "-chase -combat -alive");
    EXPECT_EQ(tick(), "+alive +calm +patrol alive calm patrol");
}

TEST_F(StateMachines, ACallbackThatStopsTheMachineEndsTheUpdate) {
    const auto stopping_in = [&](weft::BrainCallback<Actor> Machine::State::* callback) {
        Machine::State outer = state("outer");
        outer.*callback = [this](Actor& self) { machine.stop(progress, self, time); };
        machine = machine_of({outer, state("inner", "outer")});
        progress = {};
        return tick();
    };
    EXPECT_EQ(stopping_in(&Machine::State::update), "+outer +inner -inner -outer");
    EXPECT_EQ(progress.state(), "");
    EXPECT_EQ(stopping_in(&Machine::State::enter), "-outer");
    EXPECT_EQ(progress.state(), "");
}

TEST_F(StateMachines, ProgressOutlastsStatesThatAreAddedMovedOrRemoved) {
    machine = machine_of({state("patrol"), state("chase")});
    tick();
    machine = machine_of({state("sleep"), state("chase"), state("patrol")});
    EXPECT_EQ(tick(), "patrol");
    EXPECT_EQ(progress.active[0].ticks, 1U);
    machine = machine_of({state("calm"), state("sleep", "calm"), state("patrol", "calm")});
    EXPECT_EQ(tick(), "-patrol +calm +patrol calm patrol");
    machine = machine_of({state("calm"), state("patrol", "calm"), state("walk", "patrol")});
    EXPECT_EQ(tick(), "+walk calm patrol walk");
    machine = machine_of({state("calm"), state("sleep", "calm")});
    EXPECT_EQ(tick(), "+sleep calm sleep");
    machine = Machine({.name = "another", .states = {state("first"), state("calm")}});
    EXPECT_EQ(tick(), "+first first");
}

TEST_F(StateMachines, AnyProgressBecomesAWholePathInOneUpdate) {
    support::CapturedWarnings warnings;
    const std::vector<std::string> names{"alive", "calm", "patrol", "combat", "swing", "dead", "", "gone"};
    const std::set<std::string> paths{"alive calm patrol",  "alive calm rest", "alive combat chase",
                                      "alive combat swing", "alive hurt",      "dead"};
    weft::Random random(5);
    for (int trial = 0; trial < 1000; ++trial) {
        progress.active.resize(random.below(trial % 10 == 0 ? 50 : 5));
        for (weft::ActiveState& active : progress.active) {
            active.state = BrainName(names[random.below(names.size())]);
            active.ticks = ~weft::Tick{0} * random.below(2);
        }
        if (trial == 7) progress.forced = BrainName("gone");
        tick();
        Actor path;
        for (const weft::ActiveState& active : progress.active) path.note(active.state.text());
        ASSERT_TRUE(paths.contains(path.log)) << path.log;
        ASSERT_TRUE(actor.log.ends_with(path.log));
    }
    EXPECT_THAT(warnings.take(), testing::ElementsAre(mentions("'guard' has no state 'gone'")));
}

TEST(StateMachineDefinitions, MistakesAreRefusedWhenTheMachineIsBuilt) {
    const auto refusal = [](const std::vector<Machine::State>& states) {
        return error_from([&] { machine_of(states); });
    };
    EXPECT_EQ(refusal({state("patrol", "", {on("seen", "chace")}), state("chase")}),
              "state machine 'guard': 'patrol' has a transition to 'chace', but there is no such state; "
              "did you mean 'chase'?");
    EXPECT_THAT(refusal({state("calm"), state("rest", "clam")}), mentions("'rest' has the parent 'clam'", "'calm'?"));
    EXPECT_THAT(refusal({state("a"), state("b"), state("a")}), mentions("two states named 'a'"));
    EXPECT_THAT(refusal({state("c", "a"), state("a", "b"), state("b", "a")}), mentions("ancestor: a -> b -> a"));
    EXPECT_THAT(refusal({state("a", "a")}), mentions("ancestor: a -> a"));
    EXPECT_THAT(refusal({{.name = "a", .initial = "b"}, {.name = "b"}}), mentions("'b', which is not its child"));
    EXPECT_THAT(refusal({state("a", "", {{.to = "a", .after = -1}})}), mentions("0 seconds or more"));
    EXPECT_THAT(refusal({state("a"), state("")}), mentions("state 2: it needs a name"));
    EXPECT_THAT(refusal({state("a/b")}), mentions("'a/b' cannot be a name"));
    EXPECT_THAT(refusal({}), mentions("no states"));

    std::vector deep{state("0")};
    while (deep.size() < weft::max_state_depth) deep.push_back(state(concat(deep.size()), deep.back().name));
    EXPECT_EQ(refusal(deep), "(nothing was thrown)");
    deep.push_back(state("last", deep.back().name));
    EXPECT_THAT(refusal(deep), mentions("'last' is nested more than 32 deep"));
}

/// The manual's rules, on paths that are strings of one letter a state.
struct PlainMachine {
    struct Way {
        char from;
        char to;
        int after;
        std::string fact;
    };

    std::map<char, std::string> paths;
    std::vector<Way> ways;
    std::string active;
    std::map<char, int> entered;

    void go(char to, int now, Actor& actor) {
        const std::string& path = paths[to];
        while (!active.empty() && (!path.starts_with(active) || active == path)) {
            actor.note(std::string{'-', active.back()});
            active.pop_back();
        }
        // A child comes after its parent, and the first child is the initial one.
        for (const auto& [name, own] : paths) {
            if (own != active + name || !(path.starts_with(own) || own.starts_with(path))) continue;
            active = own;
            entered[name] = now;
            actor.note(std::string{'+', name});
        }
    }

    char choose(int now, const Actor& actor) {
        if (active.empty()) return 'a';
        for (const char name : active) {
            for (const Way& way : ways) {
                const bool already = active.starts_with(paths[way.to]) && paths[way.to].size() > paths[name].size();
                if (way.from == name && !already && now - entered[name] >= way.after && actor.facts.contains(way.fact))
                    return way.to;
            }
        }
        return 0;
    }
};

TEST_F(StateMachines, RandomMachinesAgreeWithAPlainReference) {
    constexpr std::string_view letters = "abcdefgh";
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        weft::Random random(seed);
        PlainMachine plain;
        std::vector<Machine::State> states;
        for (const char name : letters) {
            std::string above;
            if (!states.empty() && random.chance(0.7F)) above = plain.paths[letters[random.below(states.size())]];
            plain.paths[name] = above + name;
            states.push_back(state({name}, above.empty() ? "" : std::string{above.back()}));
            for (int count = random.range(0, 3); count > 0; --count) {
                const char to = letters[random.below(letters.size())];
                const int after = random.range(0, 4);
                plain.ways.push_back({name, to, after, concat(random.below(5))});
                states.back().transitions.push_back(on(plain.ways.back().fact, {to}));
                states.back().transitions.back().after = static_cast<float>(after) / 10;
            }
        }
        machine = machine_of(states);
        progress = {};
        for (int now = 0; now < 40; ++now) {
            Actor expected{.facts = {concat(random.below(5))}};
            char to = plain.choose(now, expected);
            if (random.chance(0.1F)) {
                to = letters[random.below(letters.size())];
                machine.force(progress, std::string{to});
            }
            if (to != 0) plain.go(to, now, expected);
            for (const char name : plain.active) expected.note(std::string{name});
            ASSERT_EQ(tick(expected.facts), expected.log) << "seed " << seed << ", tick " << now;
        }
    }
}

} // namespace
} // namespace machine_test
