#include "gui.hpp"
#include "number_entry.hpp"
#include "slider_picture.hpp"

#include <weft/draw/fonts.hpp>

#include <cmath>

namespace weft {
namespace detail {
namespace {

struct SliderState {
    NumberEntry entry;
    bool sliding = false;
    Exact share = 0; ///< Where the pointer has taken the thumb, which may be beyond an end.
    float pointer = 0;
    float number_width = 0; ///< As it was last painted.
};

/// The room for the numbers of a pane's sliders, which they share so that their tracks end together.
struct SliderNumbers {
    double seconds = -1; ///< Of the frame that `width` is for.
    float width = 0;
};

/// Complete once all of the frame's sliders have been called.
const float& share_number_width(Gui& gui, const Widget& widget, float width) {
    const bool alone = gui.hidden() || gui.in_row() || width == 0;
    auto& numbers = gui.memory.get<SliderNumbers>(alone ? widget.id() : gui.page().panes[gui.here().pane].id);
    if (std::exchange(numbers.seconds, gui.seconds) != gui.seconds) numbers.width = 0;
    numbers.width = std::max(numbers.width, width);
    return numbers.width;
}

/// Turns values into shares of the track, from 0 at its left to 1 at its right, and back.
class SliderScale {
public:
    SliderScale(const NumberRules& rules, bool reversed, bool logarithmic)
        : left_(reversed ? rules.high() : rules.low()), right_(reversed ? rules.low() : rules.high()) {
        if (!logarithmic || left_ == right_) return;
        // The inverse hyperbolic sine is a logarithm but for a straight part around zero, which a range may cross.
        const auto [least, most] = std::minmax({std::abs(left_), std::abs(right_)});
        knee_ = left_ * right_ > 0 ? least / 1e9L : most / 1e3L;
    }

    [[nodiscard]] Exact share_of(Exact value) const {
        if (left_ == right_ || std::isnan(value)) return 0;
        return std::clamp((bend(value) - bend(left_)) / (bend(right_) - bend(left_)), 0.0L, 1.0L);
    }

    [[nodiscard]] Exact value_at(Exact share) const {
        if (!(share > 0 && share < 1)) return share >= 1 ? right_ : left_;
        const Exact bent = bend(left_) + (bend(right_) - bend(left_)) * share;
        return knee_ > 0 ? std::sinh(bent) * knee_ : bent;
    }

    /// How much the value changes over a small share of the track.
    [[nodiscard]] Exact change_at(Exact share, Exact distance) const {
        const Exact from = std::max(0.0L, std::min(share, 1 - distance));
        return std::abs(value_at(from + distance) - value_at(from));
    }

    [[nodiscard]] int direction() const { return right_ < left_ ? -1 : 1; }

private:
    [[nodiscard]] Exact bend(Exact value) const { return knee_ > 0 ? std::asinh(value / knee_) : value; }

    Exact left_;
    Exact right_;
    Exact knee_ = 0;
};

class Slider {
public:
    Slider(NumberKind kind, Exact min, Exact max, const SliderOptions& options)
        : options_(options), rules_(kind, min, max, options.step, std::min(min, max)),
          scale_(rules_, min > max, options.logarithmic), usable_(!std::isnan(min) && !std::isnan(max)) {}

    std::optional<Exact> run(Ui& ui, Gui& gui, std::string_view label, Exact value) const {
        Widget widget(gui, {.label = label,
                            .id = options_.id,
                            .size = field_size(gui),
                            .width = options_.width,
                            .enabled = usable_,
                            .steps = true});
        const WidgetInput& input = widget.input();
        auto& state = widget.state<SliderState>();
        const float& number_width = share_number_width(gui, widget, widest_number(gui));
        const SliderParts parts({{}, input.rect.size}, theme_of(gui), state.number_width);

        std::optional<Exact> wanted;
        if (state.entry.editing()) {
            wanted = state.entry.edit(gui, widget, rules_);
        } else if (input.activated || (input.released && parts.number.contains(input.press_point) && input.clicked)) {
            state.entry.begin(gui, widget, value, rules_.kind());
        } else {
            wanted = slide(state, input, parts, value);
            if (input.steps != 0) wanted = step(input, wanted.value_or(value));
        }

        value = wanted.value_or(value);
        if (state.entry.editing())
            state.entry.show(ui, gui, widget);
        else
            widget.paint([share = scale_.share_of(value), text = keep(gui, text_of(value)), &number_width,
                          &state](const Brush& brush) {
                state.number_width = number_width;
                paint_slider(brush, number_width, share, text);
            });
        return wanted;
    }

private:
    std::optional<Exact> slide(SliderState& state, const WidgetInput& input, const SliderParts& parts,
                               Exact value) const {
        bool moved = false;
        if (input.pressed) {
            state.sliding = !parts.number.contains(input.press_point);
            state.pointer = input.press_point.x;
            state.share = scale_.share_of(value);
            // Taking hold of the thumb does not move it.
            moved = !std::isfinite(value) || math::abs(state.pointer - parts.thumb(state.share).x) > parts.radius;
            if (moved) state.share = static_cast<Exact>((state.pointer - parts.start.x) / parts.length);
        }
        state.sliding = state.sliding && (input.pressed || input.held || input.released);
        if (!state.sliding) return std::nullopt;

        const Exact per_unit = (input.modifiers.shift ? 0.1L : 1) / static_cast<Exact>(parts.length);
        const float travel = input.pointer.x - std::exchange(state.pointer, input.pointer.x);
        if (std::isfinite(travel)) state.share += static_cast<Exact>(travel) * per_unit;
        if (!moved && travel == 0) return std::nullopt;
        const Exact share = input.modifiers.ctrl ? std::round(state.share * 10) / 10 : state.share;
        // A float's rounding must not keep the thumb from an end.
        const Exact snapped = std::abs(share - std::round(share)) < 1e-5L ? std::round(share) : share;
        return rules_.settle(scale_.value_at(snapped), scale_.change_at(share, per_unit) * 3);
    }

    [[nodiscard]] Exact step(const WidgetInput& input, Exact value) const {
        const Exact from = std::isnan(value) ? scale_.value_at(0) : rules_.clamp(value);
        const Exact steps = input.steps * pace_of(input.modifiers);
        const bool counts = rules_.kind() == NumberKind::Integer && rules_.high() - rules_.low() <= 100;
        if ((rules_.step() > 0 || counts) && !options_.logarithmic) {
            const Exact whole = input.modifiers.shift ? input.steps : steps;
            const Exact unit = rules_.step() > 0 ? rules_.step() : 1;
            return rules_.step_by(from, whole * unit * scale_.direction(), 0);
        }
        constexpr Exact stride = 0.05L;
        const Exact share = scale_.share_of(from) + steps * stride;
        Exact change = scale_.value_at(share) - from;
        if (std::abs(change) < rules_.step()) change = input.steps * rules_.step() * scale_.direction();
        return rules_.step_by(from, change, scale_.change_at(share, stride * pace_of(input.modifiers)) / 10);
    }

    [[nodiscard]] std::string text_of(Exact value) const {
        if (!options_.format.empty()) return format_number(value, options_.format);
        if (rules_.kind() == NumberKind::Integer) return plain_number(value, 0, 0);
        if (rules_.step() > 0) return plain_number(value, decimals_of(rules_.step()), decimals_of(rules_.step()) + 1);
        // Three digits of the range, or on a logarithmic scale of the value, and one more if it says something.
        const Exact size = options_.logarithmic ? std::abs(value) : rules_.high() - rules_.low();
        const int decimals = size > 0 && size < 100 ? decimals_of(decade_of(size) / 100) : 0;
        return plain_number(value, options_.logarithmic ? 0 : decimals, decimals + 1);
    }

    /// Of the limits and not of the value, so that the track keeps still.
    [[nodiscard]] float widest_number(Gui& gui) const {
        const TextOptions style = text_style(gui);
        float width = 0;
        for (const Exact share : {0.0L, 0.0887L, 0.8887L, 1.0L})
            width = std::max(width, fonts_of(gui).measure(text_of(rules_.settle(scale_.value_at(share))), style).x);
        return width > 0 ? math::ceil(std::max(width + style.size / 4, style.size * 2.75F)) : 0;
    }

    SliderOptions options_;
    NumberRules rules_;
    SliderScale scale_;
    bool usable_;
};

} // namespace
} // namespace detail

template <class Wide>
bool Ui::slide_number(std::string_view label, Wide& value, Wide min, Wide max, const SliderOptions& options) {
    using detail::Exact;
    const detail::Slider slider(detail::number_kind<Wide>, static_cast<Exact>(min), static_cast<Exact>(max), options);
    return detail::store(value, slider.run(*this, *gui_, label, static_cast<Exact>(value)));
}

template bool Ui::slide_number(std::string_view, float&, float, float, const SliderOptions&);
template bool Ui::slide_number(std::string_view, double&, double, double, const SliderOptions&);
template bool Ui::slide_number(std::string_view, std::int64_t&, std::int64_t, std::int64_t, const SliderOptions&);
template bool Ui::slide_number(std::string_view, std::uint64_t&, std::uint64_t, std::uint64_t, const SliderOptions&);

} // namespace weft
