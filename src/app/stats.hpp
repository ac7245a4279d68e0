#pragma once

#include <weft/draw/renderer.hpp>
#include <weft/ecs/schedule.hpp>

#include <array>
#include <chrono>
#include <optional>

namespace weft::detail {

/// Counts durations in buckets 2% wide, so that a run of any length takes the same memory.
class Durations {
public:
    void add(std::chrono::nanoseconds duration);
    /// Their number, percentiles and maximum.
    [[nodiscard]] std::string summary(std::string_view what) const;

private:
    [[nodiscard]] double percentile(double percent) const;

    std::array<std::uint64_t, 1400> buckets_{};
    std::uint64_t count_ = 0;
    double longest_ = 0;
};

/// What `--stats` prints.
struct Stats {
    Durations frames;
    Durations ticks;
    std::size_t canvas_commands = 0;
    std::optional<RenderStats> last_picture;
    std::string line_on_3d;
    std::string line_on_memory;

    [[nodiscard]] std::string report(std::span<const SystemTiming> systems) const;
};

} // namespace weft::detail
