#include "team.hpp"

#include <optional>
#include <thread>

namespace weft::detail::physics {
namespace {

/// Returns a new value of `counter`. It polls for some hundred microseconds, which is longer than a step's serial
/// parts, and then sleeps, since the thread that it waits for may have lost its core.
std::uint32_t wait_past(const std::atomic<std::uint32_t>& counter, std::uint32_t seen) {
    constexpr int patience = 12'000;
    for (int tries = 0; tries < patience && counter == seen; ++tries) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("isb");
#endif
    }
    counter.wait(seen);
    return counter;
}

std::optional<std::size_t> take(std::atomic<std::uint64_t>& share, bool from_front) {
    std::uint64_t left = share.load(std::memory_order_relaxed);
    while (true) {
        const std::uint64_t first = left & 0xffffffffU;
        const std::uint64_t end = left >> 32U;
        if (first >= end) return {};
        const std::uint64_t rest = from_front ? left + 1 : left - (std::uint64_t{1} << 32U);
        if (share.compare_exchange_weak(left, rest, std::memory_order_acquire, std::memory_order_relaxed))
            return from_front ? first : end - 1;
    }
}

} // namespace

void Team::hold(JobPool& pool, FunctionRef<void()> work) {
    // A thread with no core to itself would hold the others up at every stage.
    static const unsigned cores = usable_cores();
    members_ = std::min({pool.threads(), cores, max_members});
    arrived_ = 0;
    released_ = false;
    const std::thread::id leader = std::this_thread::get_id();
    std::exception_ptr error;
    bool done = false;
    pool.parallel_for(members_, [&](std::size_t) {
        if (std::this_thread::get_id() != leader) return stand_by();
        if (std::exchange(done, true)) return;
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
        release();
    });
    members_ = 1;
    if (error) std::rethrow_exception(error);
    if (!done) work();
}

void Team::release() {
    released_ = true;
    ++stage_;
    stage_.notify_all();
}

void Team::stand_by() {
    const unsigned member = ++arrived_;
    // Others have taken every place, the leader's too, so it will work alone.
    if (member >= members_) release();
    for (std::uint32_t seen = stage_; !released_; seen = wait_past(stage_, seen)) take_part(member);
}

void Team::take_part(unsigned member) {
    std::uint32_t done = 0;
    for (unsigned offset = 0; offset < members_; ++offset) {
        // The job is read only with an index in hand, which its stage cannot end without.
        while (const auto index = take(shares_[(member + offset) % members_].left, offset == 0)) {
            try {
                (*job_)(*index);
            } catch (...) {
                if (!failed_.exchange(true)) error_ = std::current_exception();
            }
            ++done;
        }
    }
    if (done == 0) return;
    finished_ += done;
    if (member != 0) finished_.notify_one();
}

void Team::each(std::size_t count, FunctionRef<void(std::size_t)> job) {
    if (members_ == 1 || count < 2) {
        for (std::size_t index = 0; index < count; ++index) job(index);
        return;
    }
    job_ = &job;
    const std::uint32_t goal = finished_ + static_cast<std::uint32_t>(count);
    for (unsigned member = 0; member < members_; ++member) {
        const std::uint64_t first = count * member / members_;
        const std::uint64_t end = count * (member + 1) / members_;
        shares_[member].left.store(end << 32U | first, std::memory_order_release);
    }
    ++stage_;
    stage_.notify_all();
    take_part(0);
    for (std::uint32_t seen = finished_; seen != goal;) seen = wait_past(finished_, seen);
    if (!failed_) return;
    failed_ = false;
    std::rethrow_exception(std::exchange(error_, nullptr));
}

} // namespace weft::detail::physics
