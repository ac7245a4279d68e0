#include <weft/sim/edit.hpp>
#include <weft/sim/replay.hpp>
#include <weft/weft.hpp>

#include "support/captured_warnings.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace crash_replay_test {

using support::mentions;
using testing::ElementsAre, testing::IsEmpty, testing::SizeIs;
using weft::Phase;

enum class Play { Fire };
struct Shots {
    int count = 0;
};
struct Opaque {
    std::unique_ptr<int> pointer;
};

/// A game that fails in some phase at the monkey's thirtieth shot.
class CrashReplay : public testing::Test {
protected:
    /// What it logged.
    std::vector<std::string> run(const std::vector<std::string>& arguments, int exit_code = 1) {
        std::vector<const char*> argv{"game"};
        argv.reserve(arguments.size() + 1);
        for (const std::string& argument : arguments) argv.push_back(argument.c_str());
        support::CapturedWarnings logged;
        weft::App app(options, static_cast<int>(argv.size()), argv.data());
        app.bind(Play::Fire, weft::Key::Space);
        app.world().insert_resource(Shots{});
        app.add_system(Phase::Input,
                       [](const weft::Input& input, Shots& shots) { shots.count += input.held(Play::Fire) ? 1 : 0; });
        const auto jam = [](const Shots& shots, const weft::Time& time) {
            if (shots.count == 30) throw std::runtime_error(weft::concat("jammed at ", time.tick));
        };
        app.add_system(phase, jam, {.name = "gun"});
        customise(app);
        EXPECT_EQ(app.run(), exit_code);
        return logged.take();
    }

    void expect_reproduced(const std::vector<std::string>& arguments) {
        remove_all(folder / "crashes");
        const std::vector<std::string> logged = run(arguments);
        ASSERT_THAT(files(), SizeIs(1));
        ASSERT_THAT(logged, ElementsAre(mentions("'gun'", "jammed at"), mentions(files()[0], "--replay")));
        customise = setup_only;
        EXPECT_THAT(run({"--replay", files()[0]}), ElementsAre(logged[0]));
        EXPECT_THAT(files(), SizeIs(1));
    }

    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> names;
        std::error_code none;
        for (const auto& entry : std::filesystem::directory_iterator(folder / "crashes", none))
            names.push_back(entry.path().string());
        return names;
    }

    support::ScratchFolder folder;
    weft::AppOptions options{.crash_folder = folder / "crashes", .headless = true, .threads = 1};
    Phase phase = Phase::Update;
    std::function<void(weft::App&)> setup_only = [](weft::App&) {};
    std::function<void(weft::App&)> customise = setup_only;
};

TEST_F(CrashReplay, ReproducesAFaultInAnyPhase) {
    for (const Phase failing : {Phase::Controls, Phase::Update, Phase::Frame, Phase::Draw}) {
        phase = failing;
        expect_reproduced({"--monkey=1"});
    }
}

TEST_F(CrashReplay, ReproducesAFaultAfterALoadAndBesideARecording) {
    EXPECT_THAT(run({"--monkey=1", "--ticks=10", "--save", folder / "save"}, 0), IsEmpty());
    EXPECT_THAT(files(), IsEmpty());
    expect_reproduced({"--monkey=2", "--load", folder / "save"});
    expect_reproduced({"--monkey=3", "--record", folder / "run"});
}

TEST_F(CrashReplay, LeavesOutWhatTheGameRewoundOver) {
    options.rewind_budget = 1'000'000;
    customise = [](weft::App& app) {
        app.add_system(Phase::Frame,
                       [](const weft::FrameTime& time, weft::AppControl& control, weft::Actions& actions) {
                           if (time.frame == 20) control.rewind(15);
                           actions.hold(Play::Fire, time.frame % 3 == 0);
                       });
    };
    expect_reproduced({});
    EXPECT_THAT(weft::load_replay(files().at(0)).value().save, IsEmpty());
}

TEST_F(CrashReplay, ReproducesAFaultInTheFrameOfALoad) {
    phase = Phase::Draw;
    customise = [](weft::App& app) {
        app.add_system(Phase::Frame, [&app](const weft::FrameTime& time) {
            if (time.frame != 20) return;
            app.world().resource<Shots>().count = 30;
            app.simulation().load(app.simulation().snapshot());
        });
    };
    run({});
    customise = setup_only;
    EXPECT_THAT(run({"--replay", files().at(0)}), ElementsAre(mentions("'gun'", "jammed at")));
}

TEST_F(CrashReplay, ReproducesAFaultInTheObserverOfAnEdit) {
    setup_only = [](weft::App& app) {
        app.world().spawn(Shots{});
        app.world().observe<Shots>(weft::Change::Remove,
                                   [](weft::World&, weft::Entity, Shots&) { throw weft::Error("still loaded"); });
    };
    customise = [this](weft::App& app) {
        setup_only(app);
        app.add_system(Phase::Frame, [](weft::Query<const Shots> guns, weft::Messages& messages) {
            messages.send(weft::Edit::destroy(guns.single()));
        });
    };
    const std::vector<std::string> logged = run({});
    ASSERT_THAT(files(), SizeIs(1));
    ASSERT_THAT(logged, ElementsAre(mentions("still loaded"), mentions(files()[0])));
    customise = setup_only;
    EXPECT_THAT(run({"--replay", files()[0]}), ElementsAre(logged[0]));
}

TEST_F(CrashReplay, NeedsNoSnapshotOfANewGame) {
    customise = setup_only = [](weft::App& app) { app.world().spawn(Opaque{}); };
    expect_reproduced({"--monkey=1"});
}

TEST_F(CrashReplay, KeepsTheLatestTenAndTouchesNoOtherFile) {
    folder.put("crashes/weft-crash-mine.replay", "kept");
    for (int crash = 1; crash <= 12; ++crash) {
        const std::string said = run({"--monkey=1"}).at(1);
        ASSERT_THAT(files(), SizeIs(1 + std::min(crash, 10)));
        ASSERT_EQ(std::ranges::count_if(files(), [&](const auto& name) { return said.find(name) != said.npos; }), 1);
    }
    EXPECT_TRUE(exists(folder / "crashes/weft-crash-mine.replay"));
}

TEST_F(CrashReplay, SaysWhyItCannotBeWrittenAndCanBeTurnedOff) {
    folder.put("crashes", "not a folder");
    EXPECT_THAT(run({"--monkey=1"}), ElementsAre(mentions("jammed"), mentions("cannot write a replay", "crashes")));
    options.crash_replay = false;
    EXPECT_THAT(run({"--monkey=1"}), ElementsAre(mentions("jammed")));
}

} // namespace crash_replay_test
