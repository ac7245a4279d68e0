#include <weft/platform/image.hpp>
#include <weft/weft.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace {

using support::mentions;
using testing::IsEmpty;
using weft::Phase, weft::Transform;
using Arguments = std::vector<std::string>;

Arguments plus(Arguments arguments, const char* last) {
    arguments.emplace_back(last);
    return arguments;
}

enum class Play { Move, Fire };
struct Hero {};
struct Bonus {};

void steer(weft::Query<weft::Velocity, weft::With<Hero>> heroes, const weft::Input& input) {
    for (auto [entity, velocity] : heroes) velocity.linear = input.axis2(Play::Move) * 100;
}

void shoot(weft::Query<const Transform, weft::With<Hero>> heroes, const weft::Input& input, weft::Random& random,
           weft::MessageReader<Bonus> bonuses, weft::Commands commands) {
    if (!input.held(Play::Fire) && bonuses.empty()) return;
    for (auto [entity, at] : heroes)
        commands.spawn(at, weft::Velocity{random.direction()}, weft::Lifetime{1}, weft::Shape::circle(2));
}

struct Outcome {
    int code = 0;
    std::string out;
    std::string err;
};

class CommandLine : public testing::Test {
protected:
    Outcome run(const Arguments& arguments, const std::function<void(weft::App&)>& customise = [](weft::App&) {}) {
        std::vector<const char*> argv{"bin/game"};
        argv.reserve(arguments.size() + 1);
        for (const std::string& argument : arguments) argv.push_back(argument.c_str());
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();

        int heroes = 1;
        weft::AppOptions chosen = options;
        chosen.flags.push_back({"--heroes", &heroes, "how many", 1, 4, true});
        weft::App app(chosen, static_cast<int>(argv.size()), argv.data());
        app.bind(Play::Move, weft::arrow_keys);
        app.bind(Play::Fire, weft::Key::Space);
        app.world().resource<weft::Random>().next();
        app.add_system(Phase::Start, [heroes](weft::Commands commands) {
            for (int hero = 0; hero < heroes; ++hero)
                commands.spawn(Transform{{32, 24}}, weft::Velocity{}, Hero{},
                               weft::Shape::circle(9, weft::colors::red));
        });
        app.add_system<steer>(Phase::Input);
        app.add_system<shoot>(Phase::Update);
        app.add_system(Phase::Controls, [](const weft::Time& time, weft::Messages& messages) {
            if (time.tick % 70 == 9) messages.send(Bonus{});
        });
        customise(app);
        const int code = app.run();
        return {code, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
    }

    /// What a run that must succeed prints for `--hash`.
    std::string hash(const Arguments& arguments) {
        const Outcome outcome = run(plus(arguments, "--hash"));
        EXPECT_EQ(outcome.code, 0);
        EXPECT_THAT(outcome.err, IsEmpty());
        return outcome.out;
    }

    static void expect_failure(const Outcome& outcome, int code, const testing::Matcher<std::string>& message) {
        EXPECT_EQ(outcome.code, code) << outcome.err;
        EXPECT_THAT(outcome.err, message);
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }

    weft::AppOptions options{.title = "Test", .size = {64, 48}, .headless = true};
    support::ScratchFolder folder;
    std::string replay = folder / "run.replay";
};

TEST_F(CommandLine, TheHashFollowsTheSeedAndTheMonkeyButNotTheThreads) {
    const std::string one = hash({"--monkey", "1", "--ticks", "600", "--threads", "1"});
    EXPECT_THAT(one, testing::MatchesRegex("tick 600 hash [0-9a-f]{16}\n"));
    EXPECT_EQ(hash({"--monkey=1", "--ticks=600", "--threads=2"}), one);
    EXPECT_EQ(hash({"--monkey=1", "--ticks=600", "--check-determinism"}), one);
    EXPECT_NE(hash({"--monkey=2", "--ticks=600"}), one);
    EXPECT_NE(hash({"--monkey=1", "--ticks=600", "--seed=5"}), one);
    EXPECT_THAT(hash({"--ticks=0"}), testing::StartsWith("tick 0 "));
}

TEST_F(CommandLine, AReplayBringsItsOwnSeedInputMessagesAndFlags) {
    const std::string played = hash({"--monkey=1", "--ticks=300", "--seed=8", "--heroes=3", "--record", replay});
    const std::string copy = folder / "copy.replay";
    EXPECT_EQ(hash({"--replay", replay, "--record", copy}), played);
    EXPECT_EQ(hash({"--replay", copy, "--ticks=9999"}), played);
    EXPECT_EQ(hash({"--replay", replay, "--ticks=100"}), hash({"--monkey=1", "--ticks=100", "--seed=8", "--heroes=3"}));
}

TEST_F(CommandLine, AGameThatKeepsItsNameMayChangeItsTitle) {
    const std::string played = hash({"--monkey=1", "--ticks=30", "--record", replay});
    options.title = "Essai";
    EXPECT_THAT(run({"--replay", replay}).err, support::mentions("Test", "Essai"));
    options.name = "Test";
    EXPECT_EQ(hash({"--replay", replay}), played);
}

TEST_F(CommandLine, ASaveGoesOnToTheSameHashAndARunFromItReplays) {
    const std::string straight = hash({"--monkey=1", "--ticks=300"});
    for (const std::string save : {folder / "half.save", folder / "half.json"}) {
        hash({"--monkey=1", "--ticks=150", "--save", save});
        EXPECT_EQ(std::ifstream(save).get() == '{', save.ends_with(".json"));
        EXPECT_EQ(hash({"--monkey=1", "--ticks=300", "--load", save, "--record", replay}), straight);
        std::filesystem::remove(save);
        EXPECT_EQ(hash({"--replay", replay}), straight);
    }
}

TEST_F(CommandLine, AResourceThatAnOldSaveLacksStartsAfresh) {
    const std::string save = folder / "old.save";
    hash({"--ticks=5", "--save", save});
    const Outcome outcome = run({"--ticks=9", "--load", save}, [](weft::App& app) {
        app.world().insert_resource(Bonus{});
        app.add_system(Phase::Update, [](const Bonus&) {});
    });
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, mentions("old.save", "Bonus", "afresh"));
}

TEST_F(CommandLine, AResourceThatTheGameRemovedStaysRemoved) {
    const auto spend_bonus = [](weft::App& app) {
        app.world().insert_resource(Bonus{});
        app.add_system(Phase::Update, [](weft::World& world) {
            if (world.resource<weft::Time>().tick == 2) world.remove_resource<Bonus>();
        });
    };
    const std::string straight = run({"--ticks=9", "--hash"}, spend_bonus).out;
    for (const std::string save : {folder / "spent.save", folder / "spent.json"}) {
        run({"--ticks=5", "--save", save}, spend_bonus);
        const Outcome outcome = run({"--ticks=9", "--hash", "--load", save}, spend_bonus);
        EXPECT_EQ(outcome.code, 0);
        EXPECT_EQ(outcome.out, straight);
        EXPECT_THAT(outcome.err, IsEmpty());
    }
}

TEST_F(CommandLine, AReplayThatDivergesFailsAtTheFirstBadTick) {
    hash({"--monkey=1", "--ticks=100", "--record", replay});
    const Outcome outcome = run({"--replay", replay, "--hash"}, [](weft::App& app) {
        app.add_system(Phase::Late,
                       [](weft::Random& random, const weft::Time& time) {
                           if (time.tick == 41) random.next();
                       },
                       {.name = "patch"});
    });
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, mentions("run.replay", "diverges at tick 41", "'Late patch' is new"));
    EXPECT_THAT(outcome.out, IsEmpty());
}

void drift(weft::Query<Transform> transforms) {
    static float calls = 0;
    for (auto [entity, transform] : transforms) transform.position.y += ++calls;
}

TEST_F(CommandLine, AnImpureSystemFailsTheDeterminismCheckByName) {
    expect_failure(
        run({"--ticks=9", "--check-determinism"}, [](weft::App& app) { app.add_system<drift>(Phase::Update); }), 1,
        mentions("tick 0", "drift'", "entity ", "weft::Transform.position.y"));
}

TEST_F(CommandLine, AnImpureStartFailsTheDeterminismCheck) {
    expect_failure(
        run({"--ticks=9", "--check-determinism"}, [](weft::App& app) { app.add_system<drift>(Phase::Start); }), 1,
        mentions("Phase::Start", "not deterministic", "entity ", "weft::Transform.position.y"));
}

TEST_F(CommandLine, OnlyLoadAndSaveMayShareAFile) {
    const std::string save = folder / "game.save";
    const std::string played = hash({"--ticks=5", "--record", replay, "--save", save});
    const std::string fresh = folder / "fresh";
    const Arguments cases[] = {
        {"--replay", replay, "--record", replay},
        {"--replay", replay, "--save", folder / "./run.replay"},
        {"--load", save, "--record", save},
        {"--load", save, "--screenshot", save},
        {"--record", fresh, "--save", folder / "./fresh"},
        {"--save", fresh, "--screenshot", fresh},
    };
    for (const Arguments& arguments : cases)
        expect_failure(run(plus(arguments, "--ticks=2")), 2, mentions(arguments[0], arguments[2], "write over"));
    EXPECT_EQ(hash({"--replay", replay}), played);
    EXPECT_EQ(hash({"--ticks=5", "--load", save, "--save", save}), played);
}

TEST_F(CommandLine, AReplayOfOtherAssetsNamesAFewAndCountsThemAll) {
    const support::ScratchFolder levels;
    const auto load_levels = [&](weft::App& app) {
        app.assets().add_root(levels.path());
        for (const char* name : {"a", "b", "c", "d", "e"}) {
            levels.put(name, "walls");
            EXPECT_TRUE(app.assets().read(name));
        }
    };
    ASSERT_EQ(run({"--ticks=1", "--record", replay}, load_levels).code, 0);
    const std::string warnings = run({"--replay", replay}).err;
    EXPECT_THAT(warnings, mentions("asset c is missing", "5 assets in all"));
    EXPECT_THAT(warnings, testing::Not(mentions("asset d")));
}

TEST_F(CommandLine, ABadFlagOrValueExitsWith2) {
    const std::pair<Arguments, const char*> cases[] = {
        {{"--tikcs", "5"}, "did you mean --ticks?"},
        {{"--frobnicate"}, "unknown flag '--frobnicate'; --help"},
        {{"level.txt"}, "unexpected argument 'level.txt'"},
        {{"--ticks"}, "--ticks needs a value"},
        {{"--record", "--hash"}, "--record needs a value"},
        {{"--record="}, "--record needs a value"},
        {{"--ticks", "-1"}, "not '-1'"},
        {{"--ticks", "1.5"}, "whole number"},
        {{"--seed", "18446744073709551616"}, "to 18446744073709551615"},
        {{"--threads", "0"}, "from 1 to 1024"},
        {{"--heroes", "5"}, "from 1 to 4"},
        {{"--hash=yes"}, "takes no value"},
    };
    for (const auto& [arguments, message] : cases) expect_failure(run(arguments), 2, mentions(message));
}

TEST_F(CommandLine, ABadFileExitsWith1) {
    hash({"--ticks=50", "--record", replay});
    std::filesystem::resize_file(replay, 60);
    expect_failure(run({"--replay", replay}), 1, mentions("run.replay", "truncated"));
    expect_failure(run({"--load", replay}), 1, mentions("run.replay"));
    expect_failure(run({"--replay", folder / "absent"}), 1, mentions("absent"));
    for (const char* flag : {"--record", "--save", "--screenshot"})
        expect_failure(run({flag, folder / "nowhere/file"}), 1, mentions("nowhere/file", "no folder"));
}

TEST_F(CommandLine, ASystemThatBreaksARuleIsRefusedBeforeAnyTick) {
    const auto cheat = [](weft::App& app) { app.add_system(Phase::Draw, [](weft::Random&) {}, {.name = "hud"}); };
    expect_failure(run({"--ticks=1"}, cheat), 1, mentions("'hud'", "weft::Random"));
}

TEST_F(CommandLine, ASystemThatThrowsFailsTheRunAndItsReplay) {
    options.crash_replay = false;
    const auto brittle = [](weft::App& app) {
        app.add_system(Phase::Update,
                       [](const weft::Time& time) {
                           if (time.tick == 20) throw std::out_of_range("no such wave");
                       },
                       {.name = "waves"});
    };
    expect_failure(run({"--monkey=1", "--record", replay}, brittle), 1, mentions("tick 20", "'waves'", "no such wave"));
    expect_failure(run({"--replay", replay}, brittle), 1, mentions("no such wave"));
}

TEST_F(CommandLine, TheGamesFlagsWinAndAreListedInTheHelp) {
    std::string seed;
    float gravity = 0;
    options.flags = {{"--seed", &seed, "what to plant"}, {"--gravity", &gravity, "how hard things fall"}};
    EXPECT_EQ(hash({"--seed", "acorn", "--gravity", "-9.5", "--ticks=1"}), hash({"--ticks=1"}));
    EXPECT_EQ(seed, "acorn");
    EXPECT_EQ(gravity, -9.5F);

    const Outcome help = run({"--help"});
    EXPECT_EQ(help.code, 0);
    EXPECT_THAT(help.out, mentions("usage: game", "--seed TEXT", "what to plant", "--replay FILE"));
    EXPECT_THAT(help.out, testing::Not(mentions("simulation's seed")));
}

TEST_F(CommandLine, WritesAScreenshotAndStatsWithTheHashLast) {
    const std::string printed = hash({"--ticks=3", "--stats", "--screenshot", folder / "last.png"});
    EXPECT_THAT(printed, mentions("frames: 3, p50", "ticks: 3, p50", "draw calls: 1 ", "steer"));
    EXPECT_THAT(printed, testing::ContainsRegex("\ntick 3 hash [0-9a-f]{16}\n$"));
    EXPECT_EQ(weft::load_image(folder / "last.png").value().at(32, 24), weft::colors::red);
}

TEST_F(CommandLine, StatsClaimNoNumberOfDrawCallsWhenNothingWasDrawn) {
    EXPECT_THAT(hash({"--ticks=3", "--stats"}), mentions("draw calls: not measured", "--screenshot"));
}

TEST_F(CommandLine, AHashThatCannotBePrintedFailsTheRun) {
    const auto to_a_full_disk = [&] {
        const std::array argv{"game", "--ticks=1", "--hash"};
        if (std::freopen("/dev/full", "w", stdout) == nullptr) std::abort();
        std::_Exit(weft::App(options, static_cast<int>(argv.size()), argv.data()).run());
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(to_a_full_disk(), testing::ExitedWithCode(1), "cannot write to standard output");
}

TEST_F(CommandLine, AHeadlessRunIgnoresAPauseAndEndsOnQuit) {
    struct Pauser {
        int* destroyed;

        static void update(weft::AppControl& control, const weft::Time& time) {
            control.paused = true;
            control.quit = time.tick == 7;
        }
        void on_destroy() const { ++*destroyed; }
    };
    int destroyed = 0;
    EXPECT_THAT(run({"--hash"}, [&](weft::App& app) { app.add_system(Phase::Frame, Pauser{&destroyed}); }).out,
                testing::StartsWith("tick 7 "));
    EXPECT_EQ(destroyed, 1);
}

TEST_F(CommandLine, WithNoDisplayItFailsAndSuggestsHeadless) {
    options.headless = false;
    const auto without_display = [&] {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) unsetenv(name);
        std::_Exit(weft::App(options).run());
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(without_display(), testing::ExitedWithCode(1), "no display.*--headless");
}

TEST_F(CommandLine, ARunWhoseWindowCannotOpenStopsItsSystemsAndKeepsAnEarlierReplay) {
    struct Counted {
        int* running;

        void start() const { ++*running; }
        static void update() {}
        void on_destroy() const { --*running; }
    };
    const std::string played = hash({"--ticks=50", "--record", replay});
    const weft::IVec2 size = std::exchange(options.size, {weft::Image::max_side + 1, 1});
    int running = 0;
    const Outcome outcome = run({"--record", replay, "--screenshot", folder / "last.png"},
                                [&](weft::App& app) { app.add_system(Phase::Update, Counted{&running}); });
    expect_failure(outcome, 1, mentions("cannot open a window"));
    EXPECT_EQ(running, 0);
    options.size = size;
    EXPECT_EQ(hash({"--replay", replay}), played);
}

TEST_F(CommandLine, AGameThatDoesNotOptInRefusesToGoOnlineAndSaysWhichLineToAdd) {
    for (const char* flag : {"--host=0", "--join=127.0.0.1:1", "--serve=0", "--players=2", "--net-lag=5"})
        expect_failure(run({flag}), 2, mentions("does not play online", "weft::add_rollback(app);"));
    EXPECT_THAT(run({"--help"}).out, testing::Not(mentions("--host")));
}

TEST_F(CommandLine, AGameThatDoesNotOptInLoadsNoLibraryOfTheNetworkOrOf3D) {
    std::ostringstream loaded;
    loaded << std::ifstream("/proc/self/maps").rdbuf();
    EXPECT_THAT(loaded.str(), mentions("libSDL2"));
    for (const char* library : {"libenet", "libsodium", "httplib", "tinygltf"})
        EXPECT_THAT(loaded.str(), testing::Not(mentions(library)));
}

} // namespace
