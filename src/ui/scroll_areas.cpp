// Scroll areas, and lists that build only the rows that may show.

#include "gui.hpp"
#include "layout.hpp"

#include <cmath>

namespace weft {
namespace {

using detail::Element, detail::Flow, detail::Gui, detail::Scrolling, detail::vertical;

constexpr float default_rows = 8;

Element scroller(Gui& gui, std::string_view name, Length width, Length height, bool background) {
    const detail::WidgetId id = gui.make_id(name);
    if (!detail::is_fixed(height))
        height = grow(height.weight > 0 ? height.weight : 1,
                      height.units > 0 ? height.units : default_rows * gui.row_height());
    return {.flow = Flow::Column,
            .id = id,
            .names = {std::string_view(), std::string_view(), name},
            .length = {detail::is_set(width) ? width : grow(), height},
            .spans = {true},
            .spacing = gui.theme.spacing,
            .scrolling = &gui.memory.get<Scrolling>(id, detail::GuiMemory::Span::Lasting),
            .solid = background};
}

void enter_scroller(Gui& gui, std::string_view name, const Element& element) {
    const detail::ElementIndex index = gui.enter(element);
    if (element.solid) gui.paint(index, [](const Brush& brush) { brush.box(brush.bounds(), BoxStyle::Field); });
    gui.name_path(name);
    gui.here().seed = static_cast<Hash>(element.id);
}

void follow_end(Scrolling& scrolling) {
    if (scrolling.offset[vertical] >= scrolling.limit[vertical] - 1)
        scrolling.offset[vertical] = std::numeric_limits<double>::max();
}

struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// The list's height is not known until it is laid out, so these are the rows that show at any height up to `limit`,
/// and one more at each end for the focus to move to.
RowRange rows_in_reach(const detail::ListRows& rows, double offset, double limit) {
    const auto count = static_cast<double>(rows.count);
    if (rows.reveal) {
        const double top = static_cast<double>(*rows.reveal) * rows.height;
        offset = std::min(std::max(offset, top + rows.height - limit), top);
    }
    const double start = std::max(std::min(offset, count * rows.height - limit), 0.0);
    return {
        static_cast<std::size_t>(std::max(std::floor(start / rows.height) - 1, 0.0)),
        std::min(static_cast<std::size_t>(std::min(std::ceil((start + limit) / rows.height) + 1, count)), rows.count)};
}

} // namespace

Ui::Scope Ui::scroll_area(std::string_view name, const ScrollOptions& options) {
    Gui& gui = *gui_;
    Element area = scroller(gui, name, options.width, options.height, options.background);
    if (options.background) area.padding = Insets::all(gui.theme.field_padding.x);
    if (options.stick_to_bottom && !gui.hidden()) follow_end(*area.scrolling);
    if (options.scroll_to) area.scrolling->offset[vertical] = static_cast<double>(*options.scroll_to);
    const std::size_t depth = gui.nest();
    enter_scroller(gui, name, area);
    return {gui, depth};
}

void Ui::list(std::string_view name, std::size_t count, FunctionRef<void(std::size_t)> row,
              const ListOptions& options) {
    Gui& gui = *gui_;
    if (gui.hidden()) return;
    Element list = scroller(gui, name, options.width, options.height, options.background);
    if (options.background) list.padding = Insets::all(detail::list_padding);
    Scrolling& scrolling = *list.scrolling;
    const float row_height = options.row_height > 0 ? std::max(options.row_height, 1.0F) : gui.row_height();

    std::optional<std::size_t> reveal = std::exchange(scrolling.wanted_row, std::nullopt);
    if (options.scroll_to) reveal = options.scroll_to;
    if (reveal) reveal = count > 0 ? std::optional(std::min(*reveal, count - 1)) : std::nullopt;
    if (options.stick_to_bottom && !reveal) follow_end(scrolling);
    list.rows = &gui.page().arena.make(detail::ListRows{count, static_cast<double>(row_height), reveal});

    float limit = list.length[vertical].units;
    if (!detail::is_fixed(list.length[vertical])) {
        const Element* before = gui.shown().find(list.id);
        limit = std::max({limit, gui.here().height_limit, before != nullptr ? before->rect.size.y : 0});
    }
    const RowRange range = rows_in_reach(*list.rows, scrolling.offset[vertical], static_cast<double>(limit));
    const std::optional<std::size_t> kept = std::exchange(scrolling.kept_row, std::nullopt);

    const Scope inside(gui, gui.nest());
    enter_scroller(gui, name, list);
    const auto build = [&](std::size_t index) {
        const Scope own = scope(index);
        const detail::ElementIndex block = gui.here().block;
        gui.enter({.flow = Flow::Row, .length = {grow(), row_height}, .spacing = gui.theme.spacing, .row = index});
        gui.here().block = block;
        row(index);
    };
    if (kept && *kept < range.first) build(*kept);
    for (std::size_t index = range.first; index < range.end; ++index) build(index);
    if (kept && *kept >= range.end && *kept < count) build(*kept);
}

} // namespace weft
