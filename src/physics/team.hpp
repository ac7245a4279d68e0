#pragma once

#include <weft/core/job_pool.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <exception>

namespace weft::detail::physics {

/// A pool's threads, held ready through one step. A step has about a hundred stages of some microseconds each, which
/// is too short for the pool's own hand-over. Each thread also gets the same share of every stage unless another falls
/// behind, so the bodies that it touches stay in its cache.
class Team {
public:
    /// Calls `work` on this thread, with the pool's idle ones standing by for `each`.
    void hold(JobPool& pool, FunctionRef<void()> work);

    /// Calls `job` with each index below `count`. Outside `hold`, that is a plain loop.
    void each(std::size_t count, FunctionRef<void(std::size_t)> job);

    /// Calls `job(first, end)` for runs of up to `run` items.
    template <class Job>
    void each_run(std::size_t items, std::size_t run, const Job& job) {
        each(runs_in(items, run), [&](std::size_t index) { job(index * run, std::min(items, (index + 1) * run)); });
    }

    [[nodiscard]] static constexpr std::size_t runs_in(std::size_t items, std::size_t run) {
        return (items + run - 1) / run;
    }

private:
    static constexpr unsigned max_members = 16;

    /// The indices that are left: the first in the low half, and the end in the high one. Its owner takes from the
    /// front, and others from the back.
    struct alignas(64) Share {
        std::atomic<std::uint64_t> left = 0;
    };

    void release();
    void stand_by();
    void take_part(unsigned member);

    std::array<Share, max_members> shares_;
    alignas(64) std::atomic<std::uint32_t> stage_ = 0;
    std::atomic<bool> released_ = false;
    const FunctionRef<void(std::size_t)>* job_ = nullptr;
    unsigned members_ = 1;
    alignas(64) std::atomic<std::uint32_t> finished_ = 0;
    std::atomic<unsigned> arrived_ = 0;
    std::atomic<bool> failed_ = false;
    std::exception_ptr error_;
};

} // namespace weft::detail::physics
