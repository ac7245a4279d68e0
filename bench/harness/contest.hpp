#pragma once

// Times several contestants on the same work, in turns, so that a slow moment of the machine hurts them alike.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Sample {
    double seconds = 0;
    std::uint64_t checksum = 0; ///< Of the result, which shows that all did the same work.
};

/// Sets up, times the work, and tears down. Empty for a contestant that is absent or cannot do the work.
using Trial = std::function<Sample()>;

/// Keeps the compiler from dropping or merging the work on either side.
inline void fence() {
    asm volatile("" ::: "memory");
}

template <class Work>
double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    fence();
    work();
    fence();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// For work that can be repeated: the time of one call, from the best of five timings of `calls` calls.
template <class Work>
double steady_seconds_for(std::size_t calls, const Work& work) {
    double best = 1e9;
    for (int timing = 0; timing < 5; ++timing) {
        best = std::min(best, seconds_for([&] {
                            for (std::size_t call = 0; call < calls; ++call) {
                                work();
                                fence();
                            }
                        }));
    }
    return best / static_cast<double>(calls);
}

/// Of two ways to do the same work. Throws if their results differ.
Sample faster(Sample one, Sample other);

/// Each trial's best time over `rounds`. Throws, naming `work`, if any result differs from the others.
std::vector<std::optional<double>> best_seconds(const std::string& work, const std::vector<Trial>& trials, int rounds);

/// From now on freed memory stays with the process, so that no contestant pays for page faults.
void keep_memory_warm();

/// How much resident memory `work` adds to a copy of this process. It calls its argument while that memory is in use.
/// Call it before `keep_memory_warm`.
double resident_bytes_for(const std::function<void(const std::function<void()>& measure)>& work);

} // namespace bench
