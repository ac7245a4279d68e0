#include "form.hpp"

#include "hull.hpp"
#include "ranges.hpp"
#include "terrain.hpp"
#include "tolerances.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::detail::physics {
namespace {

[[gnu::cold]] std::string out_of_range(std::string_view shape) {
    return concat("its ", shape, " has a number that is NaN, infinite or beyond a billion");
}

std::string place(const Circle& circle, const Pose& pose, Form& form) {
    if (!in_range(circle.radius) || !in_range(circle.center)) return out_of_range("circle");
    if (circle.radius < least_size) return "its circle has no size; give it a radius above 0";
    form = {.pose = {pose.to_world(circle.center), pose.turn}, .radius = circle.radius};
    return {};
}

std::string place(const Box& box, const Pose& pose, Form& form) {
    if (!in_range(box.size) || !in_range(box.center) || !in_range(box.rotation) || !in_range(box.rounding))
        return out_of_range("box");
    const float shorter = math::min(box.size.x, box.size.y);
    if (shorter < least_size) return "its box has no size; give it a width and a height above 0";
    if (box.rounding < 0 || box.rounding > shorter / 2)
        return "its box's rounding must be from 0 to half its shorter side";
    form = {pose.to_world({box.center, turn_of(box.rotation)}), box.size / 2 - Vec2{box.rounding, box.rounding},
            box.rounding, FormKind::Box};
    if (form.half.x > 0 && form.half.y > 0) return {};

    // It is so round that it has no flat ends.
    if (form.half.y > 0) {
        form.half = {form.half.y, 0};
        form.pose.turn = perpendicular(form.pose.turn);
    }
    form.kind = form.half.x > 0 ? FormKind::Capsule : FormKind::Circle;
    return {};
}

Form capsule_between(Vec2 from, Vec2 to, float radius, const Pose& pose) {
    const Vec2 center = (from + to) / 2;
    const Vec2d line = widen(to) - widen(from);
    const double size = length(line);
    if (size < widen(least_size)) return {.pose = {pose.to_world(center), pose.turn}, .radius = radius};
    return {pose.to_world({center, narrow(line / size)}), {narrow(size / 2), 0}, radius, FormKind::Capsule};
}

std::string place(const Capsule& capsule, const Pose& pose, Form& form) {
    if (!in_range(capsule.from) || !in_range(capsule.to) || !in_range(capsule.radius)) return out_of_range("capsule");
    if (capsule.radius < least_size) return "its capsule has no size; give it a radius above 0, or use a Segment";
    form = capsule_between(capsule.from, capsule.to, capsule.radius, pose);
    return {};
}

std::string place(const Segment& segment, const Pose& pose, Form& form) {
    if (!in_range(segment.from) || !in_range(segment.to)) return out_of_range("segment");
    form = capsule_between(segment.from, segment.to, 0, pose);
    return form.kind == FormKind::Capsule ? "" : "its segment has no size; give it two different ends";
}

Vec2 farthest_from(Vec2 point, const std::vector<Vec2>& points) {
    return std::ranges::max(points, {}, [&](Vec2 other) { return distance_squared(point, other); });
}

/// Whether `middle` adds nothing to the edge from `start` to `end`.
bool lies_between(Vec2d start, Vec2d middle, Vec2d end, double tolerance) {
    const Vec2d edge = end - start;
    return math::abs(cross(edge, middle - start)) <= tolerance * length(edge) && dot(middle - start, end - middle) >= 0;
}

/// Goes once round from `start`, which is a true corner, leaving out repeated points and those along an edge.
void keep_corners(const std::vector<Vec2>& points, Vec2 start, double tolerance, std::vector<Vec2>& corners) {
    const auto first = static_cast<std::size_t>(std::ranges::find(points, start) - points.begin());
    corners.assign(1, start);
    for (std::size_t i = 1; i <= points.size(); ++i) {
        const Vec2 point = points[(first + i) % points.size()];
        if (length(widen(point) - widen(corners.back())) <= tolerance) continue;
        while (corners.size() > 1 &&
               lies_between(widen(corners.end()[-2]), widen(corners.back()), widen(point), tolerance))
            corners.pop_back();
        corners.push_back(point);
    }
    corners.pop_back(); // The start again.
}

/// Puts the corners of a convex polygon in clockwise order, and returns false for any other.
bool wind_clockwise(std::vector<Vec2>& corners) {
    const std::size_t count = corners.size();
    const auto edge = [&](std::size_t i) { return widen(corners[(i + 1) % count]) - widen(corners[i % count]); };
    if (cross(edge(0), edge(1)) < 0) std::ranges::reverse(corners);
    int laps = 0; // A star turns the same way at every corner too, but goes round more than once.
    for (std::size_t i = 0; i < count; ++i) {
        if (cross(edge(i), edge(i + 1)) <= 0) return false;
        laps += edge(i).y < 0 && edge(i + 1).y >= 0 ? 1 : 0;
    }
    return laps == 1;
}

std::string make_polygon(const std::vector<Vec2>& points, FormData& data) {
    if (points.size() < 3) return "its polygon has no size; give it at least 3 points";
    if (points == data.given) return {};
    if (data.given.empty()) data = {}; // Terrain must not take what is left for its own work.

    if (!std::ranges::all_of(points, [](Vec2 point) { return in_range(point); })) return out_of_range("polygon");
    const double tolerance = rounding_of(points);
    const Vec2 start = farthest_from(points[0], points);
    const Vec2d across = widen(farthest_from(start, points)) - widen(start);
    const auto off_the_line = [&](Vec2 point) {
        return math::abs(cross(across, widen(point) - widen(start))) > tolerance * length(across);
    };
    constexpr const char* flat = "its polygon has no size; give it points that are not all on one line";
    if (std::ranges::none_of(points, off_the_line)) return flat;

    data.given.clear();
    std::vector<Vec2>& corners = data.points;
    keep_corners(points, start, tolerance, corners);
    std::string problem;
    if (corners.size() < 3) {
        problem = flat;
    } else if (!wind_clockwise(corners)) {
        problem = "its polygon is concave or crosses itself; make it an Outline, or the convex parts of a Compound";
    } else if (corners.size() > std::size_t{Polygon::max_points}) {
        problem =
            concat("its polygon has more than ", Polygon::max_points, " corners; split it into parts of a Compound");
    }
    if (!problem.empty()) {
        corners.clear();
        return problem;
    }

    data.normals.clear();
    data.bounds = Bounds::around(corners[0]);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2d edge = widen(corners[(i + 1) % corners.size()]) - widen(corners[i]);
        data.normals.push_back(narrow(-perpendicular(edge) / length(edge)));
        data.bounds = data.bounds.joined(Bounds::around(corners[i]));
    }
    data.given = points;
    return {};
}

} // namespace

double rounding_of(std::span<const Vec2> points) {
    float largest = 0;
    for (const Vec2 point : points) largest = math::max(largest, math::max(math::abs(point.x), math::abs(point.y)));
    return widen(math::max(4e-7F * largest, least_size));
}

std::string make_form(const Geometry& shape, const Pose& pose, const TileGrid* grid, FormData* data, Form& form) {
    if (!in_range(pose.position)) return "its position is NaN, infinite or beyond a billion";
    if (!is_finite(pose.turn)) return "its rotation is NaN or infinite";
    if (const auto* box = std::get_if<Box>(&shape)) return place(*box, pose, form);
    if (const auto* circle = std::get_if<Circle>(&shape)) return place(*circle, pose, form);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) return place(*capsule, pose, form);
    if (const auto* segment = std::get_if<Segment>(&shape)) return place(*segment, pose, form);
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        if (!in_range(polygon->rounding)) return out_of_range("polygon");
        if (polygon->rounding < 0) return "its polygon's rounding must not be below 0";
        form = {.pose = pose, .radius = polygon->rounding, .kind = FormKind::Polygon, .data = data};
        return make_polygon(polygon->points, *data);
    }
    if (!data->given.empty()) *data = {};
    const FormKind kind = std::holds_alternative<Chain>(shape) ? FormKind::Chain : FormKind::Tiles;
    form = {.pose = pose, .kind = kind, .data = data};
    return make_terrain(shape, grid, *data);
}

Bounds bounds_from_data(const Form& form) {
    const FormData& data = *form.data;
    Bounds bounds = data.bounds;
    if (form.pose.turn != Vec2{1, 0}) {
        const auto enclose = [&](const auto& points) {
            bounds = Bounds::around(turned(points[0], form.pose.turn));
            for (const Vec2 point : points) bounds = bounds.joined(Bounds::around(turned(point, form.pose.turn)));
        };
        const auto [low, high] = data.bounds;
        if (form.is_terrain())
            enclose(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}});
        else
            enclose(data.points);
    }
    bounds = bounds.grown(form.radius);
    return {bounds.low + form.pose.position, bounds.high + form.pose.position};
}

} // namespace weft::detail::physics
