#include "stop_signals.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>

namespace weft::detail {
namespace {

using Stopwatch = std::chrono::steady_clock;
using Handling = struct sigaction;

/// Tools such as `timeout` send one request as two signals.
constexpr std::chrono::seconds patience{1};

struct Caught {
    int signal = 0;
    Handling earlier{};
};

// Signals belong to the process, so all its apps share these.
std::mutex guard;
int listeners = 0;
std::array<Caught, 2> caught{{{SIGINT}, {SIGTERM}}};
std::atomic<std::uint64_t> arrivals = 0;
std::atomic<Stopwatch::time_point> first_arrival{};
static_assert(decltype(arrivals)::is_always_lock_free && decltype(first_arrival)::is_always_lock_free);

void note_arrival(int signal) {
    ++arrivals;
    const Stopwatch::time_point now = Stopwatch::now();
    Stopwatch::time_point first{};
    if (first_arrival.compare_exchange_strong(first, now) || now - first < patience) return;
    for (const Caught& each : caught)
        if (each.signal == signal) sigaction(signal, &each.earlier, nullptr);
    std::raise(signal);
}

} // namespace

StopSignals::StopSignals() : arrivals_before_(arrivals) {
    const std::lock_guard lock(guard);
    first_arrival = Stopwatch::time_point{};
    if (listeners++ > 0) return;
    Handling noting{};
    noting.sa_handler = note_arrival;
    noting.sa_flags = SA_RESTART;
    sigemptyset(&noting.sa_mask);
    for (Caught& each : caught) {
        sigaction(each.signal, nullptr, &each.earlier);
        if (each.earlier.sa_handler != SIG_IGN) sigaction(each.signal, &noting, nullptr);
    }
}

StopSignals::~StopSignals() {
    const std::lock_guard lock(guard);
    if (--listeners > 0) return;
    for (const Caught& each : caught) sigaction(each.signal, &each.earlier, nullptr);
}

bool StopSignals::arrived() const {
    return arrivals != arrivals_before_;
}

} // namespace weft::detail
