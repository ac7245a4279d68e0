// The calls that draw tiles and backdrops, and those that move things for each camera.

#include <weft/draw/canvas.hpp>

#include "scenery_commands.hpp"

namespace weft {

void Canvas::tiles(const TileGrid& grid, const TileLayer& layer, const Transform& place, double seconds) {
    if (!layer.visible) return;
    list_.enter(layer.y_sort ? detail::DrawKind::UnsortedTiles : detail::DrawKind::Tiles, list_.scenery.tiles.size(),
                {layer.layer, layer.order, Space::World, layer.blend});
    list_.scenery.tiles.push_back({grid, layer, place, seconds});
}

void Canvas::backdrop(const Backdrop& backdrop, const Transform& place) {
    if (!backdrop.visible || !backdrop.image) return;
    list_.enter(detail::DrawKind::Backdrop, list_.scenery.backdrops.size(),
                {backdrop.layer, backdrop.order, Space::World, backdrop.blend});
    list_.scenery.backdrops.push_back({backdrop, place});
}

void Canvas::parallax(const Parallax& parallax, FunctionRef<void()> draw) {
    detail::DrawScope scope = list_.scope(list_.open_scope);
    scope.parallax_factor = parallax.factor;
    scope.parallax_origin = parallax.origin;
    within(scope, draw);
}

void Canvas::anchored(Vec2 point, FunctionRef<void()> draw) {
    detail::DrawScope scope = list_.scope(list_.open_scope);
    scope.anchor = point;
    within(scope, draw);
}

} // namespace weft
