#include "harness/contest.hpp"

#include "harness/own_process.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <climits>
#include <fstream>

#include <malloc.h>

namespace bench {
namespace {

/// Code that is paged in does not count.
double anonymous_bytes() {
    std::ifstream summary("/proc/self/smaps_rollup");
    for (std::string word; summary >> word;)
        if (double kilobytes = 0; word == "Anonymous:" && summary >> kilobytes) return kilobytes * 1024;
    throw weft::Error("/proc/self/smaps_rollup does not give the resident memory");
}

} // namespace

Sample faster(Sample one, Sample other) {
    if (one.checksum != other.checksum) throw weft::Error("two ways of one contestant gave different results");
    return one.seconds <= other.seconds ? one : other;
}

std::vector<std::optional<double>> best_seconds(const std::string& work, const std::vector<Trial>& trials, int rounds) {
    std::vector<std::optional<double>> best(trials.size());
    std::optional<std::uint64_t> checksum;
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < trials.size(); ++index) {
            if (!trials[index]) continue;
            const Sample sample = trials[index]();
            if (sample.checksum != checksum.value_or(sample.checksum))
                throw weft::Error(weft::concat(work, ": contestant ", index + 1, " gave a different result"));
            checksum = sample.checksum;
            best[index] = std::min(sample.seconds, best[index].value_or(sample.seconds));
        }
    }
    return best;
}

void keep_memory_warm() {
    ::mallopt(M_MMAP_MAX, 0);
    ::mallopt(M_TRIM_THRESHOLD, -1);
}

double resident_bytes_for(const std::function<void(const std::function<void()>&)>& work) {
    return in_own_process<double>("measures memory", [&](const auto& answer) {
        const double before = anonymous_bytes();
        work([&] {
            // What was freed along the way is not in use.
            ::malloc_trim(0);
            answer(anonymous_bytes() - before);
        });
    });
}

} // namespace bench
