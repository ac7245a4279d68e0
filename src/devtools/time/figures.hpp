#pragma once

// Numbers as the timeline and the profiler show them.

#include <weft/sim/time.hpp>

#include <string>

namespace weft::detail {

[[nodiscard]] std::string fixed_figure(double number, int decimals);
/// With at most four digits that count.
[[nodiscard]] std::string short_figure(double number);
/// `1.4 MiB`
[[nodiscard]] std::string bytes_figure(std::size_t bytes);
/// `2:05.50`
[[nodiscard]] std::string clock_figure(Tick tick, int rate);

} // namespace weft::detail
