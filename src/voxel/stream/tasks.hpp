#pragma once

#include <weft/core/job_pool.hpp>

#include <exception>
#include <functional>
#include <list>

namespace weft::voxel::detail {

/// A bounded set of jobs, whose results are taken in on the thread that started them.
class StreamTasks {
public:
    /// Takes in a result.
    using Finish = std::function<void()>;
    /// Runs on any thread, so it must own all that it reads.
    using Work = std::function<Finish()>;
    using Fail = std::function<void(const std::exception_ptr& error)>;

    explicit StreamTasks(JobPool& pool);
    StreamTasks(const StreamTasks&) = delete;
    StreamTasks& operator=(const StreamTasks&) = delete;
    /// Waits only for the jobs that have begun.
    ~StreamTasks();

    [[nodiscard]] bool empty() const { return tasks_.empty(); }
    [[nodiscard]] bool full() const { return tasks_.size() >= limit_; }

    void start(Work work, Fail fail);
    /// Calls `Finish` or `Fail` for each job that is done.
    void collect();
    /// Returns once some job is done, running one here if it can.
    void help();

private:
    struct Task {
        Finish finish;
        Fail fail;
        std::exception_ptr error;
        BackgroundJob job; ///< Last, since the job writes to the rest until this is gone.
    };

    JobPool* pool_;
    std::size_t limit_;
    std::list<Task> tasks_;
};

} // namespace weft::voxel::detail
