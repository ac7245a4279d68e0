#pragma once

#include <weft/core/function_ref.hpp>

#include <cstddef>
#include <utility>

namespace weft {
namespace detail {

class JobQueue;
struct JobTicket;

/// A callable that the pool owns.
class OwnedJob {
public:
    OwnedJob() = default;
    OwnedJob(const OwnedJob&) = delete;
    OwnedJob& operator=(const OwnedJob&) = delete;
    virtual ~OwnedJob() = default;
    virtual void run() = 0;
};

} // namespace detail

/// How many threads this process can run at once, given its affinity and its container's quota. At least 1.
[[nodiscard]] unsigned usable_cores();

/// A job given to `JobPool::submit`. Dropping the handle cancels the job if it has not started, and otherwise
/// waits for it, so the job may borrow whatever outlives its handle.
class [[nodiscard]] BackgroundJob {
public:
    /// No job, which counts as done.
    BackgroundJob() = default;
    BackgroundJob(BackgroundJob&& other) noexcept : ticket_(std::exchange(other.ticket_, nullptr)) {}
    BackgroundJob& operator=(BackgroundJob&& other) noexcept;
    ~BackgroundJob();

    /// Whether `wait` would return at once. This depends on timing, so no tick may act on it.
    [[nodiscard]] bool done() const;

    /// Returns when the job has run, and rethrows what it threw. Runs it here if no worker has started it.
    void wait();

private:
    friend class JobPool;
    explicit BackgroundJob(detail::JobTicket* ticket) : ticket_(ticket) {}

    detail::JobTicket* ticket_ = nullptr;
};

/// Threads that stay ready for work. They spin for a moment before they sleep, so a run of short calls is cheap.
/// Any thread may use a pool, several at once, and so may its own jobs.
class JobPool {
public:
    static constexpr unsigned max_threads = 1024;

    /// `threads` counts the caller's, so 1 starts none. Throws unless it is from 1 to `max_threads`.
    explicit JobPool(unsigned threads);
    JobPool(const JobPool&) = delete;
    JobPool& operator=(const JobPool&) = delete;
    /// Finishes the background jobs that are left. Their handles stay valid.
    ~JobPool();

    [[nodiscard]] unsigned threads() const { return threads_; }

    /// Calls `job` with each index below `count`, in any order, on this thread and on idle ones.
    /// Every index runs even if some throw; the exception of the lowest is then rethrown.
    /// Indices are handed out one at a time, so make each worth a microsecond or more. Does not allocate.
    void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> job);

    /// Starts `job()` on a worker, oldest first, when no `parallel_for` needs one.
    /// A pool of one thread has no worker and runs it before returning.
    template <class Job>
    BackgroundJob submit(Job job) {
        struct Owned final : detail::OwnedJob {
            explicit Owned(Job&& moved) : callable(std::move(moved)) {}
            void run() override { callable(); }
            Job callable;
        };
        return adopt(new Owned(std::move(job)));
    }

private:
    BackgroundJob adopt(detail::OwnedJob* job);

    unsigned threads_;
    // Owned. A unique_ptr would cost every user of the ECS the parsing of <memory>.
    detail::JobQueue* queue_;
};

} // namespace weft
