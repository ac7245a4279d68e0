// Drawing the ruler, the plot of a field and the playhead.

#include "time_axis.hpp"

#include "figures.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace weft::detail {
namespace {

/// Keeps the playhead whole at either end.
constexpr float axis_inset = 6;
constexpr float least_ruler_gap = 56;
constexpr std::array<Color, 4> series_colors{colors::sky, colors::gold, colors::lime, colors::pink};

struct ValueRange {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    std::size_t series = 0;

    void include(const FieldValue& value) {
        series = std::max(series, value.numbers.size());
        for (const double number : value.numbers) {
            if (!std::isfinite(number)) continue;
            low = std::min(low, number);
            high = std::max(high, number);
        }
    }

    [[nodiscard]] float y_of(double number, Rect area) const {
        const double share = high > low ? (number / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
        return area.bottom() - static_cast<float>(share) * area.size.y;
    }
};

/// A value that holds until it changes. Changes within one unit of width become one upright stroke, so that a long run
/// draws no more than a short one, and a spike still shows.
class StepLine {
public:
    StepLine(const Brush& brush, Color color) : brush_(&brush), color_(color) {}

    void move_to(float x, std::optional<float> y) {
        if (x - x_ >= 1 || !y || !y_) {
            finish(x);
            x_ = x;
            top_ = bottom_ = y_.value_or(y.value_or(0));
        }
        y_ = y;
        if (!y) return;
        top_ = std::min(top_, *y);
        bottom_ = std::max(bottom_, *y);
    }

    void finish(float x) const {
        if (!y_) return;
        constexpr float half = 0.75F;
        brush_->rect(Rect::from_corners({x_ - half, top_ - half}, {x_ + half, bottom_ + half}), {.color = color_});
        brush_->rect(Rect::from_corners({x_, *y_ - half}, {x, *y_ + half}), {.color = color_});
    }

private:
    const Brush* brush_;
    Color color_;
    float x_ = 0;
    std::optional<float> y_;
    float top_ = 0;
    float bottom_ = 0;
};

TextOptions small_print(const Brush& brush) {
    TextOptions style = brush.text_style();
    style.size *= 0.85F;
    style.color = brush.theme().text_muted;
    return style;
}

void draw_ruler(const Brush& brush, const TimeAxis& axis, Rect ruler) {
    const double least = axis.length() * static_cast<double>(least_ruler_gap / std::max(ruler.size.x, 1.0F));
    Tick gap = 1;
    for (std::size_t step = 0; static_cast<double>(gap) < least; ++step) gap = step % 3 == 1 ? gap / 2 * 5 : gap * 2;
    brush.rect(ruler, {.color = brush.theme().title});
    for (Tick tick = (axis.first + gap - 1) / gap * gap; tick <= axis.last; tick += gap) {
        const float x = axis.x_of(tick, ruler);
        brush.rect({{x, brush.bounds().top()}, {1, brush.bounds().size.y}}, {.color = brush.theme().hover});
        const std::string text = concat(tick);
        if (x + 3 + brush.measure(text, small_print(brush)).x > ruler.right()) break;
        brush.text_in({{x + 3, ruler.top()}, {least_ruler_gap, ruler.size.y}}, text, small_print(brush));
    }
}

void draw_plot(const Brush& brush, const TimeAxis& axis, const FieldHistory& history, Rect plot) {
    const Tick first = std::max(axis.first, history.first());
    const Tick last = std::min(axis.last, history.last());
    if (first > last) return;
    const auto after = [&](Tick tick) {
        return std::ranges::upper_bound(history.changes(), tick, {}, &FieldChange::tick);
    };
    const std::ranges::subrange changes(after(first), after(last));
    ValueRange range;
    range.include(history.value_at(first));
    for (const FieldChange& change : changes) range.include(change.after);

    const Rect inner{plot.position + Vec2{0, 6}, plot.size - Vec2{0, 16}};
    for (std::size_t series = 0; series < std::min(range.series, series_colors.size()); ++series) {
        const auto y_of = [&](const FieldValue& value) -> std::optional<float> {
            if (series >= value.numbers.size() || !std::isfinite(value.numbers[series])) return {};
            return range.y_of(value.numbers[series], inner);
        };
        StepLine line(brush, series_colors[series]);
        line.move_to(axis.x_of(first, plot), y_of(history.value_at(first)));
        for (const FieldChange& change : changes) line.move_to(axis.x_of(change.tick, plot), y_of(change.after));
        line.finish(axis.x_of(last, plot));
    }
    float marked = -HUGE_VALF;
    for (const FieldChange& change : changes) {
        const float x = axis.x_of(change.tick, plot);
        if (x - marked < 2) continue;
        marked = x;
        brush.rect({{x - 0.75F, plot.bottom() - 4}, {1.5F, 4}}, {.color = colors::orange});
    }
    if (range.low > range.high) return;
    const float row = small_print(brush).size + 2;
    const auto label = [&](const std::string& text, float y) {
        const Rect box{{plot.left() + 2, y}, {brush.measure(text, small_print(brush)).x + 4, row}};
        brush.rect(box, {.color = brush.theme().field.faded(0.8F)});
        brush.text_in(box.moved({2, 0}), text, small_print(brush));
    };
    const std::string low = short_figure(range.low);
    const std::string high = short_figure(range.high);
    const bool varies = range.low < range.high;
    // In a low plot the greatest value alone would seem to mark the middle.
    const bool cramped = inner.size.y <= 2 * row;
    label(varies && cramped ? concat(low, " to ", high) : high, range.y_of(range.high, inner) + 2);
    if (varies && !cramped) label(low, inner.bottom() - row - 2);
}

} // namespace

float TimeAxis::x_of(Tick tick, Rect area) const {
    const double share = (static_cast<double>(tick) - static_cast<double>(first)) / length();
    return area.left() + axis_inset + static_cast<float>(share) * (area.size.x - 2 * axis_inset);
}

Tick TimeAxis::tick_at(float x, Rect area) const {
    const float share = std::clamp((x - axis_inset) / std::max(area.size.x - 2 * axis_inset, 1.0F), 0.0F, 1.0F);
    return first + static_cast<Tick>(std::llround(static_cast<double>(share) * static_cast<double>(last - first)));
}

void TimePicture::operator()(const Brush& brush) const {
    const Rect all = brush.bounds();
    const Theme& theme = brush.theme();
    const float ruler_height = theme.text_size + 3;
    const Rect plot{all.position + Vec2{0, ruler_height}, all.size - Vec2{0, ruler_height}};
    brush.rect(all, {.color = theme.field});
    draw_ruler(brush, axis, {all.position, {all.size.x, ruler_height}});
    if (history != nullptr) draw_plot(brush, axis, *history, plot);
    TextOptions centred = small_print(brush);
    centred.align = Align::Center;
    if (!note.empty()) brush.text_in(plot.grown(-4), note, centred);

    const auto upright = [&](Tick tick, float width, Color color) {
        brush.rect({{axis.x_of(tick, all) - width / 2, all.top()}, {width, all.size.y}}, {.color = color});
    };
    if (hovered) upright(*hovered, 1, theme.thumb);
    // The ticks ahead, which playing on will replace.
    const float x = std::clamp(axis.x_of(present, all), all.left(), all.right());
    if (present < axis.last)
        brush.rect(Rect::from_corners({x, plot.top()}, all.bottom_right()), {.color = theme.window.faded(0.45F)});
    upright(present, 1.5F, theme.text);
    const float head = axis.x_of(present, all);
    brush.polygon(std::array<Vec2, 3>{{{head - 5, all.top()}, {head + 5, all.top()}, {head, all.top() + 7}}},
                  {.color = theme.text});
    brush.focus_ring(all);
}

} // namespace weft::detail
