#include "chain.hpp"

#include "tolerances.hpp"

#include <bit>
#include <cstring>

// Segments that follow each other lie near each other, so the bounds tree needs no sorting. It is a complete binary
// tree in an array: node `i` has the children `2i` and `2i + 1`, and the leaves hold the segments in order.

namespace weft::detail::physics {
namespace {

constexpr std::size_t leaf_segments = 4;

std::size_t segment_count(const Outline& outline) {
    return outline.points.size() - (outline.loop ? 0 : 1);
}

Vec2 point_at(const Outline& outline, std::size_t index) {
    return outline.points[index < outline.points.size() ? index : 0];
}

Face segment_at(const Outline& outline, std::size_t index) {
    return {
        widen(outline.points[index]), widen(point_at(outline, index + 1)), {.id = static_cast<std::uint32_t>(index)}};
}

/// Whether only rounding parts two points, so that a segment between them would lead in no true direction.
bool coincide(Vec2 one, Vec2 other) {
    const float largest = math::max(math::abs(one.x), math::abs(one.y));
    return distance(one, other) <= math::max(4e-7F * largest, 1e-6F);
}

/// Bit for bit, since 0 equals -0 and a cache must not choose between them.
bool same_points(const std::vector<Vec2>& one, const std::vector<Vec2>& other) {
    return !one.empty() && one.size() == other.size() &&
           std::memcmp(one.data(), other.data(), one.size() * sizeof(Vec2)) == 0; // NOLINT(*-memory-comparison)
}

void build_tree(Outline& outline) {
    const std::size_t count = segment_count(outline);
    const std::size_t leaves = std::bit_ceil((count + leaf_segments - 1) / leaf_segments);
    outline.tree.resize(2 * leaves);
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
        // A spare leaf is the last point, which adds nothing to its parents.
        const std::size_t first = math::min(leaf * leaf_segments, count);
        Bounds bounds = Bounds::around(point_at(outline, first));
        for (std::size_t i = first + 1; i <= math::min(first + leaf_segments, count); ++i)
            bounds = bounds.joined(Bounds::around(point_at(outline, i)));
        outline.tree[leaves + leaf] = bounds;
    }
    for (std::size_t node = leaves - 1; node > 0; --node)
        outline.tree[node] = outline.tree[2 * node].joined(outline.tree[2 * node + 1]);
    outline.bounds = outline.tree[1];
}

void search(const Outline& outline, std::size_t node, const Lane& lane, VisitFace visit) {
    if (const std::size_t leaves = outline.tree.size() / 2; node >= leaves) {
        const std::size_t first = (node - leaves) * leaf_segments;
        for (std::size_t i = first; i < math::min(first + leaf_segments, segment_count(outline)); ++i)
            if (lane.meets(widen(outline.points[i]), widen(point_at(outline, i + 1)))) visit(segment_at(outline, i));
        return;
    }
    const std::array spans{lane.span(outline.tree[2 * node]), lane.span(outline.tree[2 * node + 1])};
    const std::size_t nearer = spans[1].low < spans[0].low ? 1 : 0;
    for (const std::size_t child : {nearer, 1 - nearer})
        if (spans[child].width() >= 0 && spans[child].low <= lane.limit) search(outline, 2 * node + child, lane, visit);
}

} // namespace

std::string make_chain(const Chain& chain, Outline& outline) {
    if (chain.loop == outline.given_chain.loop && same_points(chain.points, outline.given_chain.points)) return {};
    outline.given_chain.points.clear();
    outline.grid = {};
    outline.solids = {};

    std::vector<Vec2>& points = outline.points;
    points.clear();
    for (const Vec2 point : chain.points) {
        if (!(math::abs(point.x) <= max_coordinate && math::abs(point.y) <= max_coordinate))
            return "its chain has a number that is NaN, infinite or beyond a billion";
        if (points.empty() || !coincide(points.back(), point)) points.push_back(point);
    }
    if (points.size() < 2) return "its chain has no size; give it at least two different points";

    // One that ends where it began is a loop, whatever it says.
    outline.loop = chain.loop;
    while (points.size() > 2 && coincide(points.back(), points.front())) {
        points.pop_back();
        outline.loop = true;
    }
    if (points.size() == 2) outline.loop = false;
    build_tree(outline);
    outline.given_chain = chain;
    return {};
}

void each_chain_face(const Outline& outline, const Lane& lane, VisitFace visit) {
    search(outline, 1, lane, visit);
}

Neighbours neighbours_in_chain(const Outline& outline, const Face& face) {
    const std::size_t count = segment_count(outline);
    const std::size_t index = face.piece.id;
    Neighbours neighbours;
    if (outline.loop || index > 0) neighbours.before = segment_at(outline, (index + count - 1) % count).tangent;
    if (outline.loop || index + 1 < count) neighbours.after = segment_at(outline, (index + 1) % count).tangent;
    return neighbours;
}

} // namespace weft::detail::physics
