#include "form.hpp"
#include "hull.hpp"

// A rounded form is its core, a strip along each face, and a sector of a disc at each corner.

namespace weft::detail::physics {
namespace {

Bulk bulk_of_rectangle(Vec2 half, float radius) {
    const float diagonal_squared = length_squared(half);
    const float core = 4 * half.x * half.y;
    Bulk bulk{.area = core,
              .moment = core * diagonal_squared / 3,
              .inner = math::min(half.x, half.y) + radius,
              .outer = math::sqrt(diagonal_squared) + radius};
    if (radius == 0) return bulk;

    const float radius_squared = radius * radius;
    for (const auto [along, out] : {half, Vec2{half.y, half.x}}) {
        const float strips = 4 * along * radius;
        bulk.area += strips;
        bulk.moment += strips * ((along * along + radius_squared) / 3 + out * (out + radius));
    }
    const float disc = math::pi * radius_squared;
    bulk.area += disc;
    bulk.moment += disc * (radius_squared / 2 + diagonal_squared) + radius_squared * radius * (half.x + half.y) * 8 / 3;
    return bulk;
}

/// The integrals of 1, of the position and of its square over an area.
struct Moments {
    double area = 0;
    Vec2d first{};
    double second = 0;

    /// Adds a piece whose own are measured from `place`.
    void add(Vec2d place, const Moments& piece) {
        area += piece.area;
        first = first + piece.first + place * piece.area;
        second += piece.second + 2 * dot(place, piece.first) + dot(place, place) * piece.area;
    }
};

Bulk bulk_of_polygon(const Form& form) {
    const std::vector<Vec2>& points = form.data->points;
    const std::vector<Vec2>& normals = form.data->normals;
    const Vec2d origin = widen(points[0]);
    const double radius = widen(form.radius);
    const double radius_squared = radius * radius;
    Moments sum;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t next = i + 1 < points.size() ? i + 1 : 0;
        const Vec2d from = widen(points[i]) - origin;
        const Vec2d to = widen(points[next]) - origin;
        const double triangle = cross(from, to) / 2;
        sum.add({}, {triangle, (from + to) * (triangle / 3), triangle * (dot(from, from + to) + dot(to, to)) / 6});
        if (radius == 0) continue;

        const double side = length(to - from);
        const double strip = side * radius;
        sum.add((from + to + widen(normals[i]) * radius) / 2, {strip, {}, strip * (side * side + radius_squared) / 12});
        const float angle = math::atan2(math::abs(cross(normals[i], normals[next])), dot(normals[i], normals[next]));
        const double sector = widen(angle) * radius_squared / 2;
        const Vec2d outward = perpendicular(widen(normals[i]) - widen(normals[next]));
        sum.add(to, {sector, outward * (radius_squared * radius / 3), sector * radius_squared / 2});
    }

    const Vec2d center = sum.first / sum.area;
    double inner = widen(math::infinity);
    double outer_squared = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2d arm = widen(points[i]) - origin - center;
        inner = math::min(inner, dot(arm, widen(normals[i])));
        outer_squared = math::max(outer_squared, dot(arm, arm));
    }
    return {narrow(sum.area), turned(narrow(origin + center), form.pose.turn),
            narrow(sum.second - sum.area * dot(center, center)), narrow(inner + radius),
            narrow(math::sqrt(outer_squared) + radius)};
}

} // namespace

Bulk bulk_of(const Form& form) {
    return form.kind == FormKind::Polygon ? bulk_of_polygon(form) : bulk_of_rectangle(form.half, form.radius);
}

} // namespace weft::detail::physics
