// The program itself, as a user runs it.

#include "game.hpp"

#include "support/errors.hpp"
#include "support/match_process.hpp"

namespace voxels {
namespace {

class SandboxProgram : public testing::Test {
protected:
    support::Outcome run(const std::string& flags) {
        return support::Process(support::with_flags({VOXELS_PROGRAM, "--headless"}, flags), folder_.path()).wait();
    }

    std::string hash_of(const std::string& flags) {
        const support::Outcome outcome = run(flags + " --hash");
        EXPECT_EQ(outcome.exit_code, 0);
        EXPECT_EQ(outcome.errors, "");
        EXPECT_THAT(outcome.output, testing::StartsWith("tick "));
        return outcome.output;
    }

    support::ScratchFolder folder_;
};

TEST_F(SandboxProgram, TheMonkeysHashAgreesAcrossThreadCountsAndASave) {
    const std::string hash = hash_of("--monkey 1 --ticks 600 --threads 1 --save end.save");
    EXPECT_EQ(hash_of("--monkey 1 --ticks 600 --threads 4"), hash);
    EXPECT_NE(hash_of("--monkey 1 --ticks 301 --threads 2 --save half.save"), hash);
    EXPECT_EQ(hash_of("--monkey 1 --ticks 600 --threads 3 --load half.save"), hash);

    // The hash would prove little if the monkey had stayed at the title.
    const std::string end = folder_ / "end.save";
    Game played({}, {"voxels", "--load", end.c_str()});
    EXPECT_GT(played.land().stats().edited_chunks, 0U);
    EXPECT_GT(weft::distance(played.feet(), Game(Settings{}).feet()), 2);
}

TEST_F(SandboxProgram, EveryTickIsDeterministic) {
    hash_of("--monkey 2 --ticks 200 --threads 2 --check-determinism");
}

TEST_F(SandboxProgram, AReplayBringsItsOwnPlaceAndHour) {
    const std::string hash = hash_of("--monkey 4 --ticks 300 --at=-40.5,1,7.5 --look 90,-30 --time 22 --record run");
    EXPECT_EQ(hash_of("--replay run --quality low --threads 1"), hash);
}

TEST_F(SandboxProgram, ABadFlagIsNamedWithWhatItTakes) {
    for (const char* flags :
         {"--quality best", "--at 1,2", "--at 1,2,3,", "--at 1,nan,3", "--at 2e9,0,0", "--look 0,91", "--time 25"}) {
        const support::Outcome outcome = run(concat("--ticks 1 ", flags));
        EXPECT_EQ(outcome.exit_code, 2) << flags;
        EXPECT_THAT(outcome.errors, support::mentions(std::string(flags, 4)));
    }
}

TEST_F(SandboxProgram, WhatWasChosenInMenusIsInTheReplay) {
    const std::string file = folder_ / "menus.replay";
    Game game({}, {"voxels", "--record", file.c_str()});
    game.click("New world");
    game.click("Begin");
    game.tap(Key::E);
    game.click("ice");
    game.tap(Key::E);
    game.app.inject(weft::MouseMoveEvent{.delta = {30, 350}});
    game.app.step(10);
    game.tap(MouseButton::Left);
    game.hold(Key::R, 2);
    game.tap(MouseButton::Left);
    game.app.inject(weft::CloseEvent{});
    ASSERT_EQ(game.app.run(), 0);
    EXPECT_GT(game.land().stats().edited_chunks, 0U);
    EXPECT_THAT(hash_of("--replay menus.replay"), support::mentions(weft::to_hex(game.world.hash())));
}

} // namespace
} // namespace voxels
