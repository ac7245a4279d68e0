#pragma once

// Terrain that fills any area: the closed figures of an outline, taken as one.

#include "face.hpp"

namespace weft::detail::physics {

struct Region {
    /// There is at least one piece.
    explicit Region(std::vector<ConvexPiece> cut);

    /// Visits the faces whose bounds lie in the lane, roughly from near to far.
    void each_face(const Lane& lane, VisitFace visit) const;
    /// The same for at least those convex pieces, which are measured from the region's pose.
    void each_piece(const Lane& lane, FunctionRef<void(std::uint32_t id, const FormData& polygon)> visit) const;
    [[nodiscard]] bool holds(Vec2d point) const;
    /// False if it is all slivers, in which case it must not be searched.
    [[nodiscard]] bool has_area() const { return !pieces.empty() && !edges.empty(); }

    static constexpr int grains = 128; ///< Between its pose and its farthest point.

    double grain = 0; ///< Stands in for the size of a cell, from which the tolerances of tiles follow.
    std::vector<FormData> pieces;
    std::vector<Edge> edges;
    BoundsTree piece_tree;
    BoundsTree edge_tree;
};

[[nodiscard]] Polygon polygon_of(const ConvexPiece& piece);

/// Calls `visit` with a convex form itself, or with at least those pieces of a region that lie in `near` of the world.
void each_convex(const Form& form, const Bounds& near, FunctionRef<void(const Form& convex)> visit);

} // namespace weft::detail::physics
