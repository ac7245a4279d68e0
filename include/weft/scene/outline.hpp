#pragma once

#include <weft/core/rect.hpp>

#include <cstdint>
#include <vector>

namespace weft {

/// A shape as it was drawn in an editor, measured from its entity.
struct Figure {
    static constexpr const char* type_name = "weft::Figure";

    enum class Kind : std::uint8_t { Point, Rectangle, Ellipse, Capsule, Polygon, Polyline };

    Kind kind = Kind::Point;
    Rect box;                 ///< That a rectangle, an ellipse or a capsule fills. A point is at its position.
    std::vector<Vec2> points; ///< Of a polygon, which may be concave, or of a polyline.

    /// Its edge as a list of points, with curves cut into at most `segments` lines. Only a polyline's is open.
    [[nodiscard]] std::vector<Vec2> path(int segments = 24) const;

    friend bool operator==(const Figure&, const Figure&) = default;
};

/// The entity's shape as plain data, such as a zone or a route. It is not drawn. With physics, a `Collider` beside it
/// that has no shape of its own is given this one.
struct Outline {
    static constexpr const char* type_name = "weft::Outline";

    std::vector<Figure> figures; ///< Several only for a tile that has several collision shapes.

    friend bool operator==(const Outline&, const Outline&) = default;
};

} // namespace weft
