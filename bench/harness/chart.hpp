#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

struct ChartRow {
    std::string name;
    std::string unit;
    std::vector<std::optional<double>> times; ///< By contestant.
};

/// Writes an SVG with a group of bars for each row, each group scaled to its slowest. Throws if it cannot.
void write_chart(const std::string& path, const std::vector<std::string>& contestants,
                 const std::vector<ChartRow>& rows);

} // namespace bench
