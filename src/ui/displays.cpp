// Widgets that only show something, and the one that its caller paints.

#include "gui.hpp"
#include "layout.hpp"
#include "look.hpp"

#include <cmath>

namespace weft {
namespace {

using detail::Element, detail::Gui, detail::Widget;

void draw_label(const Brush& brush, std::string_view text, TextOptions options, bool wraps, bool shadowed) {
    const Rect rect = brush.bounds();
    if (wraps) options.wrap = std::max(rect.size.x, 1.0F);
    const Vec2 size = brush.measure(text, options);
    const bool cut = size.x > rect.size.x + 0.5F;
    const bool one_line = options.wrap == 0 && text.find('\n') == std::string_view::npos;
    if (cut && one_line) {
        detail::write_in(brush, rect, text, options, shadowed);
        return;
    }
    const Vec2 position = rect.position + Vec2{rect.size.x * detail::share_of(options.align),
                                               std::floor(std::max(rect.size.y - size.y, 0.0F) / 2)};
    const auto write = [&] {
        if (shadowed)
            brush.text(text, position + detail::shadow_offset(options), detail::shadow_of(options, brush.theme()));
        brush.text(text, position, options);
    };
    if (cut)
        brush.clipped(rect, write);
    else
        write();
}

} // namespace

void Ui::label(std::string_view text, const LabelOptions& options) {
    Gui& gui = *gui_;
    const Theme& look = gui.theme;
    const bool in_row = gui.in_row();
    const TextOptions& style = gui.page().arena.make(
        TextOptions{.color = options.color.value_or(look.text),
                    .font = options.font.value_or(look.font),
                    .size = options.size > 0 ? options.size : look.text_size,
                    .bold = options.bold,
                    .align = options.align.value_or(in_row ? Align::Start : gui.page()[gui.here().parent].align),
                    .wrap = options.wrap});
    const bool wraps = options.overflow == Overflow::Wrap;
    const bool yields = options.overflow != Overflow::Widen;
    Vec2 size = gui.fonts.measure(text, style);
    if (yields) size.x = std::min(size.x, look.field_width * (wraps ? 1.75F : 1));

    Widget widget(gui, {.text = text,
                        .size = size,
                        .width = options.width,
                        .grows = yields,
                        .spans = yields || options.align.has_value(),
                        .interactive = false});
    Element& element = gui.page()[gui.last.index];
    element.least.x = std::min(element.wanted.x, 2 * style.size);
    if (wraps) element.wrapped = &style;
    widget.paint([kept = element.names[1], &style, wraps, shadowed = gui.here().bare && element.enabled](
                     const Brush& brush) { draw_label(brush, kept, style, wraps, shadowed); });
}

void Ui::progress_bar(std::string_view label, float fraction, const ProgressOptions& options) {
    Gui& gui = *gui_;
    float height = options.text.empty() ? std::round(gui.theme.text_size * 0.5F) : gui.line_height() + 2;
    if (options.height > 0) height = options.height;
    Widget widget(gui, {.label = label,
                        .text = options.text,
                        .size = {gui.theme.field_width, height},
                        .width = options.width,
                        .interactive = false});
    widget.paint([share = fraction > 0 ? std::min(fraction, 1.0F) : 0, color = options.color,
                  text = detail::keep(gui, options.text)](const Brush& brush) {
        const Theme& look = brush.theme();
        const Rect rect = brush.bounds();
        const Rect filled{rect.position, {std::round(rect.size.x * share), rect.size.y}};
        TextOptions style = brush.text_style();
        style.size = std::min(style.size * 0.85F, rect.size.y * 0.8F);
        style.align = Align::Center;

        brush.box(rect, BoxStyle::Field);
        if (!text.empty())
            brush.clipped(detail::inset_sides(rect, filled.size.x, 0), [&] { brush.text_in(rect, text, style); });
        // A cut from the whole bar keeps its round end however little of it there is.
        brush.clipped(filled, [&] {
            // A skin has a colour already, which a tint would only darken.
            if (color || !detail::draw_skin(brush, rect, look.skins.fill))
                brush.rect(rect, {.color = color.value_or(look.accent), .corner_radius = detail::small_radius(look)});
            style.color = look.on_accent;
            brush.text_in(rect, text, style);
        });
    });
}

void Ui::image(AssetId image, Vec2 size, const UiImageOptions& options) {
    Widget widget(*gui_, {.size = size, .grows = false, .spans = false, .interactive = false});
    widget.paint([image, options](const Brush& brush) {
        brush.sprite(
            image, brush.bounds().center(),
            {.tint = options.tint, .region = options.region, .size = brush.bounds().size, .filter = options.filter});
    });
}

void Ui::separator(std::string_view text) {
    Gui& gui = *gui_;
    if (gui.in_row()) {
        gui.paint(gui.add({.wanted = {1, 1}, .least = {1, 1}, .spans = {false, true}}),
                  [](const Brush& brush) { brush.rect(brush.bounds(), {.color = brush.theme().border}); });
        return;
    }
    TextOptions style = detail::text_style(gui);
    style.size = std::max(style.size * 0.8F, std::min(style.size, 13.0F));
    style.color = gui.theme.text_muted;
    Vec2 size = text.empty() ? Vec2{gui.theme.text_size, 1} : gui.fonts.measure(text, style);
    // A heading is nearer to what follows it than to what went before.
    const bool first = gui.page()[gui.here().parent].first_child == detail::no_element;
    const float above = text.empty() || first ? 0 : std::round(gui.theme.spacing / 2);
    size.y += above;
    Widget widget(gui, {.text = text, .size = size, .grows = false, .interactive = false});
    widget.paint([kept = detail::keep(gui, text), style, size, above](const Brush& brush) {
        const Rect line = brush.bounds().moved({0, above / 2});
        const Rect rest = detail::inset_sides(line, kept.empty() ? 0 : size.x + brush.theme().spacing, 0);
        brush.text_in(line, kept, style);
        brush.rect({{rest.left(), std::floor(rest.center().y)}, {rest.size.x, 1}}, {.color = brush.theme().border});
    });
}

void Ui::space(Length length) {
    Element gap;
    gap.length[gui_->in_row() ? detail::horizontal : detail::vertical] = length;
    gui_->add(gap);
}

WidgetStatus Ui::add_area(std::string_view name, const AreaOptions& options, const detail::PainterType& type,
                          void* painter) {
    Gui& gui = *gui_;
    const Widget widget(gui, {.id = name,
                              .size = detail::field_size(gui),
                              .width = options.width,
                              .height = options.height,
                              .interactive = options.interactive,
                              .steps = options.steps,
                              .wheel = options.wheel});
    gui.page()[gui.last.index].clips_painter = true;
    gui.set_painter(gui.last.index, type, painter);
    return last();
}

} // namespace weft
