#include <weft/core/job_pool.hpp>

#include <algorithm>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace weft {

unsigned usable_cores() {
    long long cores = std::thread::hardware_concurrency();
#ifdef __linux__
    cpu_set_t allowed{};
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);

    // A container sees every core of its host, but is throttled to a quota of time in each period.
    long long quota = 0;
    long long period = 0;
    if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
        std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
#endif
    return static_cast<unsigned>(std::clamp<long long>(cores, 1, JobPool::max_threads));
}

} // namespace weft
