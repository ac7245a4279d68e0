#include "bounds_tree.hpp"
#include "convex_pieces.hpp"
#include "face.hpp"

namespace weft::detail::physics {

Extent hidden_by(std::span<const Vec2d> piece, const Edge& edge, double tolerance) {
    Extent hidden{0, 1};
    for (std::size_t i = 0; i < piece.size(); ++i) {
        const Face side(piece[i], piece[i + 1 < piece.size() ? i + 1 : 0], {});
        const double start = dot(edge.from - side.from, side.normal());
        const double end = dot(edge.to - side.from, side.normal());
        if (math::max(math::abs(start), math::abs(end)) <= tolerance) {
            if (dot(edge.to - edge.from, side.tangent) > 0) return {};
        } else if (start > 0 && end > 0) {
            return {};
        } else if (start > 0) {
            hidden.low = math::max(hidden.low, start / (start - end));
        } else if (end > 0) {
            hidden.high = math::min(hidden.high, start / (start - end));
        }
    }
    return hidden;
}

std::vector<Edge> exposed_edges(std::vector<ConvexPiece>& pieces, double tolerance) {
    BoundsTree tree;
    tree.sort_and_build(pieces, [&](const ConvexPiece& piece) {
        Bounds bounds = Bounds::around(narrow(piece[0]));
        for (const Vec2d corner : piece) bounds = bounds.joined(Bounds::around(narrow(corner)));
        return bounds;
    });
    const Vec2d slack{2 * tolerance, 2 * tolerance};
    std::vector<Edge> edges;
    std::vector<Extent> covers;
    for (const ConvexPiece& piece : pieces) {
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const Edge edge{piece[i], piece[(i + 1) % piece.size()]};
            covers.clear();
            Lane lane{edge.from - slack, edge.from + slack, edge.to - edge.from};
            tree.search(lane, [&](std::size_t other) {
                const Extent hidden = &pieces[other] != &piece ? hidden_by(pieces[other], edge, tolerance) : Extent{};
                if (hidden.width() > 0) covers.push_back(hidden);
                if (hidden.width() == 1) lane.limit = -1;
            });
            each_bare_stretch(
                tolerance / length(edge.to - edge.from),
                [&](const auto& cover) {
                    for (const Extent& hidden : covers) cover(hidden.low, hidden.high);
                },
                [&](double low, double high) { edges.push_back({edge.at(low), edge.at(high)}); });
        }
    }
    return edges;
}

} // namespace weft::detail::physics
