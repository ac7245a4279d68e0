// Plays the built program in a real window, as a person would: with the mouse and keys, watching the screen.

#include "../game.hpp"

#include "support/desktop.hpp"

namespace voxels {
namespace {

TEST(SandboxWindow, ItIsPlayedByMouseAndKeysAndSavedWhenItIsClosed) {
    const support::ScratchFolder folder;
    const support::Desktop desktop;
    support::Process game(desktop.command({VOXELS_PROGRAM}), folder.path());
    const auto comes_to_show = [&](Color ink, IVec2 from, IVec2 to) {
        const auto shows = [&] {
            const weft::Image picture = desktop.picture();
            int found = 0;
            for (int y = from.y; y < to.y; ++y)
                for (int x = from.x; x < to.x; ++x) found += picture.at(x, y) == ink ? 1 : 0;
            return found > 40;
        };
        return support::eventually([&] { return !game.running() || shows(); }) && game.running();
    };
    // Input is heard in order, so once the slot shows as chosen, a tick has had all that came before.
    const auto choose_slot = [&](int slot) {
        desktop.xdotool({"key", std::to_string(slot)});
        return comes_to_show(inks::straw, {330 + 58 * slot, 646}, {370 + 58 * slot, 652});
    };

    ASSERT_TRUE(comes_to_show(inks::chalk, {400, 130}, {880, 210})) << game.errors();
    desktop.xdotool({"search", "--sync", "--name", title, "windowfocus", "--sync"});
    desktop.xdotool({"mousemove", "5", "5", "key", "Return"});
    ASSERT_TRUE(comes_to_show(inks::straw, {388, 646}, {428, 652})) << game.errors();
    ASSERT_TRUE(choose_slot(2)) << game.errors();
    // Further than the screen is tall, which only a captured mouse can go.
    for (int push = 0; push < 4; ++push) desktop.xdotool({"mousemove_relative", "50", "250"});
    ASSERT_TRUE(choose_slot(3)) << game.errors();
    desktop.xdotool({"click", "1"});
    ASSERT_TRUE(choose_slot(4)) << game.errors();
    const support::Outcome outcome = game.stop();
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;

    Game saved({.save_folder = desktop.data_folder() / title / "saves"});
    EXPECT_EQ(saved.player<Hotbar>().chosen, 3U);
    EXPECT_LT(saved.player<FirstPerson>().pitch, -1.5F);
    EXPECT_EQ(saved.land().stats().edited_chunks, 1U);
}

} // namespace
} // namespace voxels
