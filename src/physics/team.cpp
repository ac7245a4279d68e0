#include "team.hpp"

#include <optional>
#include <thread>

namespace weft::detail::physics {
namespace {

/// Gives way after a while, since there may be more threads than cores.
template <class Condition>
void wait_until(const Condition& condition) {
    constexpr int patience = 2000;
    for (int tries = 0; !condition();) {
        if (tries == patience) {
            std::this_thread::yield();
            continue;
        }
        ++tries;
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("isb");
#endif
    }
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
    members_ = std::min(pool.threads(), max_members);
    arrived_ = 0;
    released_ = false;
    const std::thread::id leader = std::this_thread::get_id();
    std::exception_ptr error;
    // Another thread keeps the one index that it takes until it is released, so one is always left for this one.
    pool.parallel_for(pool.threads(), [&](std::size_t) {
        if (std::this_thread::get_id() != leader) return stand_by();
        if (released_) return;
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
        released_ = true;
    });
    members_ = 1;
    if (error) std::rethrow_exception(error);
}

void Team::stand_by() {
    const unsigned member = ++arrived_;
    std::uint64_t seen = 0;
    while (!released_) {
        wait_until([&] { return released_ || (member < members_ && stage_ != seen); });
        seen = stage_;
        if (member < members_) take_part(member);
    }
}

void Team::take_part(unsigned member) {
    std::size_t done = 0;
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
    if (done > 0) finished_.fetch_add(done, std::memory_order_release);
}

void Team::each(std::size_t count, FunctionRef<void(std::size_t)> job) {
    if (members_ == 1 || count < 2) {
        for (std::size_t index = 0; index < count; ++index) job(index);
        return;
    }
    job_ = &job;
    const std::size_t goal = finished_.load(std::memory_order_relaxed) + count;
    for (unsigned member = 0; member < members_; ++member) {
        const std::uint64_t first = count * member / members_;
        const std::uint64_t end = count * (member + 1) / members_;
        shares_[member].left.store(end << 32U | first, std::memory_order_release);
    }
    stage_.store(stage_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    take_part(0);
    wait_until([&] { return finished_.load(std::memory_order_acquire) == goal; });
    if (!failed_) return;
    failed_ = false;
    std::rethrow_exception(std::exchange(error_, nullptr));
}

} // namespace weft::detail::physics
