#include "picking.hpp"

#include "silhouette.hpp"

#include <weft/draw/debug.hpp>
#include <weft/physics/colliders.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace weft::detail {
namespace {

struct PickHit {
    int layer = 0;
    float order = 0;
    Entity entity;

    /// As the app draws them.
    [[nodiscard]] auto height() const { return std::tuple(layer, order, entity.role(), entity.index()); }
};

Vec2 parallax_shift(const World& world, Entity entity, const CameraView& camera) {
    const auto* parallax = world.try_get<Parallax>(entity);
    return parallax == nullptr ? Vec2{} : (Vec2{1, 1} - parallax->factor) * (camera.center - parallax->origin);
}

bool is_hidden(const World& world, Entity entity) {
    while (entity && !world.has<Hidden>(entity)) entity = world.parent(entity);
    return static_cast<bool>(entity);
}

template <class Look>
void find_looks(Simulation& simulation, const World& world, const CameraView& camera, Vec2 point,
                std::vector<PickHit>& hits) {
    for (const auto [entity, look, local] : world.query<const Look, const Transform>()) {
        if (!look.visible || look.layer < camera.lowest_layer || look.layer > camera.highest_layer) continue;
        const Transform place = shown_place(simulation, world, entity);
        const Patch patch = patch_of(look, place, simulation.assets());
        if (!patch.contains(point - parallax_shift(world, entity, camera)) || is_hidden(world, entity)) continue;
        const float order = look.y_sort ? look.order + place.position.y : look.order;
        hits.push_back({look.layer, std::isnan(order) ? 0 : order, entity});
    }
}

} // namespace

std::vector<Entity> entities_at(Simulation& simulation, Vec2 point) {
    constexpr float farthest = 1e9F;
    const Canvas& canvas = simulation.view().resource<Canvas>();
    const CameraView camera = canvas.camera_at(point);
    const Vec2 spot = canvas.screen_to_world(point, camera);
    if (!Rect{{}, canvas.size()}.contains(point) || !(length(spot) < farthest)) return {};

    std::vector<PickHit> hits;
    for (const World* world : {&simulation.world(), &simulation.view()}) {
        find_looks<Sprite>(simulation, *world, camera, spot, hits);
        find_looks<Shape>(simulation, *world, camera, spot, hits);
    }
    std::ranges::sort(hits, std::greater(), &PickHit::height);

    std::vector<Entity> entities;
    std::set<Entity> listed;
    const auto list = [&](Entity entity) {
        if (listed.insert(entity).second) entities.push_back(entity);
    };
    for (const PickHit& hit : hits) list(hit.entity);
    // A little wider than a point, so that segments and chains can be hit.
    const float reach = std::clamp(3 / (camera.zoom * canvas.letterbox().scale), 0.05F, 1000.0F);
    for (const Overlap& overlap : Colliders(simulation.world()).overlapping(Circle{reach}, spot, {.triggers = true}))
        list(overlap.entity);
    return entities;
}

void outline_entity(Simulation& simulation, Entity entity, float unit) {
    const World& world = entity.role() == Role::View ? simulation.view() : simulation.world();
    if (!world.has<Transform>(entity)) return;
    auto& canvas = simulation.view().resource<Canvas>();
    const Transform place = shown_place(simulation, world, entity);
    std::vector<Silhouette> looks;
    if (const auto* sprite = world.try_get<Sprite>(entity))
        looks.push_back(patch_of(*sprite, place, simulation.assets()).edge());
    if (const auto* shape = world.try_get<Shape>(entity))
        looks.push_back(patch_of(*shape, place, simulation.assets()).edge());
    const std::vector<Silhouette> solids = solid_edges(world, entity, place);

    constexpr Color bright{255, 214, 64, 255};
    constexpr Color dark{0, 0, 0, 170};
    constexpr int layer = debug::default_layer + 1;
    const CameraView only = canvas.camera();
    for (const CameraView& camera : canvas.cameras().empty() ? std::span(&only, 1) : canvas.cameras()) {
        const auto trace = [&](Silhouette points, Vec2 shift, float width) {
            for (Vec2& point : points) point = canvas.world_to_screen(point + shift, camera);
            canvas.polyline(points,
                            {.color = dark, .width = (width + 2) * unit, .layer = layer, .space = Space::Screen});
            canvas.polyline(points, {.color = bright, .width = width * unit, .layer = layer, .space = Space::Screen});
        };
        canvas.clipped({camera.viewport.position * canvas.size(), camera.viewport.size * canvas.size()}, [&] {
            for (const Silhouette& edge : solids) trace(edge, {}, 1);
            for (const Silhouette& edge : looks) trace(edge, parallax_shift(world, entity, camera), 2);
            const Vec2 origin = canvas.world_to_screen(place.position, camera);
            canvas.circle(origin, 4 * unit, {.color = dark, .layer = layer, .space = Space::Screen});
            canvas.circle(origin, 2.5F * unit, {.color = bright, .layer = layer, .space = Space::Screen});
        });
    }
}

} // namespace weft::detail
