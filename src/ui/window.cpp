#include "gui.hpp"
#include "look.hpp"

#include <cmath>

namespace weft {
namespace {

using detail::Element, detail::Flow, detail::Gui, detail::Widget, detail::WidgetId;

/// What the arrows do to a window whose title has been activated.
enum class Steering : std::uint8_t { Off, Move, Resize };

struct SteeringKey {
    Vec2 way;
    bool next = false;
    bool stop = false;
};

SteeringKey steering_key(const DeviceEvent& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    const auto* pad = std::get_if<PadButtonEvent>(&event);
    const auto is = [&](Key on_keyboard, PadButton on_pad) {
        return (key != nullptr && key->key == on_keyboard) || (pad != nullptr && pad->button == on_pad);
    };
    const auto axis = [](bool back, bool forth) { return forth ? 1.0F : back ? -1.0F : 0.0F; };
    const bool accepts =
        is(Key::Enter, PadButton::South) || is(Key::KeypadEnter, PadButton::South) || is(Key::Space, PadButton::South);
    return {.way = {axis(is(Key::Left, PadButton::Left), is(Key::Right, PadButton::Right)),
                    axis(is(Key::Up, PadButton::Up), is(Key::Down, PadButton::Down))},
            .next = accepts && !(key != nullptr && key->repeat),
            .stop = is(Key::Escape, PadButton::East)};
}

Steering after(Steering steering, const UiWindowOptions& options) {
    if (steering == Steering::Off && options.movable) return Steering::Move;
    return steering != Steering::Resize && options.resizable ? Steering::Resize : Steering::Off;
}

/// Moves and resizes the open window by the keys that its title has taken.
Steering steer(Gui& gui, Widget& title, const UiWindowOptions& options) {
    constexpr float stride = 16;
    auto& steering = title.state<Steering>();
    detail::Pane& pane = gui.page().panes[gui.here().pane];
    const detail::Pane* before = gui.shown().find_pane(pane.id);
    Rect actual = before != nullptr ? gui.shown()[before->root].rect : Rect{};

    for (const detail::Keystroke& stroke : title.input().keystrokes) {
        const SteeringKey key = steering_key(stroke.event);
        if (steering == Steering::Off && !title.input().activated) break;
        if (steering == Steering::Off) steering = after(steering, options);
        if (key.stop || key.next) steering = key.stop ? Steering::Off : after(steering, options);
        if (steering == Steering::Off) {
            title.release_keys();
            return steering;
        }
        if (key.way == Vec2{}) continue;
        Rect& rect = *pane.options.rect;
        if (steering == Steering::Move) {
            actual.position += key.way * stride;
        } else {
            const Vec2 most = gui.screen - actual.position;
            actual.size = Rect::from_corners(options.min_size, most).clamp(actual.size + key.way * stride);
            rect.size = actual.size;
        }
        rect.position = actual.position;
        pane.place->rect = rect;
    }
    if (steering == Steering::Off && title.input().activated) steering = after(steering, options);
    if (!title.input().has_keys) steering = Steering::Off;
    if (steering == Steering::Off) title.release_keys();
    return steering;
}

void add_title(Gui& gui, std::string_view title, const UiWindowOptions& options, float height) {
    const float width = gui.fonts.measure(title, detail::text_style(gui)).x + 2 * gui.theme.window_padding.x;
    Widget widget(
        gui,
        {.text = title, .id = "\1title", .size = {width, height}, .focusable = options.movable || options.resizable});
    Element& element = gui.page()[gui.last.index];
    element.chrome = true;
    element.moves_window = options.movable;
    element.steers_window = true;
    element.names[2] = detail::keep(gui, options.id);
    const std::string_view text = element.names[1];

    widget.paint([text, steering = steer(gui, widget, options)](const Brush& brush) {
        const float padding = brush.theme().window_padding.x;
        const std::string_view hint = steering == Steering::Move     ? "Move"
                                      : steering == Steering::Resize ? "Resize"
                                                                     : "";
        detail::write_row(brush, detail::inset_sides(brush.bounds(), padding, padding / 2), text, brush.text_style(),
                          hint);
        brush.focus_ring(brush.bounds().grown(-2));
    });
}

void add_close_button(Gui& gui, float height) {
    Widget widget(gui,
                  {.text = "Close window", .id = "\1close", .size = {height, height}, .grows = false, .spans = false});
    gui.page()[gui.last.index].chrome = true;
    widget.paint([](const Brush& brush) {
        const Theme& theme = brush.theme();
        const Rect box = brush.bounds().grown(-std::round(brush.bounds().size.y * 0.14F));
        const bool lit = brush.hovered() || brush.focused();
        if (lit) brush.rect(box, {.color = theme.hover.faded(2), .corner_radius = detail::small_radius(theme)});
        const float arm = theme.text_size * 0.23F;
        for (const Vec2 reach : {Vec2{arm, arm}, Vec2{arm, -arm}})
            brush.line(box.center() - reach, box.center() + reach,
                       {.color = lit ? theme.text : theme.text_muted,
                        .width = std::max(1.4F, arm * 0.36F),
                        .round_ends = true});
        brush.focus_ring(box);
    });
}

bool is_in_front(const Gui& gui, WidgetId window) {
    WidgetId front = WidgetId::None;
    for (const std::uint32_t index : gui.shown().stack)
        if (gui.shown().panes[index].kind == detail::PaneKind::Window) front = gui.shown().panes[index].id;
    return front == window;
}

void add_title_bar(Gui& gui, std::string_view title, const UiWindowOptions& options, WidgetId window) {
    const float height = gui.row_height() + gui.theme.field_padding.y;
    const std::size_t depth = gui.nest();
    gui.here().enabled = true;
    const detail::ElementIndex bar = gui.enter({.flow = Flow::Row, .spans = {true}});
    gui.paint(bar, [&gui, window](const Brush& brush) {
        const Theme& theme = brush.theme();
        const Rect rect = brush.bounds();
        if (detail::draw_skin(brush, rect, theme.skins.title) || theme.skins.window.image || theme.skins.panel.image)
            return;
        const float radius = detail::window_radius(theme);
        brush.clipped(rect, [&] {
            brush.rect({rect.position, rect.size + Vec2{0, 2 * radius}},
                       {.color = is_in_front(gui, window) ? theme.title_active : theme.title, .corner_radius = radius});
        });
    });
    add_title(gui, title, options, height);
    if (options.open != nullptr) add_close_button(gui, height);
    gui.unnest(depth);
}

/// Asks before the window is built, so that it is gone in the frame of the click.
bool was_closed(const Gui& gui, WidgetId window) {
    return gui.inbox.read(Gui::first_id_within(window, "\1close")).clicked;
}

} // namespace

Ui::Scope Ui::window(std::string_view title, const UiWindowOptions& options) {
    Gui& gui = *gui_;
    const WidgetId id = gui.make_pane_id(detail::PaneKind::Window, options.id.empty() ? title : options.id);
    if (options.open != nullptr && was_closed(gui, id)) *options.open = false;
    if (gui.hidden() || (options.open != nullptr && !*options.open)) return {gui, gui.nest_hidden(), false};

    const std::size_t depth = gui.nest();
    gui.name_path(title);
    if (!options.id.empty()) gui.name_path(options.id);
    auto& place = gui.memory.get<detail::WindowPlace>(id, detail::GuiMemory::Span::Lasting);
    const detail::Pane& pane =
        gui.enter_pane({.kind = detail::PaneKind::Window,
                        .id = id,
                        .options = {.navigable = options.navigable, .rect = place.rect.value_or(options.rect)},
                        .place = &place,
                        .min_size = options.min_size,
                        .resizable = options.resizable},
                       {});
    if (options.raise) {
        gui.focus.raise(pane);
        gui.focus.choose(id);
    }
    add_title_bar(gui, title, options, id);

    const WidgetId body = gui.make_id("\1body");
    const Vec2 padding = gui.theme.window_padding;
    gui.here().height_limit = pane.options.rect->size.y;
    gui.enter({.flow = Flow::Column,
               .id = body,
               .length = {grow(), grow()},
               .padding = {padding.x, padding.y, padding.x, padding.y},
               .spacing = gui.theme.spacing,
               .scrolling = &gui.memory.get<detail::Scrolling>(body, detail::GuiMemory::Span::Lasting)});
    return {gui, depth};
}

} // namespace weft
