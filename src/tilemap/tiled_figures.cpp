#include "tiled_figures.hpp"

namespace weft::detail::tilemap::tiled {
namespace {

bool is_path(const Figure& figure) {
    return figure.kind == Figure::Kind::Polygon || figure.kind == Figure::Kind::Polyline;
}

/// More than rounding gives a flat figure that was turned.
bool has_area(const std::vector<Vec2>& points) {
    for (std::size_t at = 2; at < points.size(); ++at)
        if (math::abs(cross(points[at - 1] - points[0], points[at] - points[0])) > 0.01F) return true;
    return false;
}

} // namespace

std::optional<Figure> read_figure(const Node& object) {
    if (object.flag("point")) return Figure{Figure::Kind::Point};
    if (object.flag("capsule")) return Figure{Figure::Kind::Capsule};
    if (object.flag("ellipse")) return Figure{Figure::Kind::Ellipse};
    const bool closed = object.has("polygon");
    if (!closed && !object.has("polyline")) return {};
    Figure figure{closed ? Figure::Kind::Polygon : Figure::Kind::Polyline};
    for (const Node& point : object.list(closed ? "polygon" : "polyline")) {
        if (point.text("x").empty() || point.text("y").empty()) point.fail("has a point that lacks its x or its y");
        figure.points.push_back(point.point("x", "y"));
    }
    return figure;
}

Figure sized(Figure figure, Vec2 size) {
    if (is_path(figure)) return figure;
    if (figure.kind == Figure::Kind::Point || size == Vec2{}) return {};
    figure.box = Rect::from_corners({}, size);
    return figure;
}

Vec2 turned(Vec2 vector, float degrees) {
    degrees = math::mod(degrees, 360);
    for (int quarters = math::to_int(degrees / 90); quarters > 0; --quarters) {
        vector = perpendicular(vector);
        degrees -= 90;
    }
    return degrees != 0 ? rotate(vector, math::radians(degrees)) : vector;
}

Figure projected(Figure figure, const Projection& by) {
    const bool upright = (by.x_axis.y == 0 && by.y_axis.x == 0) || (by.x_axis.x == 0 && by.y_axis.y == 0);
    if (!is_path(figure)) {
        if (upright || figure.kind == Figure::Kind::Point)
            return {figure.kind,
                    Rect::from_corners(by.place(figure.box.position), by.place(figure.box.bottom_right()))};
        figure = {.kind = Figure::Kind::Polygon, .points = figure.path()};
    }
    for (Vec2& point : figure.points) point = by.place(point);
    return figure;
}

std::vector<std::vector<Vec2>> solid_parts(const Figure& figure, Vec2 middle) {
    std::vector<Vec2> path = figure.path();
    const bool returns = path.size() > 3 && path.front() == path.back();
    if (returns) path.pop_back();
    std::vector<std::vector<Vec2>> parts;
    if (figure.kind != Figure::Kind::Polyline || returns) {
        if (has_area(path)) parts.push_back(std::move(path));
        return parts;
    }
    for (std::size_t at = 1; at < path.size(); ++at) {
        const Vec2 from = path[at - 1];
        const Vec2 to = path[at];
        if (from == to) continue;
        // Along an axis, so that the strips of a line that crosses its tile stay between the tile's sides.
        const bool steep = math::abs(to.y - from.y) > 4 * math::abs(to.x - from.x);
        const Vec2 depth = steep ? Vec2{from.x + to.x > 2 * middle.x ? -1.0F : 1.0F, 0} : Vec2{0, 1};
        parts.push_back({from, to, to + depth, from + depth});
    }
    return parts;
}

} // namespace weft::detail::tilemap::tiled
