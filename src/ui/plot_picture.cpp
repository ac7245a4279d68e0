#include "plot_picture.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

class PlotPainter {
public:
    PlotPainter(const Brush& brush, const PlotPicture& picture)
        : brush_(&brush), picture_(&picture), area_(plot_area(brush.bounds(), brush.theme())),
          stroke_(std::max(1.5F, brush.theme().text_size / 10)) {}

    void grid() const {
        for (const float share : {0.0F, 0.5F, 1.0F})
            brush_->rect({{area_.left(), math::floor(area_.top() + area_.size.y * share)}, {area_.size.x, 1}},
                         {.color = brush_->theme().border.faded(0.45F)});
    }

    void bars() const {
        const float width = area_.size.x / static_cast<float>(picture_->columns.size());
        const float gap = width >= 4 ? std::min(width / 4, 4.0F) : 0;
        float left = area_.left();
        for (const PlotColumn& column : picture_->columns) {
            const float top = y_of(std::max(column.high, 0.0F));
            const float height = std::max(1.0F, y_of(std::min(column.low, 0.0F)) - top);
            if (!column.empty())
                brush_->rect({{left + gap / 2, top}, {width - gap, height}},
                             {.color = picture_->color, .corner_radius = gap / 2});
            left += width;
        }
    }

    void lines(std::vector<Vec2>& points) const {
        points.clear();
        for (std::size_t index = 0; index <= picture_->count; ++index) {
            if (index < picture_->count && !picture_->columns[index].empty()) {
                points.push_back({x_of(index), y_of(picture_->columns[index].last)});
                continue;
            }
            if (points.size() == 1) brush_->circle(points.front(), stroke_, {.color = picture_->color});
            if (points.size() > 1) {
                const std::size_t on_line = points.size();
                points.push_back({points.back().x, area_.bottom()});
                points.push_back({points.front().x, area_.bottom()});
                brush_->polygon(points, {.color = picture_->color.faded(wash)});
                brush_->polyline(std::span(points).first(on_line),
                                 {.color = picture_->color, .width = stroke_, .round_ends = true});
            }
            points.clear();
        }
    }

    /// For more samples than columns: each column reaches from its least sample to its greatest.
    void envelope() const {
        const float width = area_.size.x / static_cast<float>(picture_->columns.size());
        float left = area_.left();
        float before = math::infinity;
        for (const PlotColumn& column : picture_->columns) {
            if (!column.empty()) {
                const bool joins = std::isfinite(before);
                const float top = y_of(joins ? std::max(before, column.high) : column.high);
                const float bottom = y_of(joins ? std::min(before, column.low) : column.low);
                brush_->rect({{left, bottom}, {width, area_.bottom() - bottom}},
                             {.color = picture_->color.faded(wash)});
                brush_->rect(Rect{{left + width / 2, top}, {0, bottom - top}}.grown(std::max(stroke_, width) / 2),
                             {.color = picture_->color});
            }
            before = column.last;
            left += width;
        }
    }

    /// Takes a strip above the samples for the range, unless that would leave them too little.
    void caption() {
        TextOptions style = small_text();
        style.color = brush_->theme().text_muted;
        const float height = math::floor(style.size * 1.15F);
        if (area_.size.y < height * 3) return;
        style.vertical_align = Align::Center;
        Vec2 pen{area_.left() + 2, area_.top() + height / 2 - 2};
        for (const std::string_view part : {picture_->low_text, std::string_view(" to "), picture_->high_text}) {
            brush_->text(part, pen, style);
            pen.x += brush_->measure(part, style).x;
        }
        area_ = Rect::from_corners(area_.position + Vec2{0, height}, area_.bottom_right());
    }

    void point_out(const PlotPoint& point, Color color, bool read_out) const {
        const Vec2 at{x_of(point.index), std::isfinite(point.value) ? y_of(point.value) : area_.top()};
        brush_->rect({{math::floor(at.x), area_.top()}, {1, area_.size.y}}, {.color = color.faded(0.7F)});
        if (std::isfinite(point.value)) {
            brush_->circle(at, stroke_ * 2.5F, {.color = brush_->theme().field});
            brush_->circle(at, stroke_ * 1.75F, {.color = color});
        }
        if (!read_out) return;
        const Vec2 size = brush_->measure(point.text, small_text()) + Vec2{tag_padding * 2, 0};
        const float beside = stroke_ * 4;
        const float x = at.x + beside + size.x > area_.right() ? at.x - beside - size.x : at.x + beside;
        const float y = std::max(area_.top(), std::min(at.y - size.y / 2, area_.bottom() - size.y));
        tag(point.text, {std::max(area_.left(), x), y}, small_text(), brush_->theme().button);
    }

private:
    static constexpr float wash = 0.16F;
    static constexpr float tag_padding = 4;

    [[nodiscard]] float x_of(std::size_t index) const {
        const bool centred = picture_->kind == PlotKind::Bars || picture_->count == 1;
        const auto count = static_cast<double>(picture_->count);
        const double share =
            centred ? (static_cast<double>(index) + 0.5) / count : static_cast<double>(index) / (count - 1);
        return area_.left() + area_.size.x * static_cast<float>(share);
    }

    [[nodiscard]] float y_of(float value) const {
        const double share = (static_cast<double>(value) - picture_->low) / (picture_->high - picture_->low);
        return area_.bottom() - area_.size.y * static_cast<float>(std::clamp(share, 0.0, 1.0));
    }

    [[nodiscard]] TextOptions small_text() const {
        TextOptions style = brush_->text_style();
        style.size = std::max(style.size * 0.7F, std::min(style.size, 11.0F));
        return style;
    }

    void tag(std::string_view text, Vec2 corner, const TextOptions& style, Color ground) const {
        brush_->rect({corner, brush_->measure(text, style) + Vec2{tag_padding * 2, 0}},
                     {.color = ground, .corner_radius = 3});
        brush_->text(text, corner + Vec2{tag_padding, 0}, style);
    }

    const Brush* brush_;
    const PlotPicture* picture_;
    Rect area_;
    float stroke_;
};

} // namespace

Rect plot_area(Rect bounds, const Theme& theme) {
    return bounds.grown(-std::max(4.0F, theme.corner_radius * 0.75F));
}

void paint_plot(const Brush& brush, const PlotPicture& picture, std::vector<Vec2>& points) {
    brush.box(brush.bounds(), BoxStyle::Field);
    brush.clipped(brush.bounds(), [&] {
        PlotPainter painter(brush, picture);
        if (picture.count > 0) painter.caption();
        painter.grid();
        if (picture.count == 0) return;
        if (picture.kind == PlotKind::Bars)
            painter.bars();
        else if (picture.columns.size() == picture.count)
            painter.lines(points);
        else
            painter.envelope();
        if (picture.marker) painter.point_out(*picture.marker, brush.theme().focus, !picture.hovered);
        if (picture.hovered) painter.point_out(*picture.hovered, brush.theme().text, true);
    });
    brush.focus_ring(brush.bounds());
}

} // namespace weft::detail
