#pragma once

// Terrain is its exposed faces: a chain's segments, a region's edge, and what no neighbour hides of each tile's edges.
// All are in the terrain's own frame.

#include "hull.hpp"
#include "lane.hpp"
#include "terrain.hpp"

namespace weft::detail::physics {

/// The outward normal of an outline that goes clockwise.
[[nodiscard]] constexpr Vec2d normal_of(Vec2d tangent) {
    return -perpendicular(tangent);
}

/// A chain's face is solid on both sides, and any other only towards its normal.
struct Face {
    Face(Vec2d start, Vec2d end, const Piece& of)
        : from(start), to(end), tangent((end - start) / length(end - start)), piece(of) {}

    [[nodiscard]] Vec2d normal() const { return normal_of(tangent); }

    Vec2d from;
    Vec2d to;
    Vec2d tangent;
    Piece piece;
};

/// The tangents of the faces that lead to a face and on from it. Each is zero where the outline stops.
struct Neighbors {
    Vec2d before{};
    Vec2d after{};
};

using VisitFace = FunctionRef<void(const Face& face)>;

} // namespace weft::detail::physics
