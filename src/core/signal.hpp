#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace weft::detail {

/// What threads write often is kept this far apart, so that it shares no cache line.
inline constexpr std::size_t cache_line = 64;

/// Polls for roughly 100 microseconds, which is what it costs to put a thread to sleep and wake it.
template <class Condition>
bool spin_until(const Condition& condition) {
    for (int tries = 0; tries < 5000; ++tries) {
        if (condition()) return true;
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("isb");
#endif
    }
    return false;
}

/// A mutex for sections so short that going to sleep on it would be the main cost.
class BriefMutex {
public:
    void lock() {
        if (!spin_until([this] { return mutex_.try_lock(); })) mutex_.lock();
    }
    void unlock() { mutex_.unlock(); }

private:
    std::mutex mutex_;
};

/// Tells waiting threads to look again. A waiter reads `count`, looks, and only then waits, so nothing is missed.
class alignas(cache_line) Signal {
public:
    [[nodiscard]] std::uint64_t count() const { return count_; }

    void raise() {
        // Both atomics are sequentially consistent: either this sees the sleeper, or the sleeper sees the count.
        ++count_;
        if (sleepers_ == 0) return;
        // Once the mutex is free, a thread that was about to sleep is asleep.
        mutex_.lock();
        mutex_.unlock();
        raised_.notify_all();
    }

    void wait_past(std::uint64_t seen) {
        const auto raised = [&] { return count_ != seen; };
        if (spin_until(raised)) return;
        std::unique_lock lock(mutex_);
        ++sleepers_;
        raised_.wait(lock, raised);
        --sleepers_;
    }

private:
    std::atomic<std::uint64_t> count_ = 0;
    std::atomic<unsigned> sleepers_ = 0;
    std::mutex mutex_;
    std::condition_variable raised_;
};

} // namespace weft::detail
