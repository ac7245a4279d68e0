#include "stats.hpp"

#include <weft/core/text.hpp>
#include <weft/core/value.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace weft::detail {
namespace {

constexpr double buckets_per_e = 50;

std::string milliseconds(double nanoseconds) {
    std::array<char, 32> digits{};
    char* const end =
        std::to_chars(digits.data(), digits.data() + digits.size(), nanoseconds / 1e6, std::chars_format::fixed, 3).ptr;
    return concat(std::string_view(digits.data(), end), " ms");
}

std::string padded(std::string_view text, std::size_t width) {
    return concat(text, std::string(std::max(width, text.size() + 1) - text.size(), ' '));
}

} // namespace

void Durations::add(std::chrono::nanoseconds duration) {
    const double nanoseconds = std::max(static_cast<double>(duration.count()), 1.0);
    ++buckets_[std::min(static_cast<std::size_t>(std::log(nanoseconds) * buckets_per_e), buckets_.size() - 1)];
    ++count_;
    longest_ = std::max(longest_, nanoseconds);
}

double Durations::percentile(double percent) const {
    std::uint64_t below = 0;
    for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
        below += buckets_[bucket];
        if (static_cast<double>(below) * 100 >= static_cast<double>(count_) * percent)
            return std::min(std::exp((static_cast<double>(bucket) + 0.5) / buckets_per_e), longest_);
    }
    return longest_;
}

std::string Durations::summary(std::string_view what) const {
    return concat(what, ": ", count_, ", p50 ", milliseconds(percentile(50)), ", p95 ", milliseconds(percentile(95)),
                  ", p99 ", milliseconds(percentile(99)), ", max ", milliseconds(longest_), '\n');
}

std::string Stats::report(std::span<const SystemTiming> systems) const {
    std::string text = frames.summary("frames") + ticks.summary("ticks");
    if (last_picture)
        text += concat("draw calls: ", last_picture->draw_calls, " in the last frame, for ", last_picture->quads,
                       " quads from ", canvas_commands, " canvas calls\n");
    else
        text += concat("draw calls: not measured without a window or --screenshot; the last frame made ",
                       canvas_commands, " canvas calls\n");
    text += line_on_3d + line_on_memory;
    const auto row = [&](std::string_view phase, std::string_view name, std::string_view runs, std::string_view each,
                         std::string_view total) {
        text += concat(padded(phase, 10), padded(name, 32), padded(runs, 10), padded(each, 12), total, '\n');
    };
    row("phase", "system", "runs", "each", "in all");
    for (const SystemTiming& system : systems) {
        const double total = system.seconds * 1e9;
        row(to_string(value_of(system.phase)), system.name, concat(system.runs),
            milliseconds(total / static_cast<double>(std::max<std::uint64_t>(system.runs, 1))), milliseconds(total));
    }
    return text;
}

} // namespace weft::detail
