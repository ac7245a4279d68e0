#pragma once

#include "projection.hpp"
#include "quad_batch.hpp"

#include <vector>

namespace weft::detail {

/// Turns polygons and polylines into quads. It cuts a path's bounds into tiles that each know only the edges that
/// matter there, and the shader measures the distance to those. Tiles do not overlap, so no pixel is covered twice,
/// and nothing is triangulated, so no shape is too tangled.
class PathPainter {
public:
    explicit PathPainter(QuadBatch& batch) : batch_(&batch) {}

    void paint(const PathCommand& path, std::span<const Vec2> points, Blend blend, const Projection& view);

private:
    struct Edge {
        Vec2 from;
        Vec2 to;
        bool flat_start = false;
        bool flat_end = false;
    };

    /// Returns the path's bounds, unless it draws nothing.
    std::optional<Rect> trace(const PathCommand& path, std::span<const Vec2> points, const Projection& view);
    void flatten_ends(float extent);
    /// The edges from `first` on are those of a tile around this one.
    void cover(Rect tile, std::size_t first);
    /// Appends those that matter in the tile, and returns how many of them pass near it.
    std::size_t narrow(Rect tile, std::size_t first);
    void emit(Rect tile, std::span<const Edge> edges);

    QuadBatch* batch_;
    std::vector<Edge> edges_; ///< A stack, with a list for each tile that is being cut.
    std::vector<Vec4> packed_;
    bool polygon_ = false;
    bool sharp_ = false;
    float thickness_ = 0; ///< How far from an edge a line or an outline reaches. Zero for a filled polygon.
    Color color_;
    Vec4 whole_; ///< The bounds of its ink.
};

} // namespace weft::detail
