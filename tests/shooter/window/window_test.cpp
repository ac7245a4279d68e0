// Plays the built program in a real window, as a person would: it presses keys and watches the screen.

#include "support/desktop.hpp"

#include <shooter/controls.hpp>
#include <shooter/game.hpp>
#include <shooter/match.hpp>

#include <weft/save/save_file.hpp>
#include <weft/sim/replay.hpp>

#include <gmock/gmock.h>

namespace shooter {
namespace {

using weft::Image, weft::Rect;

constexpr Rect logo{{300, 130}, {300, 80}};
constexpr Rect first_hull{{24, 60}, {38, 10}};
constexpr Rect second_hull{{1218, 60}, {38, 10}};
constexpr Rect left_edge{{0, 560}, {24, 80}};
constexpr Rect right_edge{{1256, 560}, {24, 80}};
constexpr Rect sky_at_left{{16, 200}, {44, 300}};
constexpr Rect pause_heading{{500, 170}, {280, 60}};

bool is_blue(Color pixel) {
    return pixel.b - pixel.r > 165;
}

bool is_green(Color pixel) {
    return pixel.g > 160 && pixel.b < 120 && pixel.r < pixel.g - 50;
}

bool is_pale(Color pixel) {
    return pixel.g > 160 && pixel.b > 200;
}

bool is_white(Color pixel) {
    return pixel.r > 240 && pixel.g > 240 && pixel.b > 240;
}

bool shows(const Image& picture, Rect area, bool (*wanted)(Color), int least = 40) {
    const weft::IVec2 from = weft::floor_to_int(area.position);
    const weft::IVec2 to = weft::floor_to_int(area.bottom_right());
    int found = 0;
    for (int y = from.y; y < to.y; ++y)
        for (int x = from.x; x < to.x; ++x) found += wanted(picture.at(x, y)) ? 1 : 0;
    return found >= least;
}

TEST(ShooterWindow, TwoPlayByKeyboardAndTheirGameIsSavedAndReplays) {
    const support::ScratchFolder folder;
    const support::Desktop desktop;
    support::Process game(desktop.command({SHOOTER_PROGRAM, "--record", "run.replay", "--save", "end.save",
                                           "--screenshot", "end.png", "--hash"}),
                          folder.path());

    // Each picture is left in the test's build folder, for people to look at.
    const auto see = [&](const std::string& name, weft::FunctionRef<bool(const Image&)> wanted) {
        Image picture;
        bool seen = false;
        support::eventually([&] {
            picture = desktop.picture();
            seen = wanted(picture);
            return seen || !game.running();
        });
        weft::save_png(picture, std::filesystem::path(SHOOTER_PICTURES) / (name + ".png")).value();
        return seen ? testing::AssertionSuccess() : testing::AssertionFailure() << game.errors();
    };

    ASSERT_TRUE(see("title", [](const Image& now) { return shows(now, logo, is_pale, 5000); }));
    desktop.xdotool({"search", "--sync", "--name", "Starloom", "windowfocus", "--sync"});
    desktop.xdotool({"mousemove", "5", "5", "key", "space"});
    ASSERT_TRUE(see("started", [](const Image& now) { return shows(now, first_hull, is_blue, 300); }));
    EXPECT_FALSE(shows(desktop.picture(), second_hull, is_green, 300));

    desktop.xdotool({"key", "Return"});
    ASSERT_TRUE(see("joined", [](const Image& now) { return shows(now, second_hull, is_green, 300); }));

    desktop.xdotool({"keydown", "a", "keydown", "Right"});
    ASSERT_TRUE(see(
        "apart", [](const Image& now) { return shows(now, left_edge, is_blue) && shows(now, right_edge, is_green); }));

    desktop.xdotool({"keydown", "space"});
    ASSERT_TRUE(see("firing", [](const Image& now) { return shows(now, sky_at_left, is_blue); }));

    desktop.xdotool({"key", "Escape"});
    ASSERT_TRUE(see("paused", [](const Image& now) {
        return shows(now, pause_heading, is_white, 2000) && !shows(now, first_hull, is_blue);
    }));

    const support::Outcome played = game.stop();
    ASSERT_EQ(played.exit_code, 0) << played.errors;
    EXPECT_TRUE(shows(weft::load_image(folder / "end.png").value(), pause_heading, is_white, 2000));

    Settings settings;
    weft::App app(app_options(settings));
    add_game(app);
    weft::World& world = app.world();
    ASSERT_TRUE(weft::load_world(world, folder / "end.save", {.strict = true}));
    const Crew& crew = world.resource<Crew>();
    EXPECT_LT(world.get<Transform>(crew.pilot(0).ship).position.x, 100);
    EXPECT_GT(world.get<Transform>(crew.pilot(1).ship).position.x, arena.right() - 100);

    const weft::Replay replay = weft::load_replay(folder / "run.replay").value();
    const auto firing = testing::FieldsAre(0, weft::ActionId(Action::Fire).index(), true, testing::_, testing::_);
    EXPECT_THAT(replay.inputs.back().actions, testing::Contains(firing));

    const support::Outcome replayed =
        support::Process({SHOOTER_PROGRAM, "--headless", "--replay", "run.replay", "--hash"}, folder.path()).wait();
    EXPECT_EQ(replayed.exit_code, 0) << replayed.errors;
    EXPECT_THAT(played.output, testing::StartsWith("tick "));
    EXPECT_EQ(replayed.output, played.output);
}

TEST(ShooterWindow, ReadsAndWritesSettingsInTheUsersFolder) {
    const support::ScratchFolder folder;
    const support::Desktop desktop;
    const std::filesystem::path file = desktop.data_folder() / "Starloom/settings.json";
    create_directories(file.parent_path());
    std::ofstream(file) << R"({"controls": {"Player1": {"Fire": ["K"]}}})";
    support::Process game(desktop.command({SHOOTER_PROGRAM}), folder.path());
    const auto stored = [&] { return std::string(std::istreambuf_iterator(std::ifstream(file).rdbuf()), {}); };

    ASSERT_TRUE(support::eventually([&] { return shows(desktop.picture(), logo, is_pale, 5000); }));
    desktop.xdotool({"search", "--sync", "--name", "Starloom", "windowfocus", "--sync"});
    desktop.xdotool({"mousemove", "5", "5", "key", "k"});
    ASSERT_TRUE(support::eventually([&] { return shows(desktop.picture(), first_hull, is_blue, 300); }));
    desktop.xdotool({"key", "F11"});
    EXPECT_TRUE(support::eventually([&] { return stored().find(R"("fullscreen": true)") != std::string::npos; }));
    EXPECT_THAT(stored(), testing::HasSubstr(R"("Fire": ["K"])"));
}

} // namespace
} // namespace shooter
