#include <weft/draw/debug.hpp>

#include "debug_view.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft::debug {
namespace {

using detail::arrow_on_screen, detail::in_each_view;
using View = detail::DebugView;

constexpr float least_grid_gap = 8;

LineOptions line_options(const MarkOptions& options) {
    return {.color = options.color, .width = options.width, .layer = options.layer, .space = Space::Screen};
}

/// Makes an upright or level line a whole number of pixels wide and moves it onto them, so that all look alike.
void fitted_line(Canvas& canvas, Vec2 from, Vec2 to, MarkOptions options) {
    const float scale = canvas.letterbox().scale;
    const float pixels = std::max(std::round(options.width * scale), 1.0F);
    const auto fit = [&](float at) { return (std::floor(at * scale - pixels / 2 + 0.5F) + pixels / 2) / scale; };
    if (from.x == to.x) from.x = to.x = fit(from.x);
    if (from.y == to.y) from.y = to.y = fit(from.y);
    options.width = pixels / scale;
    canvas.line(from, to, line_options(options));
}

/// Visits the multiples of a cell's side, counted from `origin`, that lie between `low` and `high`.
void each_grid_line(float low, float high, float origin, float side, float zoom, FunctionRef<void(float, bool)> visit) {
    // The slack keeps a gap of just the least from doubling through rounding.
    const float doublings = std::max(std::ceil(std::log2(least_grid_gap / side / zoom) - 1e-3F), 0.0F);
    const float step = side * std::exp2(doublings);
    const float first = std::ceil((low - origin) / step);
    const float count = std::floor((high - origin) / step) - first + 1;
    // So far out that floats cannot tell the lines apart, the count means nothing.
    if (!(count > 0 && count < 100'000)) return;
    for (int i = 0; i < static_cast<int>(count); ++i) {
        const float index = first + static_cast<float>(i);
        visit(origin + index * step, index == 0);
    }
}

} // namespace

void grid(Canvas& canvas, const GridOptions& options) {
    if (!(options.cell.x > 0 && options.cell.y > 0))
        throw Error(concat("a grid's cell cannot be ", options.cell.x, " x ", options.cell.y,
                           "; both sides must be above zero"));
    if (!(options.width > 0)) return;

    in_each_view(canvas, options.layer, [&](const View& view) {
        const Rect seen = canvas.visible_world(view.camera).grown(options.width / view.zoom());
        const auto draw = [&](Vec2 from, Vec2 to, bool axis) {
            fitted_line(canvas, view.point(from), view.point(to),
                        {axis ? options.axis_color : options.color, options.width, options.layer});
        };
        each_grid_line(seen.left(), seen.right(), options.origin.x, options.cell.x, view.zoom(),
                       [&](float x, bool axis) { draw({x, seen.top()}, {x, seen.bottom()}, axis); });
        each_grid_line(seen.top(), seen.bottom(), options.origin.y, options.cell.y, view.zoom(),
                       [&](float y, bool axis) { draw({seen.left(), y}, {seen.right(), y}, axis); });
    });
}

void arrow(Canvas& canvas, Vec2 from, Vec2 to, const MarkOptions& options) {
    in_each_view(canvas, options.layer,
                 [&](const View& view) { arrow_on_screen(canvas, view.point(from), view.point(to), options); });
}

void line(Canvas& canvas, Vec2 from, Vec2 to, const MarkOptions& options) {
    in_each_view(canvas, options.layer,
                 [&](const View& view) { canvas.line(view.point(from), view.point(to), line_options(options)); });
}

void rect(Canvas& canvas, Rect rect, const MarkOptions& options) {
    if (!(options.width > 0)) return;
    in_each_view(canvas, options.layer, [&](const View& view) {
        canvas.rect(Rect::centered(view.point(rect.center()), rect.size * view.zoom()),
                    {.color = options.color,
                     .outline = options.width,
                     .rotation = -view.camera.rotation,
                     .layer = options.layer,
                     .space = Space::Screen});
    });
}

void circle(Canvas& canvas, Vec2 center, float radius, const MarkOptions& options) {
    if (!(options.width > 0)) return;
    in_each_view(canvas, options.layer, [&](const View& view) {
        canvas.circle(
            view.point(center), radius * view.zoom(),
            {.color = options.color, .outline = options.width, .layer = options.layer, .space = Space::Screen});
    });
}

void label(Canvas& canvas, std::string_view text, Vec2 position, const LabelOptions& options) {
    const TextOptions letters{.color = options.color,
                              .size = options.size,
                              .align = options.align,
                              .vertical_align = options.vertical_align,
                              .layer = options.layer,
                              .space = Space::Screen};
    TextOptions shadow = letters;
    shadow.color = {0, 0, 0, options.color.a};
    in_each_view(canvas, options.layer, [&](const View& view) {
        const Vec2 at = view.point(position) + options.offset;
        canvas.text(text, at + Vec2{1, 1}, shadow);
        canvas.text(text, at, letters);
    });
}

} // namespace weft::debug
