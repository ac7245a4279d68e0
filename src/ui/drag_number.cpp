#include "number_entry.hpp"

#include <array>
#include <cmath>

namespace weft {
namespace detail {
namespace {

/// A press that moves less than this is a click.
constexpr float drag_threshold = 3;

struct DragNumberState {
    NumberEntry entry;
    bool pressed = false;
    bool dragging = false;
    float pointer = 0;
    // Apart, since a slow drag adds too little in a frame to change a great number. The caller may also take a few
    // frames to store what it is given.
    Exact start = 0;
    Exact change = 0;
};

class DragNumber {
public:
    DragNumber(const NumberRules& rules, double speed, std::string_view format)
        : rules_(rules), speed_(std::isfinite(speed) ? static_cast<Exact>(speed) : 0), format_(format) {}

    std::optional<Exact> run(Ui& ui, Gui& gui, WidgetSpec spec, Exact value) const {
        spec.size = field_size(gui);
        // Several often share a row.
        spec.size.x /= 2;
        spec.steps = true;
        Widget widget(gui, spec);
        const WidgetInput& input = widget.input();
        auto& state = widget.state<DragNumberState>();

        std::optional<Exact> wanted;
        if (state.entry.editing()) {
            wanted = state.entry.edit(gui, widget, rules_);
        } else {
            wanted = drag(state, input, value);
            if (input.steps != 0) wanted = step(input, wanted.value_or(value));
            const bool clicked = state.pressed && input.released && !state.dragging;
            if (input.released) state.pressed = false;
            if (clicked || input.activated || input.tabbed_to)
                state.entry.begin(gui, widget, wanted.value_or(value), rules_.kind());
        }

        if (state.entry.editing())
            state.entry.show(ui, gui, widget);
        else
            widget.paint(
                [text = keep(gui, text_of(wanted.value_or(value)))](const Brush& brush) { paint(brush, text); });
        return wanted;
    }

private:
    [[nodiscard]] Exact start_from(Exact value) const { return rules_.clamp(std::isfinite(value) ? value : 0); }

    [[nodiscard]] Exact speed_at(Exact value) const {
        if (speed_ != 0) return speed_;
        const Exact range = rules_.high() - rules_.low();
        const Exact least = rules_.kind() == NumberKind::Integer ? 0.25L : 0.01L;
        const Exact by_size = std::max(least, value == 0 ? 0 : decade_of(std::abs(value)) / 100);
        return std::max(rules_.step() / 8, range <= 1000 ? range / 300 : by_size);
    }

    std::optional<Exact> drag(DragNumberState& state, const WidgetInput& input, Exact value) const {
        if (input.pressed) state = {.pressed = true, .pointer = input.press_point.x, .start = start_from(value)};
        state.pressed = state.pressed && (input.pressed || input.held || input.released);
        const float travel = input.pointer.x - state.pointer;
        if (!state.pressed || !std::isfinite(travel) || travel == 0) return std::nullopt;
        if (!state.dragging && math::abs(travel) < drag_threshold) return std::nullopt;

        state.dragging = true;
        state.pointer = input.pointer.x;
        const Exact speed = speed_at(state.start) * pace_of(input.modifiers);
        // What is dragged past a limit is forgotten, so that turning back acts at once.
        state.change = std::clamp(state.change + static_cast<Exact>(travel) * speed, rules_.low() - state.start,
                                  rules_.high() - state.start);
        return rules_.settle(state.start + state.change, std::abs(speed));
    }

    [[nodiscard]] Exact step(const WidgetInput& input, Exact value) const {
        const Exact from = start_from(value);
        const Exact whole = rules_.kind() == NumberKind::Integer ? std::max(1.0L, rules_.step()) : rules_.step();
        if (whole > 0) return rules_.step_by(from, whole * input.steps * (input.modifiers.ctrl ? 10 : 1), 0);
        const Exact speed = std::abs(speed_at(from));
        if (speed == 0) return from;
        const Exact stride = decade_of(speed * 10) * pace_of(input.modifiers);
        return rules_.step_by(from, stride * input.steps, stride / 1000);
    }

    [[nodiscard]] std::string text_of(Exact value) const {
        if (!format_.empty()) return format_number(value, format_);
        if (rules_.kind() == NumberKind::Integer) return plain_number(value, 0, 0);
        const int decimals = decimals_of(rules_.step());
        return plain_number(value, std::max(1, decimals), std::max(3, decimals));
    }

    static void paint(const Brush& brush, std::string_view text) {
        const Theme& theme = brush.theme();
        const Rect bounds = brush.bounds();
        brush.box(bounds, BoxStyle::Field);
        TextOptions style = brush.text_style();
        style.align = Align::Center;

        // Arrows tell it from a text input, where the number leaves room for them.
        const float size = style.size * 0.2F;
        const float reach = bounds.size.x / 2 - theme.field_padding.x;
        const bool lit = brush.hovered() || brush.held() || brush.focused();
        if (brush.measure(text, style).x / 2 < reach - size * 2) {
            for (const float side : {-1.0F, 1.0F}) {
                const Vec2 tip = bounds.center() + Vec2{side * reach, 0};
                const std::array points{tip + Vec2{-side * size, -size}, tip, tip + Vec2{-side * size, size}};
                brush.polyline(points, {.color = lit ? theme.focus : theme.thumb, .width = 1.5F, .round_ends = true});
            }
        }
        brush.text_in(Rect::centered(bounds.center(), {std::max(0.0F, bounds.size.x - 4), bounds.size.y}), text, style);
        brush.focus_ring(bounds);
    }

    NumberRules rules_;
    Exact speed_;
    std::string_view format_;
};

} // namespace
} // namespace detail

template <class Wide>
bool Ui::drag_number(std::string_view label, Wide& value, const DragOptions<Wide>& options) {
    using detail::Exact;
    const detail::NumberRules rules(detail::number_kind<Wide>, static_cast<Exact>(*options.min),
                                    static_cast<Exact>(*options.max), options.step, 0);
    const detail::DragNumber number(rules, options.speed, options.format);
    const detail::WidgetSpec spec{.label = label, .id = options.id, .width = options.width};
    return detail::store(value, number.run(*this, *gui_, spec, static_cast<Exact>(value)));
}

template bool Ui::drag_number(std::string_view, float&, const DragOptions<float>&);
template bool Ui::drag_number(std::string_view, double&, const DragOptions<double>&);
template bool Ui::drag_number(std::string_view, std::int64_t&, const DragOptions<std::int64_t>&);
template bool Ui::drag_number(std::string_view, std::uint64_t&, const DragOptions<std::uint64_t>&);

} // namespace weft
