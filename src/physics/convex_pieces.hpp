#pragma once

// From polygons as people draw them to convex pieces, and from those to the edge of all that they cover.

#include "doubles.hpp"

#include <span>
#include <vector>

namespace weft::detail::physics {

/// Clockwise on screen, with 3 to `Polygon::max_points` true corners.
using ConvexPiece = std::vector<Vec2d>;

/// Of one outline or one tile, so that cutting it up is quick whatever it is like.
inline constexpr std::size_t max_drawn_points = 8192;

/// Adds pieces that cover what the points go round an odd number of times, which is what editors fill in. Adds none if
/// that has no area. The points are finite. False, with nothing added, if it crosses itself over a thousand times.
[[nodiscard]] bool cut_into_convex(std::span<const Vec2> points, std::vector<ConvexPiece>& pieces);

/// What is solid lies to its right on screen.
struct Edge {
    Vec2d from;
    Vec2d to;

    [[nodiscard]] Vec2d at(double part) const { return part == 1 ? to : from + (to - from) * part; }
};

/// The stretch of an edge, from 0 to 1, that a convex piece hides by holding it or by lying face to face with it.
[[nodiscard]] Extent hidden_by(std::span<const Vec2d> piece, const Edge& edge, double tolerance);

/// What the pieces do not hide of each other. It may reorder them. There is at least one.
[[nodiscard]] std::vector<Edge> exposed_edges(std::vector<ConvexPiece>& pieces, double tolerance);

/// Calls `visit(low, high)` for each stretch from 0 to 1 that is left bare, and is longer than `least`.
/// `each_cover(cover)` calls `cover(low, high)` for the stretches that are not, in any order.
template <class EachCover, class Visit>
void each_bare_stretch(double least, const EachCover& each_cover, const Visit& visit) {
    for (double at = 0; at < 1 - least;) {
        double covered_to = at;
        double next_cover = 1;
        each_cover([&](double low, double high) {
            if (high - low <= least) return;
            if (low <= at + least)
                covered_to = math::max(covered_to, high);
            else
                next_cover = math::min(next_cover, low);
        });
        if (covered_to == at) visit(at, next_cover);
        at = covered_to > at ? covered_to : next_cover;
    }
}

} // namespace weft::detail::physics
