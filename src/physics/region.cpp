#include "region.hpp"

namespace weft::detail::physics {

Polygon polygon_of(const ConvexPiece& piece) {
    Polygon polygon;
    for (const Vec2d corner : piece) polygon.points.push_back(narrow(corner));
    return polygon;
}

Region::Region(std::vector<ConvexPiece> cut) {
    for (const ConvexPiece& piece : cut) {
        for (const Vec2d corner : piece)
            grain = math::max(grain, math::max(math::abs(corner.x), math::abs(corner.y)) / grains);
        FormData data;
        if (Form form; make_form(polygon_of(piece), {}, nullptr, &data, form).empty())
            pieces.push_back(std::move(data));
    }
    const double tolerance = grain * tile_tolerance;
    edges = exposed_edges(cut, tolerance);
    if (!has_area()) return;
    piece_tree.sort_and_build(pieces, [&](const FormData& piece) { return piece.bounds.grown(narrow(tolerance)); });
    edge_tree.sort_and_build(edges, [&](const Edge& edge) {
        return Bounds::around(narrow(edge.from)).joined(Bounds::around(narrow(edge.to))).grown(narrow(tolerance));
    });
}

void Region::each_face(const Lane& lane, VisitFace visit) const {
    edge_tree.search(lane, [&](std::size_t index) {
        const auto& [from, to] = edges[index];
        if (lane.meets(from, to)) visit({from, to, {.id = static_cast<std::uint32_t>(index)}});
    });
}

void Region::each_piece(const Lane& lane, FunctionRef<void(std::uint32_t id, const FormData& polygon)> visit) const {
    piece_tree.search(lane, [&](std::size_t index) { visit(static_cast<std::uint32_t>(index), pieces[index]); });
}

bool Region::holds(Vec2d point) const {
    const double tolerance = grain * tile_tolerance;
    bool held = false;
    each_piece({point, point}, [&](std::uint32_t /*id*/, const FormData& piece) {
        // The sides of a needle stay within the tolerance of each other far beyond its tip.
        bool inside = piece.bounds.grown(narrow(tolerance)).encloses(Bounds::around(narrow(point)));
        for (std::size_t i = 0; inside && i < piece.points.size(); ++i)
            inside = dot(point - widen(piece.points[i]), widen(piece.normals[i])) <= tolerance;
        held = held || inside;
    });
    return held;
}

void each_convex(const Form& form, const Bounds& near, FunctionRef<void(const Form& convex)> visit) {
    if (form.kind != FormKind::Region) return visit(form);
    const Pose center{(near.low + near.high) / 2};
    const Bounds local =
        bounds_of({.pose = form.pose.to_local(center), .half = (near.high - near.low) / 2, .kind = FormKind::Box});
    form.data->region->each_piece({widen(local.low), widen(local.high)},
                                  [&](std::uint32_t /*id*/, const FormData& polygon) {
                                      visit({.pose = form.pose, .kind = FormKind::Polygon, .data = &polygon});
                                  });
}

} // namespace weft::detail::physics
