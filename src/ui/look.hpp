#pragma once

// Pieces that several widgets are drawn from.

#include <weft/ui/brush.hpp>

namespace weft::detail {

/// False, having drawn nothing, if the skin has no image.
bool draw_skin(const Brush& brush, Rect rect, const Skin& skin);
void draw_framed(const Brush& brush, Rect rect, Color fill, float radius);
void draw_shadow(const Brush& brush, Rect rect, float radius);
/// An arrowhead that points along `way`, which has length 1.
void draw_chevron(const Brush& brush, Vec2 center, Vec2 way, Color color);
/// Behind a selectable row or a tree node.
void draw_row(const Brush& brush, bool selected);
/// A row's text, and its detail at the right if there is room.
void write_row(const Brush& brush, Rect area, std::string_view text, const TextOptions& options,
               std::string_view detail);
/// `Brush::text_in`, over a shadow if it is `shadowed`.
void write_in(const Brush& brush, Rect area, std::string_view text, const TextOptions& options, bool shadowed);

/// At least `padding`, and enough to keep contents off the borders of the skin.
[[nodiscard]] Insets padding_within(const Skin& skin, Vec2 padding);
[[nodiscard]] TextOptions shadow_of(const TextOptions& options, const Theme& theme);
[[nodiscard]] Vec2 shadow_offset(const TextOptions& options);
[[nodiscard]] Rect inset_sides(Rect rect, float left, float right);

[[nodiscard]] inline float small_radius(const Theme& theme) {
    return theme.corner_radius * 0.75F;
}
[[nodiscard]] inline float ring_width(const Theme& theme) {
    return theme.text_size < 17 ? 1.5F : 2;
}
[[nodiscard]] inline float window_radius(const Theme& theme) {
    return theme.corner_radius * 1.25F;
}

} // namespace weft::detail
