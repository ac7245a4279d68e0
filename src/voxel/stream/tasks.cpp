#include "tasks.hpp"

#include <algorithm>

namespace weft::voxel::detail {
namespace {

// Jobs are started once a frame and take a millisecond or so each. This is about a frame's worth, which is also the
// longest that another user of the pool waits behind them.
constexpr std::size_t tasks_per_worker = 16;
constexpr std::size_t most_tasks = 256;

} // namespace

StreamTasks::StreamTasks(JobPool& pool)
    : pool_(&pool), limit_(std::clamp<std::size_t>((pool.threads() - 1) * tasks_per_worker, 1, most_tasks)) {}

StreamTasks::~StreamTasks() {
    // Newest first, or workers would begin the rest while the oldest is waited for.
    while (!tasks_.empty()) tasks_.pop_back();
}

void StreamTasks::start(Work work, Fail fail) {
    Task& task = tasks_.emplace_back();
    task.fail = std::move(fail);
    task.job = pool_->submit([&task, run = std::move(work)] {
        try {
            task.finish = run();
        } catch (...) {
            task.error = std::current_exception();
        }
    });
}

void StreamTasks::collect() {
    for (auto next = tasks_.begin(); next != tasks_.end();) {
        const auto task = next++;
        if (!task->job.done()) continue;
        std::list<Task> taken;
        taken.splice(taken.end(), tasks_, task);
        if (task->error)
            task->fail(task->error);
        else
            task->finish();
    }
}

void StreamTasks::help() {
    // Workers take the oldest, so the newest is the likeliest to be left for this thread.
    if (!tasks_.empty()) tasks_.back().job.wait();
}

} // namespace weft::voxel::detail
