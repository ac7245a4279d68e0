#include "chain.hpp"

#include "tolerances.hpp"

#include <cstring>

namespace weft::detail::physics {
namespace {

std::size_t segment_count(const FormData& data) {
    return data.points.size() - (data.loop ? 0 : 1);
}

Vec2 point_at(const FormData& data, std::size_t index) {
    return data.points[index < data.points.size() ? index : 0];
}

Face segment_at(const FormData& data, std::size_t index) {
    return {widen(data.points[index]), widen(point_at(data, index + 1)), {.id = static_cast<std::uint32_t>(index)}};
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

} // namespace

std::string make_chain(const Chain& chain, FormData& data) {
    if (chain.loop == data.given_chain.loop && same_points(chain.points, data.given_chain.points)) return {};
    data.given_chain.points.clear();
    data.grid = {};
    data.lattice = {};
    data.solids = {};
    data.bounds = {};

    std::vector<Vec2>& points = data.points;
    points.clear();
    for (const Vec2 point : chain.points) {
        if (!(math::abs(point.x) <= max_coordinate && math::abs(point.y) <= max_coordinate))
            return "its chain has a number that is NaN, infinite or beyond a billion";
        if (points.empty() || !coincide(points.back(), point)) points.push_back(point);
    }
    if (points.size() < 2) return "its chain has no size; give it at least two different points";

    // One that ends where it began is a loop, whatever it says.
    data.loop = chain.loop;
    while (points.size() > 2 && coincide(points.back(), points.front())) {
        points.pop_back();
        data.loop = true;
    }
    if (points.size() == 2) data.loop = false;
    data.tree.build(segment_count(data), [&](std::size_t index) {
        return Bounds::around(points[index]).joined(Bounds::around(point_at(data, index + 1)));
    });
    data.bounds = data.tree.bounds();
    data.given_chain = chain;
    return {};
}

void each_chain_face(const FormData& data, const Lane& lane, VisitFace visit) {
    data.tree.search(lane, [&](std::size_t index) {
        if (lane.meets(widen(data.points[index]), widen(point_at(data, index + 1)))) visit(segment_at(data, index));
    });
}

Neighbors neighbors_in_chain(const FormData& data, const Face& face) {
    const std::size_t count = segment_count(data);
    const std::size_t index = face.piece.id;
    Neighbors neighbors;
    if (data.loop || index > 0) neighbors.before = segment_at(data, (index + count - 1) % count).tangent;
    if (data.loop || index + 1 < count) neighbors.after = segment_at(data, (index + 1) % count).tangent;
    return neighbors;
}

} // namespace weft::detail::physics
