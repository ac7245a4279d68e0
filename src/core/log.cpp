#include <weft/core/log.hpp>

#include "standard_error.hpp"

#include <weft/core/detail/quiet_log.hpp>
#include <weft/core/log_tap.hpp>

#include <atomic>
#include <mutex>
#include <utility>

namespace weft::detail {
namespace {

thread_local bool log_is_quiet = false;

} // namespace

QuietLog::QuietLog(bool quiet) : outer_(std::exchange(log_is_quiet, quiet)) {}

QuietLog::~QuietLog() {
    log_is_quiet = outer_;
}

bool QuietLog::active() {
    return log_is_quiet;
}

} // namespace weft::detail

namespace weft::log {
namespace {

std::atomic<Level> lowest_level = Level::Info;
// Recursive, so that a sink may log or replace itself. It guards the variables below.
std::recursive_mutex sink_mutex;
Sink* current_sink = nullptr;
Tap* first_tap = nullptr;
bool inside_sink = false;

struct InsideSink {
    InsideSink() { inside_sink = true; }
    InsideSink(const InsideSink&) = delete;
    InsideSink& operator=(const InsideSink&) = delete;
    ~InsideSink() { inside_sink = false; }
};

} // namespace

std::string to_string(Level level) {
    switch (level) {
    case Level::Debug: return "debug";
    case Level::Info: return "info";
    case Level::Warning: return "warning";
    case Level::Error: return "error";
    case Level::Off: break;
    }
    return "off";
}

Sink* set_sink(Sink* sink) {
    const std::lock_guard lock(sink_mutex);
    return std::exchange(current_sink, sink);
}

Tap::Tap(Sink& sink) : sink_(&sink) {
    const std::lock_guard lock(sink_mutex);
    next_ = std::exchange(first_tap, this);
}

Tap::~Tap() {
    const std::lock_guard lock(sink_mutex);
    Tap** link = &first_tap;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
}

Level set_level(Level level) {
    return lowest_level.exchange(level);
}

bool enabled(Level level) {
    return level >= lowest_level && level != Level::Off && !detail::QuietLog::active();
}

void write(Level level, std::string_view message) {
    if (!enabled(level)) return;
    const std::lock_guard lock(sink_mutex);
    if (!inside_sink) {
        const InsideSink inside;
        for (const Tap* tap = first_tap; tap != nullptr; tap = tap->next_) tap->sink_->write(level, message);
    }
    if (current_sink == nullptr || inside_sink) {
        detail::write_to_standard_error(concat(level, ": ", message, '\n'));
        return;
    }
    const InsideSink inside;
    current_sink->write(level, message);
}

} // namespace weft::log
