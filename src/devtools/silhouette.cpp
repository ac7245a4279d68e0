#include "silhouette.hpp"

#include <weft/physics/collider.hpp>
#include <weft/platform/live_image.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/outline.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

Silhouette closed_line(Silhouette points) {
    if (!points.empty()) points.push_back(points.front());
    return points;
}

Silhouette placed_line(Silhouette points, Vec2 origin, float rotation) {
    for (Vec2& point : points) point = origin + rotate(point, rotation);
    return points;
}

Silhouette figure_edge(const Figure& figure) {
    return figure.kind == Figure::Kind::Polyline ? figure.path() : closed_line(figure.path(32));
}

struct EdgeOfGeometry {
    Silhouette operator()(const Circle& circle) const {
        return Patch{circle.center, 0, Rect::centered({}, Vec2{2, 2} * circle.radius), true}.edge();
    }
    Silhouette operator()(const Box& box) const {
        return Patch{box.center, box.rotation, Rect::centered({}, box.size)}.edge();
    }
    Silhouette operator()(const Capsule& capsule) const {
        const Vec2 along = capsule.to - capsule.from;
        const Vec2 size{length(along) + 2 * capsule.radius, 2 * capsule.radius};
        return placed_line(figure_edge({Figure::Kind::Capsule, Rect::centered({}, size)}), capsule.from + along / 2,
                           math::atan2(along.y, along.x));
    }
    Silhouette operator()(const Polygon& polygon) const { return closed_line(polygon.points); }
    Silhouette operator()(const Segment& segment) const { return {segment.from, segment.to}; }
    Silhouette operator()(const Chain& chain) const { return chain.loop ? closed_line(chain.points) : chain.points; }
    Silhouette operator()(const Tiles& /*tiles*/) const { return {}; }
};

Vec2 natural_size(const Sprite& sprite, const Assets& assets) {
    Vec2 size = sprite.region.size;
    if (sprite.region.empty() && sprite.image)
        if (const auto image = load_live_image(assets, sprite.image).get()) size = to_vec2(image->size());
    if (sprite.turned) size = {size.y, size.x};
    return size + Vec2{sprite.trim.left + sprite.trim.right, sprite.trim.top + sprite.trim.bottom};
}

} // namespace

bool Patch::contains(Vec2 point) const {
    const Vec2 local = rotate(point - origin, -rotation);
    return round ? distance(local, box.center()) <= box.size.x / 2 : box.contains(local);
}

Silhouette Patch::edge() const {
    return placed_line(figure_edge({round ? Figure::Kind::Ellipse : Figure::Kind::Rectangle, box}), origin, rotation);
}

Transform shown_place(Simulation& simulation, const World& world, Entity entity) {
    const auto* global = world.try_get<WorldTransform>(entity);
    const Transform now = global != nullptr ? Transform(*global) : world.get<Transform>(entity);
    const auto* interpolation = simulation.view().try_resource<Interpolation>();
    return interpolation != nullptr ? interpolation->of(entity, now) : now;
}

Patch patch_of(const Sprite& sprite, const Transform& place, const Assets& assets) {
    const Vec2 flip{sprite.flip_x ? -1.0F : 1.0F, sprite.flip_y ? -1.0F : 1.0F};
    const Vec2 size = (sprite.size == Vec2{} ? natural_size(sprite, assets) : sprite.size) * place.scale * flip;
    return {place.position, place.rotation, Rect::from_corners(-sprite.pivot * size, size - sprite.pivot * size)};
}

Patch patch_of(const Shape& shape, const Transform& place, const Assets& /*assets*/) {
    Vec2 size = shape.size * Vec2{math::abs(place.scale.x), math::abs(place.scale.y)};
    const bool round = shape.kind == Shape::Kind::Circle;
    if (round) size.x = size.y = std::max(size.x, size.y);
    return {place.position, place.rotation, Rect::centered({}, size), round};
}

std::vector<Silhouette> solid_edges(const World& world, Entity entity, const Transform& place) {
    std::vector<Silhouette> edges;
    const auto add = [&](Silhouette local) {
        if (local.size() > 1) edges.push_back(placed_line(std::move(local), place.position, place.rotation));
    };
    if (const auto* collider = world.try_get<Collider>(entity)) add(std::visit(EdgeOfGeometry{}, collider->shape));
    if (const auto* compound = world.try_get<Compound>(entity))
        for (const Collider& part : compound->parts) add(std::visit(EdgeOfGeometry{}, part.shape));
    if (const auto* outline = world.try_get<Outline>(entity))
        for (const Figure& figure : outline->figures) add(figure_edge(figure));
    if (const auto* grid = world.try_get<TileGrid>(entity);
        grid != nullptr && grid->first_cell().x <= grid->last_cell().x)
        add(Patch{.box = enclosing(grid->box_of(grid->first_cell()), grid->box_of(grid->last_cell()))}.edge());
    return edges;
}

} // namespace weft::detail
