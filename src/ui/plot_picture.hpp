#pragma once

#include <weft/ui/brush.hpp>
#include <weft/ui/widget_options.hpp>

#include <vector>

namespace weft::detail {

/// One sample, or all of those that share a column of the picture.
struct PlotColumn {
    float low = math::infinity;
    float high = -math::infinity;
    float last = 0; ///< What the next column joins, if it is finite.

    [[nodiscard]] bool empty() const { return low > high; }
};

struct PlotPoint {
    std::size_t index = 0;
    float value = 0;
    std::string_view text;
};

struct PlotPicture {
    PlotKind kind = PlotKind::Lines;
    std::span<const PlotColumn> columns;
    std::size_t count = 0; ///< Of the samples.
    double low = 0;        ///< Below `high`.
    double high = 1;
    std::string_view low_text;
    std::string_view high_text;
    Color color;
    std::optional<PlotPoint> marker;
    std::optional<PlotPoint> hovered;
};

/// The part of the widget that the samples and their caption span.
[[nodiscard]] Rect plot_area(Rect bounds, const Theme& theme);
/// `points` is working memory.
void paint_plot(const Brush& brush, const PlotPicture& picture, std::vector<Vec2>& points);

} // namespace weft::detail
