// Runs the watching program on builds that are ready made. tests/package has it drive a real compiler.

#include "support/eventually.hpp"
#include "support/process.hpp"

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>

#include <gmock/gmock.h>

namespace {

namespace fs = std::filesystem;
using testing::EndsWith, testing::HasSubstr, testing::Not;
using weft::concat;

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

std::uint64_t roll_of_tick(int tick) {
    weft::Random random = weft::Random::seeded(7);
    while (--tick > 0) random.next();
    return random.next();
}

class Reload : public testing::Test {
protected:
    void start(const std::vector<std::string>& flags = {}, std::string_view build = "first") {
        next_build_is(build);
        launch(flags);
        ASSERT_TRUE(prints("build ")) << host_->errors();
    }

    void launch(const std::vector<std::string>& flags = {}) {
        std::vector<std::string> command{
            "DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER=", concat("LD_LIBRARY_PATH=", folder_.path().string()),
            concat(RELOAD_FIXTURES, "/reload_host")};
        command.insert(command.end(), flags.begin(), flags.end());
        host_.emplace(command, folder_.path());
    }

    /// Each copy gains a different tail, so as to count as new code.
    void next_build_is(std::string_view name) {
        next_build_runs(concat("cp '" RELOAD_FIXTURES "/reload_", name, ".so' game.so; cat builds >> game.so"));
    }
    void next_build_runs(std::string_view script) { folder_.put("build.sh", concat("echo >> builds\n", script)); }
    [[nodiscard]] std::size_t builds() const { return support::contents_of(folder_ / "builds").size(); }

    /// What the watcher logs in answer to a save.
    std::string save() {
        return answer_to([&] { folder_.put("game.cpp", "edited"); });
    }
    std::string save_as(std::string_view name) {
        next_build_is(name);
        return save();
    }

    template <class Action>
    std::string answer_to(const Action& action) {
        const std::size_t before = host_->errors().size();
        action();
        std::string answer;
        EXPECT_TRUE(support::eventually([&] {
            answer = host_->errors().substr(before);
            return answer.find("eloaded") != std::string::npos || answer.find("unchanged") != std::string::npos ||
                   !host_->running();
        }));
        return answer;
    }

    bool prints(std::string_view text) {
        const auto printed = [&] { return host_->output().find(text) != std::string::npos; };
        return support::eventually([&] { return printed() || !host_->running(); }) && printed();
    }

    void reload_second() {
        EXPECT_THAT(save_as("second"), EndsWith("info: Reloaded\n"));
        EXPECT_TRUE(prints("build 2 tick 5 ")) << host_->output() << host_->errors();
    }

    /// A sanitizer's report would change the exit code.
    std::string finish() {
        const support::Outcome outcome = host_->stop();
        EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
        return outcome.output;
    }

    support::ScratchFolder folder_;
    std::optional<support::Process> host_;
};

TEST_F(Reload, AComponentThatGainedAndRenamedFieldsKeepsItsValuesUnderAChangedSystem) {
    start();
    reload_second();
    // Three ticks took one each, and two gave ten. What the new main spawned is not there.
    EXPECT_THAT(finish(), HasSubstr("types 1 {shield: 7, health: 117, name: \"a name that is too long to be kept in "
                                    "place\", coins: 12} {right: 2, left: 1}\n"));
}

TEST_F(Reload, TheTickTheDiceThePauseAndTheSpeedGoOnAndStartDoesNotRunAgain) {
    start({"--hash"});
    reload_second();
    const std::string output = finish();
    EXPECT_THAT(output, HasSubstr(concat("build 2 tick 5 starts 1 roll ", roll_of_tick(5), " speed 2 ")));
    EXPECT_THAT(output, testing::ContainsRegex("end of 1\n.*end of 2\ntick 5 hash [0-9a-f]+\n$"));
    EXPECT_EQ(occurrences(output, " hash "), 1U);
}

TEST_F(Reload, DataThatHasNoPlaceIsReported) {
    start();
    reload_second();
    const std::string answer = save_as("first");
    for (const char* part : {"warning: Reloaded, but", "Hero.shield", "Hero.coins", "Bonus"})
        EXPECT_THAT(answer, HasSubstr(part));
    EXPECT_THAT(finish(), HasSubstr("{health: 117, "));
}

TEST_F(Reload, ARecordingBeginsAgainAtTheSwapAndReplays) {
    start({"--record", "run.replay", "--hash"});
    reload_second();
    const std::string recorded = finish();

    launch({"--replay", "run.replay", "--hash"});
    const support::Outcome replayed = host_->wait();
    EXPECT_EQ(replayed.exit_code, 0) << replayed.errors;
    EXPECT_THAT(replayed.output, EndsWith(recorded.substr(recorded.rfind("tick 5 hash"))));
}

TEST_F(Reload, OldBuildsLeaveNoLibraryFileOrThreadBehind) {
    start();
    const fs::path process = concat("/proc/", std::stoi(host_->output().substr(std::size("process"))));
    const auto holdings = [&] {
        return std::array{occurrences(support::contents_of(process / "maps"), "memfd:game.so"),
                          static_cast<std::size_t>(std::distance(fs::directory_iterator(process / "fd"), {})),
                          static_cast<std::size_t>(std::distance(fs::directory_iterator(process / "task"), {}))};
    };
    const auto at_first = holdings();
    ASSERT_GT(at_first[0], 0U);
    for (int round = 0; round < 2; ++round) EXPECT_THAT(save_as("first"), EndsWith("Reloaded\n"));
    EXPECT_EQ(holdings(), at_first);
    finish();
}

struct Fault {
    const char* name;
    const char* message;
};

void PrintTo(const Fault& fault, std::ostream* out) {
    *out << fault.name;
}

class FaultyReload : public Reload, public testing::WithParamInterface<Fault> {};

TEST_P(FaultyReload, IsRefusedAndTheOldCodeKeepsTheWorld) {
    start();
    folder_.put("fault", GetParam().name);
    const std::string answer = save_as("second");
    EXPECT_THAT(answer, HasSubstr("error: Not reloaded: "));
    EXPECT_THAT(answer, HasSubstr(GetParam().message));
    EXPECT_THAT(host_->output(), Not(HasSubstr("end of 1")));

    fs::remove(folder_ / "fault");
    reload_second();
    EXPECT_THAT(finish(), HasSubstr("health: 117"));
}

INSTANTIATE_TEST_SUITE_P(Each, FaultyReload,
                         testing::Values(Fault{"global", "does not load: a fault in global"},
                                         Fault{"main", "a fault in main"},
                                         Fault{"return", "main returned 3 before App::run"},
                                         Fault{"rule", "system 'count_start' runs in Phase::Draw but writes Tally"},
                                         Fault{"migration", "a fault in migration"},
                                         Fault{"pointer", "Unsavable is not reflected"},
                                         Fault{"tick", "system 'change' failed: a fault in tick"},
                                         Fault{"frame", "system 'paint' failed: a fault in frame"}));

TEST_F(Reload, ALibraryWithAMissingSymbolIsRefused) {
    start();
    EXPECT_THAT(save_as("incomplete"), HasSubstr("declared_only(int) is used but not defined"));
    EXPECT_EQ(occurrences(finish(), "end of 1"), 1U);
}

TEST_F(Reload, AFailedBuildShowsItsErrorsAndTheSameCodeIsNotSwapped) {
    start();
    next_build_runs("echo '/some/folder/game.cpp:3:1: error: no such thing'; exit 1");
    EXPECT_THAT(save(), EndsWith("Not reloaded: the build failed\ngame.cpp:3:1: error: no such thing\n"));
    next_build_runs("true");
    EXPECT_THAT(save(), HasSubstr("The code is unchanged"));
    EXPECT_EQ(occurrences(finish(), "process "), 1U);
}

TEST_F(Reload, AFirstBuildThatFailsWaitsForAnEdit) {
    next_build_runs("exit 1");
    launch();
    EXPECT_TRUE(support::eventually([&] { return occurrences(host_->errors(), "Waiting for an edit") == 1; }));
    next_build_is("first");
    folder_.put("game.cpp", "mended");
    EXPECT_TRUE(prints("build 1 tick 3"));
    finish();
}

TEST_F(Reload, AChangeToTheEngineAsksForARestart) {
    const fs::path engine = folder_ / fs::path(RELOAD_ENGINE).filename().string();
    fs::copy_file(RELOAD_ENGINE, engine);
    start();
    std::ofstream(engine, std::ios::app) << "changed";
    EXPECT_THAT(save_as("second"), HasSubstr("a restart is needed"));
    EXPECT_THAT(finish(), Not(HasSubstr("build 2")));
}

TEST_F(Reload, ABurstOfSavesByRenamingIntoANewFolderIsOneBuild) {
    const support::ScratchFolder elsewhere;
    for (const char* name : {"one.cpp", "two.hpp", "deep/three.cpp"}) elsewhere.put(name, "edited");
    start();
    const std::string answer = answer_to([&] {
        fs::create_directory(folder_ / "new");
        for (const char* name : {"one.cpp", "two.hpp", "deep"}) fs::rename(elsewhere / name, folder_ / "new" / name);
    });
    EXPECT_THAT(answer, EndsWith("Reloaded\n"));
    EXPECT_EQ(builds(), 2U);
    EXPECT_THAT(answer_to([&] { folder_.put("new/deep/three.cpp", "again"); }), EndsWith("Reloaded\n"));
    finish();
}

TEST_F(Reload, ASaveOrTheEndOfTheGameStopsABuild) {
    start();
    const auto begin_endless_build = [&] {
        fs::remove(folder_ / "id");
        next_build_runs("echo $$ > id.new; mv id.new id; exec sleep 600");
        folder_.put("game.cpp", "edited");
        EXPECT_TRUE(support::eventually([&] { return exists(folder_ / "id"); }));
        return fs::path(concat("/proc/", std::stoi(support::contents_of(folder_ / "id"))));
    };
    const fs::path overtaken = begin_endless_build();
    reload_second();
    EXPECT_FALSE(exists(overtaken));

    const fs::path abandoned = begin_endless_build();
    finish();
    EXPECT_FALSE(exists(abandoned));
}

} // namespace
