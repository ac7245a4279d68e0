#include <weft/core/detail/quiet_log.hpp>
#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>
#include <weft/ecs.hpp>
#include <weft/sim/detail/profile.hpp>
#include <weft/sim/simulation.hpp>

#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <latch>
#include <sstream>

namespace profile_test {

using support::mentions;
using weft::Phase, weft::detail::Profile;

void run_frame(weft::Simulation& simulation, Profile& profile, int ticks = 1) {
    const weft::detail::SystemWatch watch(profile.begin_frame(simulation.ticks()));
    for (int tick = 0; tick < ticks; ++tick) {
        profile.enter(weft::detail::FramePart::Ticks);
        simulation.tick().value();
    }
    profile.enter(weft::detail::FramePart::Frame);
    simulation.schedule().run_frame();
    profile.end_frame({.canvas_calls = 5, .draw_calls = 2, .quads = 9});
}

struct Slice {
    std::string line;
    long thread = 0;
    long start = 0; ///< In nanoseconds.
    long end = 0;
};

std::vector<Slice> slices_of(const std::string& trace) {
    std::vector<Slice> slices;
    std::istringstream lines(trace);
    for (std::string line; std::getline(lines, line);) {
        if (line.find(R"("ph": "X")") == std::string::npos) continue;
        const auto number = [&](const std::string& key) { return std::stod(line.substr(line.find(key) + key.size())); };
        const long start = std::lround(number(R"("ts":)") * 1000);
        slices.push_back(
            {line, std::lround(number(R"("tid":)")), start, start + std::lround(number(R"("dur":)") * 1000)});
    }
    return slices;
}

TEST(Profile, CountsEachRunOfTheLatestFrames) {
    weft::Simulation simulation;
    simulation.add_system(Phase::Update, [] {}, {.name = "think"});
    simulation.add_system(Phase::Draw, [] {}, {.name = "paint"});
    const auto never = weft::Condition::on<weft::Time>([](const weft::Time&) { return false; });
    simulation.add_system(Phase::Late, [] {}, {.when = never});
    Profile profile;
    for (std::size_t frame = 0; frame < Profile::max_frames + 5; ++frame) run_frame(simulation, profile, 2);
    profile.freeze(true);
    run_frame(simulation, profile);
    EXPECT_EQ(profile.frames().front().number, 10);
    using testing::_, testing::FieldsAre;
    EXPECT_THAT(profile.costs(), testing::UnorderedElementsAre(FieldsAre("think", Phase::Update, 1200, _, _),
                                                               FieldsAre("paint", Phase::Draw, 600, _, _)));
    for (const weft::detail::SystemCost& cost : profile.costs(7, 1)) {
        EXPECT_LE(cost.runs, 2);
        EXPECT_LE(cost.mean(), cost.worst);
    }
}

TEST(Profile, ATraceShowsSystemsThatOverlapOnTheirOwnThreadsAndItsSlicesNest) {
    weft::Simulation simulation({.threads = 2});
    std::latch both(2);
    simulation.add_system(Phase::Update, [&] { both.arrive_and_wait(); }, {.name = "left \"hand\""});
    simulation.add_system(Phase::Update, [&](weft::Commands) { both.arrive_and_wait(); }, {.name = "right"});
    Profile profile;
    run_frame(simulation, profile);
    const std::string trace = profile.chrome_trace("Game");
    EXPECT_THAT(trace, mentions(R"("traceEvents": [)", R"("left \"hand\"")", "right (commands)", R"({"name": "main"})",
                                R"({"name": "worker 1"})", R"("draw calls", "ph": "C")", R"({"count": 9})"));

    const std::vector<Slice> slices = slices_of(trace);
    ASSERT_EQ(slices.size(), 7);
    const Slice &left = slices[4], &right = slices[5];
    EXPECT_THAT(left.line, mentions("left", R"("cat": "Update")"));
    EXPECT_NE(left.thread, right.thread);
    EXPECT_LE(std::max(left.start, right.start), std::min(left.end, right.end));
    for (const Slice& one : slices) {
        EXPECT_TRUE(one.start >= 0 && one.end <= slices[0].end) << one.line;
        for (const Slice& other : slices)
            EXPECT_FALSE(one.thread == other.thread && one.start < other.start && other.start < one.end &&
                         one.end < other.end);
    }
}

TEST(QuietLog, ReachesTheJobsThatItsThreadStartsAndNoOtherThread) {
    support::CapturedWarnings logged;
    weft::JobPool jobs(2);
    std::latch both(2);
    const weft::detail::QuietLog quiet;
    jobs.parallel_for(2, [&](std::size_t) {
        both.arrive_and_wait();
        weft::log::warning("again");
    });
    std::thread([] { weft::log::warning("elsewhere"); }).join();
    EXPECT_THAT(logged.take(), testing::ElementsAre("elsewhere"));
}

} // namespace profile_test
