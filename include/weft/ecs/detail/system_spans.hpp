#pragma once

// When and where systems ran, for a profiler.

#include <weft/ecs/schedule.hpp>

#include <chrono>
#include <thread>
#include <vector>

namespace weft::detail {

struct SystemSpan {
    std::string_view name; ///< Lasts as long as the schedule.
    Phase phase = Phase::Update;
    /// A system that overlapped others has a second span, for its commands. Otherwise its one span includes them.
    bool only_commands = false;
    std::thread::id thread;
    std::chrono::steady_clock::time_point start;
    std::chrono::steady_clock::time_point end;
};

/// While it lives, it decides what becomes of the runs of systems in the schedules that this thread drives.
class SystemWatch {
public:
    /// Appends a span for each run.
    explicit SystemWatch(std::vector<SystemSpan>& spans);
    /// Leaves no trace of them: not in `Schedule::timings`, in `failed_system`, or in an outer watch.
    SystemWatch();
    SystemWatch(const SystemWatch&) = delete;
    SystemWatch& operator=(const SystemWatch&) = delete;
    ~SystemWatch();

    /// Where this thread's spans go, or null.
    [[nodiscard]] static std::vector<SystemSpan>* spans();
    [[nodiscard]] static bool leaves_no_trace();

private:
    std::vector<SystemSpan>* spans_ = nullptr;
    const SystemWatch* outer_;
};

} // namespace weft::detail
