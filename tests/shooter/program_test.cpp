// The built program, run from a folder that has nothing to do with it.

#include "support/errors.hpp"
#include "support/process.hpp"

#include <weft/platform/image.hpp>

#include <algorithm>

namespace {

using support::mentions, support::Outcome;

class ShooterProgram : public testing::Test {
protected:
    Outcome run(const std::string& flags) {
        std::vector<std::string> command = environment;
        command.push_back(program);
        std::istringstream words(flags);
        for (std::string word; words >> word;) command.push_back(word);
        return support::Process(command, folder.path()).wait();
    }

    std::string hash_of(const std::string& flags) {
        const Outcome outcome = run("--headless --hash " + flags);
        EXPECT_EQ(outcome.exit_code, 0);
        EXPECT_EQ(outcome.errors, "");
        EXPECT_THAT(outcome.output, testing::MatchesRegex("tick [0-9]+ hash [0-9a-f]{16}\n"));
        return outcome.output;
    }

    /// Goes on with a copy of the program and its assets, which the test may damage.
    void use_a_copy() {
        std::filesystem::copy(program, folder / "shooter");
        std::filesystem::copy(SHOOTER_ASSETS, folder / "assets", std::filesystem::copy_options::recursive);
        program = folder / "shooter";
    }

    /// How many pixels of the screenshot have the placeholder's colour.
    std::ptrdiff_t magenta_pixels() {
        const weft::Image picture = weft::load_image(folder / "shot.png").value();
        return std::ranges::count_if(picture.pixels(),
                                     [](weft::Color c) { return c.r > 240 && c.g < 20 && c.b > 200; });
    }

    support::ScratchFolder folder;
    std::string program = SHOOTER_PROGRAM;
    std::vector<std::string> environment;
};

template <class... Parts>
void expect_one_message(const Outcome& outcome, int exit_code, const Parts&... parts) {
    EXPECT_EQ(outcome.exit_code, exit_code);
    EXPECT_THAT(outcome.errors, mentions(parts...));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
}

TEST_F(ShooterProgram, AMinuteHasTheSameHashOnOneThreadOnTwoAndReplayed) {
    const std::string hash = hash_of("--monkey 1 --ticks 3600 --threads 1");
    EXPECT_THAT(hash, testing::StartsWith("tick 3600 "));
    EXPECT_EQ(hash_of("--monkey 1 --ticks 3600 --threads 2 --record run.replay"), hash);
    EXPECT_EQ(hash_of("--replay run.replay"), hash);
    EXPECT_NE(hash_of("--monkey 2 --ticks 3600"), hash);
}

TEST_F(ShooterProgram, AMinutePassesTheDeterminismCheck) {
    EXPECT_EQ(hash_of("--monkey 1 --ticks 3600 --check-determinism"), hash_of("--monkey 1 --ticks 3600"));
}

TEST_F(ShooterProgram, AReplayOfTheBossRemembersWhichWaveItBeganAt) {
    const std::string hash = hash_of("--monkey 1 --ticks 900 --wave 5 --record run.replay --check-determinism");
    EXPECT_EQ(hash_of("--replay run.replay"), hash);
    EXPECT_NE(hash_of("--monkey 1 --ticks 900"), hash);
}

TEST_F(ShooterProgram, ASaveInEitherFormatGoesOnAsAnUnbrokenRunDoes) {
    const std::string unbroken = hash_of("--monkey 1 --ticks 1200");
    for (const std::string file : {"game.save", "game.json"}) {
        hash_of("--monkey 1 --ticks 600 --save " + file);
        EXPECT_EQ(hash_of("--monkey 1 --ticks 1200 --load " + file), unbroken) << file;
    }
    EXPECT_THAT(support::contents_of(folder / "game.json"), mentions("shooter::Ship", "shooter::Enemy"));
}

TEST_F(ShooterProgram, ItFindsItsImagesFromAnyFolder) {
    hash_of("--monkey 1 --ticks 900 --screenshot shot.png");
    EXPECT_EQ(weft::load_image(folder / "shot.png")->size(), (weft::IVec2{1280, 720}));
    EXPECT_EQ(magenta_pixels(), 0);
}

TEST_F(ShooterProgram, ABadFlagOrValueIsOneMessage) {
    expect_one_message(run("--headles"), 2, "--headles");
    expect_one_message(run("--headless --ticks many"), 2, "--ticks", "many");
    expect_one_message(run("--headless --wave 0"), 2, "--wave");
}

TEST_F(ShooterProgram, AMissingImageIsOneMessageAndAPlaceholder) {
    use_a_copy();
    std::filesystem::remove(folder / "assets/images/logo.png");
    expect_one_message(run("--headless --ticks 10 --screenshot shot.png"), 0, "images/logo.png", "placeholder");
    EXPECT_GT(magenta_pixels(), 10'000);
}

TEST_F(ShooterProgram, ACorruptImageIsOneMessageAndAPlaceholder) {
    use_a_copy();
    std::filesystem::resize_file(folder / "assets/images/logo.png", 1000);
    expect_one_message(run("--headless --ticks 10 --screenshot shot.png"), 0, "images/logo.png", "placeholder");
    EXPECT_GT(magenta_pixels(), 10'000);
}

TEST_F(ShooterProgram, ASlipInAPrefabIsOneMessageWithItsLineAndLeavesAReplay) {
    use_a_copy();
    folder.put("assets/enemies/dart.json", "{\"components\": {\n\"Enemy\": {\"armour\": 2}}}");
    environment = {"TMPDIR=" + folder.path().string()};
    Outcome outcome = run("--headless --monkey 1 --ticks 600");
    const std::size_t second_line = outcome.errors.find('\n') + 1;
    EXPECT_THAT(outcome.errors.substr(second_line),
                testing::AllOf(mentions("a replay of the run is in", folder.path().string()),
                               testing::MatchesRegex("[^\n]*\n")));
    outcome.errors.resize(second_line);
    expect_one_message(outcome, 1, "enemies/dart.json:2", "'armor'");
}

TEST_F(ShooterProgram, ATruncatedReplayIsOneMessage) {
    hash_of("--monkey 1 --ticks 300 --record run.replay");
    std::filesystem::resize_file(folder / "run.replay", file_size(folder / "run.replay") / 2);
    expect_one_message(run("--headless --replay run.replay"), 1, "run.replay", "truncated");
}

TEST_F(ShooterProgram, NoGlIsOneMessageAndOnlyIfAPictureIsWanted) {
    environment = {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "__EGL_VENDOR_LIBRARY_FILENAMES=no-such-driver.json"};
    expect_one_message(run("--headless --ticks 10 --screenshot shot.png"), 1, "OpenGL");
    hash_of("--ticks 10");
}

TEST_F(ShooterProgram, NoDisplayIsOneMessage) {
    environment = {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER"};
    expect_one_message(run("--ticks 10"), 1, "no display");
}

} // namespace
