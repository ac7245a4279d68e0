#pragma once

// The shapes of objects, whether they are on a map or are what is solid of a tile.

#include "tiled_geometry.hpp"

namespace weft::detail::tilemap::tiled {

/// An object's shape as it is written, measured from its x and y. Nothing if it names none, which means a rectangle.
/// A box is left for `sized`, since it may come from a template.
[[nodiscard]] std::optional<Figure> read_figure(const Node& object);

/// A rectangle, an ellipse or a capsule given its box. With no width and no height it is a point.
[[nodiscard]] Figure sized(Figure figure, Vec2 size);

/// Clockwise, and exactly if it is by quarter turns.
[[nodiscard]] Vec2 turned(Vec2 vector, float degrees);

/// With each point `p` moved to `by.place(p)`. A box that would not stay upright becomes a polygon.
[[nodiscard]] Figure projected(Figure figure, const Projection& by);

/// The polygons that make it solid: none for a point, and a strip one pixel thick under each piece of an open line.
/// An upright piece has its strip on the side of `middle`.
[[nodiscard]] std::vector<std::vector<Vec2>> solid_parts(const Figure& figure, Vec2 middle);

} // namespace weft::detail::tilemap::tiled
