#pragma once

// A convex form against any other, terrain included, as if terrain had no seams. A convex target is one piece, 0.

#include "manifold.hpp"
#include "sweep.hpp"

#include <weft/core/function_ref.hpp>

namespace weft::detail::physics {

/// A segment of a chain, or something of a tile or a region.
struct Piece {
    std::uint32_t id = 0; ///< Stays the same from step to step, and differs from those of the pieces near it.
    bool one_way = false; ///< A one-way tile. The caller decides whether it counts.
    IVec2 cell;           ///< Of a tile.
};

/// The part of `make_form` for a `Chain` or `Tiles`.
[[nodiscard]] std::string make_terrain(const Geometry& shape, const TileGrid* grid, FormData& data);

/// For the solver: manifolds from `target` to `form`, in any order, whose normals never point into a neighbouring
/// piece.
void collide_pieces(const Form& target, const Form& form, float margin,
                    FunctionRef<void(const Piece& piece, const Manifold& manifold)> visit);

/// For triggers and queries: every piece within `margin`, buried or not, with its plain manifold.
void overlap_pieces(const Form& target, const Form& form, float margin,
                    FunctionRef<void(const Piece& piece, const Manifold& manifold)> visit);

using AcceptHit = FunctionRef<bool(const Piece& piece, const Hit& hit)>;

struct PieceHit {
    Hit hit;
    Piece piece;
};

/// The earliest `sweep` hit that is accepted. It costs as much as the pieces along the way, not those in its bounds.
[[nodiscard]] std::optional<PieceHit> sweep_pieces(const Form& target, const Form& mover, Vec2 motion, float skin,
                                                   AcceptHit accept);

/// The earliest `time_of_impact` that is accepted.
[[nodiscard]] std::optional<PieceHit> impact_with_pieces(const Form& target, const Form& mover, const Path& path,
                                                         float slop, AcceptHit accept);

} // namespace weft::detail::physics
