#include "number_rules.hpp"
#include "plot_picture.hpp"
#include "widget.hpp"

#include <cmath>

namespace weft {
namespace detail {
namespace {

struct PlotState {
    std::optional<std::size_t> cursor; ///< The sample that was last picked.
    std::vector<PlotColumn> columns;
    std::vector<Vec2> points;
};

/// The samples that one of several equal columns stands for.
std::span<const float> samples_in(std::span<const float> samples, std::size_t column, std::size_t columns) {
    const std::size_t first = column * samples.size() / columns;
    return samples.subspan(first, (column + 1) * samples.size() / columns - first);
}

void gather_columns(std::span<const float> samples, std::size_t most, std::vector<PlotColumn>& columns) {
    columns.assign(std::min(samples.size(), most), {});
    for (std::size_t index = 0; index < columns.size(); ++index) {
        PlotColumn column;
        const std::span<const float> own = samples_in(samples, index, columns.size());
        for (const float sample : own) {
            if (!std::isfinite(sample)) continue;
            column.low = std::min(column.low, sample);
            column.high = std::max(column.high, sample);
        }
        column.last = own.back();
        columns[index] = column;
    }
}

std::pair<double, double> range_of(std::span<const PlotColumn> columns, const PlotOptions& options) {
    PlotColumn all;
    if (options.kind == PlotKind::Bars) all = {0, 0};
    for (const PlotColumn& column : columns) all = {std::min(all.low, column.low), std::max(all.high, column.high)};
    if (all.empty()) all = {0, 1};

    const bool has_min = options.min && std::isfinite(*options.min);
    const bool has_max = options.max && std::isfinite(*options.max);
    auto low = static_cast<double>(has_min ? *options.min : std::min(all.low, has_max ? *options.max : all.low));
    auto high = static_cast<double>(has_max ? *options.max : std::max(all.high, has_min ? *options.min : all.high));
    if (low != high) return std::minmax(low, high);
    const double room = std::max(1.0, std::abs(low) / 10);
    if (!has_min && options.kind != PlotKind::Bars) low -= room;
    if (!has_max || low == high) high += room;
    return {low, high};
}

/// Of the samples in the pointer's column, the one that stands out, since that is the one that is seen.
std::size_t sample_at(std::span<const float> samples, std::size_t columns, PlotKind kind, float share) {
    if (!(share > 0 && share < 1)) return share >= 1 ? samples.size() - 1 : 0;
    const auto along = [&](std::size_t count) {
        return static_cast<std::size_t>(static_cast<double>(share) * static_cast<double>(count));
    };
    if (columns == samples.size()) return kind == PlotKind::Bars ? along(columns) : (along((columns - 1) * 2) + 1) / 2;

    const std::span<const float> own = samples_in(samples, along(columns), columns);
    double sum = 0;
    double count = 0;
    for (const float sample : own) {
        if (!std::isfinite(sample)) continue;
        sum += static_cast<double>(sample);
        ++count;
    }
    const auto prominence = [&](float sample) {
        return std::isfinite(sample) ? std::abs(static_cast<double>(sample) - sum / count) : -1;
    };
    return static_cast<std::size_t>(&*std::ranges::max_element(own, {}, prominence) - samples.data());
}

std::size_t stepped(std::size_t from, std::size_t count, const WidgetInput& input) {
    const auto last = static_cast<std::ptrdiff_t>(count) - 1;
    const std::ptrdiff_t stride = input.modifiers.ctrl ? std::max<std::ptrdiff_t>(10, last / 50) : 1;
    const auto start = static_cast<std::ptrdiff_t>(std::min(from, count - 1));
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(start + input.steps * stride, 0, last));
}

std::string plotted_number(Exact value, std::string_view format) {
    if (!format.empty()) return format_number(value, format);
    return plain_number(value, 0, std::abs(value) < 1 ? 3 : 2);
}

} // namespace
} // namespace detail

PlotResult Ui::plot(std::string_view label, std::span<const float> samples, const PlotOptions& options) {
    detail::Gui& gui = *gui_;
    const Vec2 size{field_size(gui).x, field_size(gui).y * 2.5F};
    detail::Widget widget(gui, {.label = label,
                                .id = options.id,
                                .size = size,
                                .width = options.width,
                                .height = options.height,
                                .steps = true});
    const detail::WidgetInput& input = widget.input();
    auto& state = widget.state<detail::PlotState>();

    // The samples need not outlive this call, so they are gathered now, for the width that the last frame had.
    const Rect area = detail::plot_area({{}, input.rect.empty() ? size : input.rect.size}, theme());
    detail::gather_columns(samples, static_cast<std::size_t>(math::clamp(math::to_int(area.size.x), 2, 8192)),
                           state.columns);

    PlotResult result;
    if (!samples.empty()) {
        const bool pointed = input.pressed || input.held || input.released;
        if (input.hovered || pointed) {
            const float share = (input.pointer.x - area.left()) / area.size.x;
            result.hovered = detail::sample_at(samples, state.columns.size(), options.kind, share);
        }
        if (input.pressed || (pointed && input.drag.x != 0)) result.picked = result.hovered;
        if (input.steps != 0 || input.activated)
            result.picked = detail::stepped(options.marker.value_or(state.cursor.value_or(samples.size() - 1)),
                                            samples.size(), input);
    }
    if (result.picked) state.cursor = result.picked;

    const auto point_at = [&](std::optional<std::size_t> index) -> std::optional<detail::PlotPoint> {
        if (!index || *index >= samples.size()) return std::nullopt;
        const std::string value =
            std::isfinite(samples[*index])
                ? detail::plotted_number(static_cast<detail::Exact>(samples[*index]), options.format)
                : "none";
        return detail::PlotPoint{*index, samples[*index], keep(gui, value)};
    };
    const auto [low, high] = detail::range_of(state.columns, options);
    const detail::PlotPicture picture{
        .kind = options.kind,
        .columns = state.columns,
        .count = samples.size(),
        .low = low,
        .high = high,
        .low_text = keep(gui, detail::plotted_number(static_cast<detail::Exact>(low), options.format)),
        .high_text = keep(gui, detail::plotted_number(static_cast<detail::Exact>(high), options.format)),
        .color = options.color.value_or(theme().accent),
        .marker = point_at(options.marker || !input.focused ? options.marker : state.cursor),
        .hovered = point_at(result.hovered)};
    widget.paint([picture, &state](const Brush& brush) { paint_plot(brush, picture, state.points); });
    return result;
}

} // namespace weft
