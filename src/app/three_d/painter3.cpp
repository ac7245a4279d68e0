#include "painter3.hpp"

#include "drawn_place3.hpp"

namespace weft::detail {

void Painter3::update(const World& simulation, ViewWorld view, const Interpolation& interpolation, Canvas3& canvas) {
    // The view is second, so that its sky and fog win.
    paint(simulation, interpolation, canvas);
    paint(*view, interpolation, canvas);
}

void Painter3::paint(const World& world, const Interpolation& interpolation, Canvas3& canvas) {
    hidden_.find(world);
    const Material plain;
    for (const auto [entity, mesh, material, local, global] :
         world.query<const Mesh, Maybe<const Material>, const Transform3, Maybe<const WorldTransform3>>()) {
        if (!mesh.visible || hidden_.contains(entity.index())) continue;
        canvas.mesh(mesh, drawn_at3(interpolation, entity, local, global), material == nullptr ? plain : *material);
    }

    const auto each_light = [&]<class Light>(void (*shine)(Canvas3&, const Light&, const Transform3&)) {
        for (const auto [entity, light, local, global] :
             world.query<const Light, const Transform3, Maybe<const WorldTransform3>>()) {
            if (!hidden_.contains(entity.index()))
                shine(canvas, light, drawn_at3(interpolation, entity, local, global));
        }
    };
    each_light(+[](Canvas3& on, const SunLight& sun, const Transform3& at) { on.light(sun, at.forward()); });
    each_light(+[](Canvas3& on, const PointLight& lamp, const Transform3& at) { on.light(lamp, at.position); });
    each_light(
        +[](Canvas3& on, const SpotLight& spot, const Transform3& at) { on.light(spot, at.position, at.forward()); });

    for (const auto [entity, sky] : world.query<const Sky>())
        if (!hidden_.contains(entity.index())) canvas.sky(sky);
    for (const auto [entity, fog] : world.query<const Fog>())
        if (!hidden_.contains(entity.index())) canvas.fog(fog);
}

} // namespace weft::detail
