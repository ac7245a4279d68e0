#pragma once

// The shapes that collide. Each is measured from its entity, and moves and turns with it, but is never scaled.

#include <weft/core/vec.hpp>

#include <variant>
#include <vector>

namespace weft {

struct Circle {
    static constexpr const char* type_name = "weft::Circle";

    float radius = 0;
    Vec2 center;
};

struct Box {
    static constexpr const char* type_name = "weft::Box";

    Vec2 size;
    Vec2 center;
    float rotation = 0;
    float rounding = 0; ///< The radius of its corners, which stay within `size`.
};

/// Everything within `radius` of the line between two points.
struct Capsule {
    static constexpr const char* type_name = "weft::Capsule";

    Vec2 from;
    Vec2 to;
    float radius = 0;
};

/// Convex, with its points in either order. Repeated points and those along an edge do no harm.
struct Polygon {
    static constexpr const char* type_name = "weft::Polygon";
    static constexpr int max_points = 64;

    std::vector<Vec2> points;
    float rounding = 0; ///< How far it is grown on every side.
};

/// A line with no thickness and no mass, solid from both sides.
struct Segment {
    static constexpr const char* type_name = "weft::Segment";

    Vec2 from;
    Vec2 to;
};

/// Segments end to end, of any outline, over whose joints things slide without catching. It is solid from both sides,
/// and cannot be part of a dynamic body.
struct Chain {
    static constexpr const char* type_name = "weft::Chain";

    std::vector<Vec2> points;
    bool loop = false; ///< Joins the last point to the first.
};

/// The entity's `TileGrid`. A grid collides without this: name it to choose its layers and material. It cannot be part
/// of a dynamic body.
struct Tiles {
    static constexpr const char* type_name = "weft::Tiles";
};

using Geometry = std::variant<Circle, Box, Capsule, Polygon, Segment, Chain, Tiles>;

} // namespace weft
