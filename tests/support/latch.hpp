#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace support {

/// As `std::latch`, which in GCC 12 can miss its last wake-up anywhere but on Linux.
class Latch {
public:
    explicit Latch(std::size_t count) : left_(count) {}

    void count_down() {
        const std::lock_guard lock(mutex_);
        if (--left_ == 0) opened_.notify_all();
    }

    void wait() {
        std::unique_lock lock(mutex_);
        opened_.wait(lock, [this] { return left_ == 0; });
    }

    void arrive_and_wait() {
        count_down();
        wait();
    }

private:
    std::mutex mutex_;
    std::condition_variable opened_;
    std::size_t left_;
};

} // namespace support
