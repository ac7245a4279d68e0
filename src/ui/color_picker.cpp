#include "color_wells.hpp"
#include "widget.hpp"

#include <charconv>

namespace weft {
namespace detail {
namespace {

struct PickerState {
    bool open = false;
    bool was_open = false; ///< At the press, which closes it before the click could.
    Hsv hsv;
    std::string hex;
    bool typing = false;
    Color before_typing;
};

std::string hex_of(Color color, bool alpha) {
    std::string hex = "#";
    for (const unsigned channel : {color.r, color.g, color.b, color.a})
        for (const unsigned digit : {channel / 16, channel % 16}) hex += "0123456789ABCDEF"[digit];
    if (!alpha || color.a == 255) hex.resize(7);
    return hex;
}

/// RGB, RGBA, RRGGBB or RRGGBBAA, with or without a '#'.
std::optional<Color> parse_hex_color(std::string_view text) {
    std::string digits;
    for (const char digit : text)
        if (digit != '#' && digit != ' ') digits += digit;
    if (digits.size() == 3 || digits.size() == 4)
        for (std::size_t i = digits.size(); i-- > 0;) digits.insert(i, 1, digits[i]);
    if (digits.size() == 6) digits += "ff";
    std::uint32_t rgba = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end) return std::nullopt;
    Color color = Color::from_hex(rgba >> 8U);
    color.a = static_cast<std::uint8_t>(rgba);
    return color;
}

/// From 0 to 1 each way, while the pointer works the widget.
std::optional<Vec2> pointed_share(const WidgetInput& input) {
    if (input.rect.empty() || !(input.pressed || input.held || input.released)) return std::nullopt;
    return Rect{{}, {1, 1}}.clamp(input.pointer / input.rect.size);
}

float stride_of(Modifiers held) {
    return (held.shift ? 1.0F : 5.0F) / 255 * (held.ctrl ? 5.0F : 1.0F);
}

/// The picker's popup. Each part returns whether it touched the colour.
class ColorPopup {
public:
    ColorPopup(Ui& ui, Gui& gui, PickerState& state) : ui_(&ui), gui_(&gui), state_(&state) {}

    void run(Color& color, bool alpha) {
        Hsv& hsv = state_->hsv;
        bool touched = shade();
        touched |= bar("Hue", hsv.hue, paint_hues);
        if (touched) color = hsv.color(color.a);
        float opacity = static_cast<float>(color.a) / 255;
        if (alpha && bar("Alpha", opacity, paint_opacities)) color = color.with_alpha(opacity);
        hex(color, alpha);
        hsv.follow(color);
    }

    [[nodiscard]] bool finished() const { return finished_; }

private:
    /// Up and down move the focus, so the square is entered, as a text is, before keys move its dot.
    bool shade() {
        const float width = theme_of(*gui_).text_size * 12;
        Widget widget(*gui_, {.id = "Shade", .size = {width, width * 2 / 3}, .steps = true});
        const WidgetInput& input = widget.input();
        Hsv& hsv = state_->hsv;
        const Vec2 before{hsv.saturation, 1 - hsv.value};
        Vec2 dot = pointed_share(input).value_or(before);
        dot.x += static_cast<float>(input.steps) * stride_of(input.modifiers);

        bool entered = input.has_keys || input.activated;
        for (const Keystroke& stroke : input.keystrokes) {
            const auto* key = std::get_if<KeyEvent>(&stroke.event);
            const auto* pad = std::get_if<PadButtonEvent>(&stroke.event);
            const auto is = [&](Key named, PadButton button) {
                return (key != nullptr && key->key == named) || (pad != nullptr && pad->button == button);
            };
            const auto push = [&](Key named, PadButton button) {
                return is(named, button) ? stride_of(stroke.modifiers) : 0;
            };
            dot += Vec2{push(Key::Right, PadButton::Right) - push(Key::Left, PadButton::Left),
                        push(Key::Down, PadButton::Down) - push(Key::Up, PadButton::Up)};
            const bool leaves = is(Key::Enter, PadButton::South) || is(Key::Escape, PadButton::East) ||
                                is(Key::Space, PadButton::Start) || is(Key::KeypadEnter, PadButton::South);
            if (leaves && (key == nullptr || !key->repeat)) entered = false;
        }
        if (entered && !input.has_keys) widget.take_keys();
        if (!entered && input.has_keys) widget.release_keys();

        dot = Rect{{}, {1, 1}}.clamp(dot);
        if (dot != before) hsv = {hsv.hue, dot.x, 1 - dot.y};
        finished_ |= input.finished || (dot != before && !input.keystrokes.empty());
        widget.paint([&hsv, entered](const Brush& brush) { paint_shades(brush, hsv, entered); });
        return dot != before;
    }

    bool bar(std::string_view name, float& share, void (*paint)(const Brush&, Hsv, float)) {
        Widget widget(*gui_, {.id = name, .size = {0, math::round(theme_of(*gui_).text_size * 0.9F)}, .steps = true});
        const WidgetInput& input = widget.input();
        const float before = share;
        share = pointed_share(input).value_or(Vec2{share, 0}).x;
        share = math::clamp(share + static_cast<float>(input.steps) * stride_of(input.modifiers), 0, 1);
        finished_ |= input.finished;
        widget.paint([paint, &hsv = state_->hsv, share](const Brush& brush) { paint(brush, hsv, share); });
        return share != before;
    }

    void hex(Color& color, bool alpha) {
        if (!state_->typing) {
            state_->hex = hex_of(color, alpha);
            state_->before_typing = color;
        }
        const TextInputResult typed = ui_->text_input("", state_->hex, {.id = "Hex", .max_length = 10});
        state_->typing = typed.editing;
        finished_ |= ui_->last().finished;
        if (!typed.changed) return;
        // A text that is no colour leaves the one from before, not one that it passed on the way.
        const std::uint8_t opacity = color.a;
        color = parse_hex_color(state_->hex).value_or(state_->before_typing);
        if (!alpha) color.a = opacity;
    }

    Ui* ui_;
    Gui* gui_;
    PickerState* state_;
    bool finished_ = false;
};

} // namespace
} // namespace detail

bool Ui::color_picker(std::string_view label, Color& color, const ColorPickerOptions& options) {
    detail::Gui& gui = *gui_;
    detail::Widget widget(gui, {.label = label, .id = options.id, .size = field_size(gui), .width = options.width});
    auto& state = widget.state<detail::PickerState>();
    const detail::WidgetInput& input = widget.input();
    if (input.pressed || input.activated) state.was_open = state.open;
    if (input.clicked) state.open = !state.was_open;
    state.open = state.open && widget.enabled();
    state.typing = state.typing && state.open;
    state.hsv.follow(color);

    const Color before = color;
    bool finished = false;
    if (const auto box = popup(options.id.empty() ? label : options.id, state.open)) {
        detail::ColorPopup parts(*this, gui, state);
        parts.run(color, options.alpha);
        finished = parts.finished();
    }
    widget.make_last();
    if (finished) widget.finish();
    widget.paint([shown = options.alpha ? color : color.with_alpha(1),
                  hex = keep(gui, detail::hex_of(color, options.alpha))](const Brush& brush) {
        detail::paint_swatch(brush, shown, hex);
    });
    return color != before;
}

} // namespace weft
