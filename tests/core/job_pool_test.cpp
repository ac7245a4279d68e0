#include <weft/core/job_pool.hpp>

#include "support/errors.hpp"
#include "support/latch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <string>
#include <thread>
#include <vector>

using support::error_from, support::Latch, support::mentions, weft::BackgroundJob, weft::JobPool;

namespace {

class AnyJobPool : public testing::TestWithParam<unsigned> {
protected:
    JobPool pool{GetParam()};
};

void let_workers_fall_asleep() {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

/// Keeps a pool's one worker busy for as long as it lives.
struct Occupied {
    explicit Occupied(JobPool& pool)
        : job(pool.submit([this] {
              started.count_down();
              released.wait();
          })) {
        started.wait();
    }
    ~Occupied() { released.count_down(); }

    Latch started{1};
    Latch released{1};
    BackgroundJob job;
};

} // namespace

INSTANTIATE_TEST_SUITE_P(Threads, AnyJobPool, testing::Values(1U, 2U, 5U), testing::PrintToStringParamName());

TEST_P(AnyJobPool, RunsEachIndexOnce) {
    EXPECT_EQ(pool.threads(), GetParam());
    for (std::size_t round = 0; round < 2000; ++round) {
        std::vector<int> runs(round % 40);
        pool.parallel_for(runs.size(), [&](std::size_t index) { ++runs.at(index); });
        ASSERT_EQ(std::ranges::count(runs, 1), std::ssize(runs));
    }
}

TEST_P(AnyJobPool, WakesEveryThread) {
    let_workers_fall_asleep();
    Latch all_running(GetParam());
    std::vector<std::thread::id> threads(GetParam());
    pool.parallel_for(threads.size(), [&](std::size_t index) {
        threads[index] = std::this_thread::get_id();
        all_running.arrive_and_wait();
    });
    EXPECT_EQ(std::ranges::count(threads, std::this_thread::get_id()), 1);
}

TEST_P(AnyJobPool, TakesNestedCallsFromSeveralThreadsAtOnce) {
    std::array<std::array<std::array<int, 6>, 5>, 3> runs{};
    std::vector<std::jthread> callers;
    callers.reserve(runs.size());
    for (auto& grid : runs) {
        callers.emplace_back([this, &grid] {
            for (int round = 0; round < 100; ++round)
                pool.parallel_for(5, [&](std::size_t row) {
                    pool.submit([&] { pool.parallel_for(6, [&](std::size_t column) { ++grid[row][column]; }); }).wait();
                });
        });
    }
    callers.clear();
    for (const auto& grid : runs)
        for (const auto& row : grid) EXPECT_EQ(std::ranges::count(row, 100), 6);
}

TEST_P(AnyJobPool, RunsEverythingThenRethrowsTheLowestFailure) {
    std::atomic<int> runs = 0;
    const auto job = [&](std::size_t index) {
        if (index == 3) let_workers_fall_asleep();
        ++runs;
        if (index % 10 == 3) throw weft::Error(std::to_string(index));
    };
    EXPECT_EQ(error_from([&] { pool.parallel_for(50, job); }), "3");
    EXPECT_EQ(runs, 50);
}

TEST_P(AnyJobPool, ABackgroundJobFinishesWithoutBeingWaitedFor) {
    let_workers_fall_asleep();
    int result = 0;
    const BackgroundJob job = pool.submit([&result, input = std::make_unique<int>(7)] { result = *input; });
    while (!job.done()) std::this_thread::yield();
    EXPECT_EQ(result, 7);
}

TEST_P(AnyJobPool, ABackgroundFailureComesOutOfWait) {
    BackgroundJob job = pool.submit([] { throw weft::Error("no mesh"); });
    EXPECT_EQ(error_from([&] { job.wait(); }), "no mesh");
}

TEST(JobPool, TheCallerHelpsWithACallNestedOnAWorker) {
    JobPool pool(2);
    const std::thread::id caller = std::this_thread::get_id();
    Latch outer(2);
    Latch inner(2);
    std::atomic<int> on_caller = 0;
    pool.parallel_for(2, [&](std::size_t) {
        outer.arrive_and_wait();
        if (std::this_thread::get_id() == caller) return;
        let_workers_fall_asleep();
        pool.parallel_for(2, [&](std::size_t) {
            on_caller += static_cast<int>(std::this_thread::get_id() == caller);
            inner.arrive_and_wait();
        });
    });
    EXPECT_EQ(on_caller, 1);
}

TEST(JobPool, ABusyWorkerHoldsUpNothingElse) {
    JobPool pool(2);
    const Occupied occupied(pool);
    int runs = 0;
    pool.parallel_for(10, [&](std::size_t) { ++runs; });
    pool.submit([&] { ++runs; }).wait();
    EXPECT_EQ(runs, 11);
}

TEST(JobPool, DroppingAHandleCancelsAJobThatHasNotStarted) {
    bool ran = false;
    {
        JobPool pool(2);
        const Occupied occupied(pool);
        BackgroundJob job = pool.submit([&] { ran = true; });
        EXPECT_FALSE(job.done());
        job = {};
    }
    EXPECT_FALSE(ran);
}

TEST(JobPool, DroppingAHandleWaitsForAJobThatHasStarted) {
    JobPool pool(2);
    Latch started(1);
    bool finished = false;
    BackgroundJob job = pool.submit([&] {
        started.count_down();
        let_workers_fall_asleep();
        finished = true;
    });
    started.wait();
    job = {};
    EXPECT_TRUE(finished);
}

TEST(JobPool, FinishesItsJobsBeforeItGoes) {
    std::atomic<int> runs = 0;
    std::array<BackgroundJob, 50> jobs;
    {
        JobPool pool(3);
        for (BackgroundJob& job : jobs) job = pool.submit([&] { ++runs; });
    }
    EXPECT_EQ(runs, 50);
    EXPECT_TRUE(std::ranges::all_of(jobs, &BackgroundJob::done));
}

TEST(JobPool, RefusesAnImpossibleThreadCount) {
    EXPECT_THAT(error_from([] { return JobPool(0); }), mentions("1 to 1024", "not 0"));
    EXPECT_THAT(error_from([] { return JobPool(1025); }), mentions("not 1025"));
}

#ifdef __linux__
TEST(JobPool, UsableCoresFollowsAffinity) {
    std::thread([] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(weft::usable_cores(), 1U);
    }).join();
}
#endif
