#include <weft/core/text.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"

namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::EventReader, weft::Phase;

struct Bang {
    char letter = 0;
};

/// A game whose ticks send the letters they are given, and whose view notes what it hears.
class RerunGame {
public:
    explicit RerunGame(const weft::SimulationOptions& options) : simulation(options) {
        simulation.add_system(Phase::Update, [this](weft::EventWriter<Bang> bangs) {
            for (const char letter : letters_) bangs.send({letter});
        });
        simulation.add_system(Phase::Frame, [this](EventReader<Bang> bangs, EventReader<weft::Canceled<Bang>> canceled,
                                                   EventReader<weft::Confirmed<Bang>> confirmed) {
            for (const Bang& bang : bangs) heard_.push_back({bang.letter});
            for (const auto& [bang, tick] : canceled) heard_.push_back(weft::concat("not ", bang.letter, tick));
            for (const auto& [bang, tick] : confirmed) heard_.push_back(weft::concat("sure ", bang.letter, tick));
        });
        simulation.start();
    }

    void run(const std::vector<std::string>& ticks) {
        for (const std::string& letters : ticks) {
            letters_ = letters;
            simulation.tick().value();
        }
    }

    std::vector<std::string> frame() {
        simulation.schedule().run_controls();
        simulation.schedule().run_frame();
        return std::exchange(heard_, {});
    }

    weft::Simulation simulation;

private:
    std::string letters_;
    std::vector<std::string> heard_;
};

TEST(Rerun, InLocalPlayEachEventIsConfirmedAtOnce) {
    RerunGame game({});
    game.run({"a", "b", "c"});
    EXPECT_THAT(game.frame(), ElementsAre("a", "b", "c", "sure a0", "sure b1", "sure c2"));
    EXPECT_THAT(game.frame(), IsEmpty());
}

TEST(Rerun, OnlyEventsThatAreNewByTickAndValueArrive) {
    RerunGame game({.confirm_ticks = false});
    const weft::Snapshot start = game.simulation.snapshot();
    game.run({"aab", "c", "d"});
    EXPECT_THAT(game.frame(), ElementsAre("a", "a", "b", "c", "d"));

    game.simulation.restore(start);
    game.run({"bae", "", "ddc"});
    EXPECT_THAT(game.frame(), ElementsAre("e", "d", "c", "not a0", "not c1"));

    game.simulation.restore(start);
    game.run({"bae", "", "ddc"});
    EXPECT_THAT(game.frame(), IsEmpty());

    game.simulation.confirm(2);
    game.simulation.confirm(2);
    EXPECT_THAT(game.frame(), ElementsAre("sure b0", "sure a0", "sure e0"));
    EXPECT_THAT(error_from([&] { game.simulation.confirm(4); }), mentions("4 ticks", "only 3"));
}

TEST(Rerun, TicksThatGrowOrShrinkLeaveTheirNeighboursAloneAsTheWindowMovesOn) {
    RerunGame game({.rerun_window = 3});
    for (int lap = 0; lap < 5; ++lap) {
        const weft::Snapshot start = game.simulation.snapshot();
        game.run({"a", "bcd", "e"});
        game.frame();
        game.simulation.restore(start);
        game.run({"axy", "c"});
        const weft::Tick tick = game.simulation.ticks() - 2;
        EXPECT_THAT(game.frame(),
                    ElementsAre("x", "y", weft::concat("not b", tick + 1), weft::concat("not d", tick + 1),
                                weft::concat("sure x", tick), weft::concat("sure y", tick)));
        game.simulation.restore(start);
        game.run({"axy", "c", "e"});
        EXPECT_THAT(game.frame(), IsEmpty());
    }
}

TEST(Rerun, ATickThatLeavesTheWindowIsFinal) {
    RerunGame game({.confirm_ticks = false, .rerun_window = 2});
    game.run({"a", "b", "c"});
    EXPECT_THAT(game.frame(), ElementsAre("a", "b", "c", "sure a0"));
}

TEST(Rerun, ALoadCancelsWhatWasOpenAndHearsEverythingAnew) {
    RerunGame game({.confirm_ticks = false});
    game.run({"a"});
    const weft::Snapshot saved = game.simulation.snapshot();
    game.run({"b"});
    game.frame();

    game.simulation.load(saved);
    game.run({"b"});
    EXPECT_THAT(game.frame(), ElementsAre("b", "not b1", "sure a0"));
}

TEST(Rerun, ATickSystemMayNotReadVerdicts) {
    weft::Simulation simulation;
    simulation.add_system(Phase::Update, [](EventReader<weft::Confirmed<Bang>>) {}, {.name = "cheat"});
    EXPECT_THAT(error_from([&] { simulation.start(); }), mentions("'cheat'", "Confirmed<Bang>", "frame systems"));
}

} // namespace
