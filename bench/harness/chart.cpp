#include "harness/chart.hpp"

#include "harness/scorecard.hpp"

#include <weft/core/error.hpp>

#include <algorithm>
#include <array>
#include <fstream>

namespace bench {
namespace {

constexpr std::array<const char*, 4> colours{"#e8590c", "#4c6ef5", "#12b886", "#adb5bd"};
constexpr std::size_t margin = 20;
constexpr std::size_t column_width = 430;
constexpr std::size_t bar_pitch = 13;
constexpr double longest_bar = 340;

void draw_bar(std::ostream& svg, std::size_t x, std::size_t y, double length, std::size_t contestant,
              const std::string& label) {
    svg << "<rect x='" << x << "' y='" << y << "' width='" << figure(length) << "' height='11' rx='2' fill='"
        << colours[contestant % colours.size()] << "'/><text x='" << x + static_cast<std::size_t>(length) + 6 << "' y='"
        << y + 10 << "' font-size='11'>" << label << "</text>\n";
}

void draw_group(std::ostream& svg, std::size_t x, std::size_t y, const ChartRow& row) {
    svg << "<text x='" << x << "' y='" << y << "' font-size='12' font-weight='bold'>" << row.name << "</text>\n";
    const double slowest = std::ranges::max(row.times).value_or(1);
    y += 7;
    for (std::size_t contestant = 0; contestant < row.times.size(); ++contestant) {
        const std::optional<double> time = row.times[contestant];
        if (!time) continue;
        draw_bar(svg, x, y, std::max(*time / slowest * longest_bar, 2.0), contestant, figure(*time) + ' ' + row.unit);
        y += bar_pitch;
    }
}

} // namespace

void write_chart(const std::string& path, const std::vector<std::string>& contestants,
                 const std::vector<ChartRow>& rows) {
    const std::size_t group_height = 30 + bar_pitch * contestants.size();
    const std::size_t width = 2 * (margin + column_width);
    const std::size_t height = 3 * margin + (rows.size() + 1) / 2 * group_height;
    std::ofstream svg(path);
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height
        << "' font-family='sans-serif' fill='#212529'>\n<rect width='100%' height='100%' fill='white'/>\n";
    for (std::size_t index = 0; index < contestants.size(); ++index)
        draw_bar(svg, margin + 80 * index, margin, 20, index, contestants[index]);
    svg << "<text x='" << margin + column_width << "' y='" << margin + 10
        << "' font-size='11'>Time for one operation. Shorter is better.</text>\n";
    for (std::size_t index = 0; index < rows.size(); ++index)
        draw_group(svg, margin + index % 2 * column_width, 3 * margin + index / 2 * group_height, rows[index]);
    if (!(svg << "</svg>\n").flush()) throw weft::Error(path + ": cannot be written");
}

} // namespace bench
