#pragma once

#include <weft/sim/field_history.hpp>
#include <weft/ui/brush.hpp>

namespace weft::detail {

/// Ticks from left to right across a rectangle.
struct TimeAxis {
    Tick first = 0;
    Tick last = 0;

    [[nodiscard]] double length() const { return static_cast<double>(std::max<Tick>(last - first, 1)); }
    [[nodiscard]] float x_of(Tick tick, Rect area) const;
    /// The nearest tick on it to a distance from the rectangle's left.
    [[nodiscard]] Tick tick_at(float x, Rect area) const;
};

/// What the timeline shows under its buttons.
struct TimePicture {
    TimeAxis axis;
    Tick present = 0;
    std::optional<Tick> hovered;
    const FieldHistory* history = nullptr;
    std::string note; ///< In place of a plot.

    void operator()(const Brush& brush) const;
};

} // namespace weft::detail
