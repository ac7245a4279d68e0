#include "overlays.hpp"

#include "silhouette.hpp"

#include <weft/draw/debug_ai.hpp>
#include <weft/draw/debug_physics.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/motion.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

namespace weft::detail {
namespace {

/// Of everything that moves, whether or not physics moves it.
void draw_velocities(Simulation& simulation, Canvas& canvas, const debug::PhysicsOptions& look) {
    Rect seen = canvas.visible_world(canvas.camera());
    for (const CameraView& camera : canvas.cameras()) seen = enclosing(seen, canvas.visible_world(camera));
    const float longest = look.max_arrow_length / canvas.camera().zoom;
    const World& world = simulation.world();
    for (const auto [entity, velocity, local] : world.query<const Velocity, const Transform>()) {
        const Vec2 from = shown_place(simulation, world, entity).position;
        const Vec2 way = velocity.linear * look.velocity_seconds;
        const float reach = length(way);
        if (!(reach > 0) || !seen.contains(from)) continue;
        debug::arrow(canvas, from, from + way * std::min(longest / reach, 1.0F), {look.colors.velocity, look.width});
    }
}

} // namespace

void Overlays::show(ToolContext& context) {
    Ui& ui = context.ui;
    {
        // Side by side, so that all fit the window without scrolling.
        const auto both = ui.row();
        {
            const auto physics = ui.column();
            ui.checkbox("Colliders", chosen_.colliders);
            ui.checkbox("Contacts", chosen_.contacts);
            ui.checkbox("Joints and ropes", chosen_.joints);
            ui.checkbox("Velocities", chosen_.velocities);
        }
        const auto ai = ui.column();
        ui.checkbox("Paths", chosen_.paths);
        ui.checkbox("View cones", chosen_.cones);
        ui.checkbox("Flow fields", chosen_.flow_fields);
        ui.checkbox("Blocked cells", chosen_.path_grids);
    }
    const auto row = ui.row();
    ui.checkbox("Grid", chosen_.grid);
    ui.drag("", chosen_.cell, {.id = "cell", .min = 0.01F, .max = 1e6F, .format = "%g a cell", .width = 100});
}

void Overlays::update(ToolContext& context) {
    World& view = context.simulation.view();
    auto& canvas = view.resource<Canvas>();
    // So that lines are as thin in a game of 320 x 180 as in any other.
    const float unit = context.ui.scale() / canvas.letterbox().scale;
    const debug::PhysicsOptions look{.colliders = chosen_.colliders,
                                     .joints = chosen_.joints,
                                     .verlet = chosen_.joints,
                                     .contacts = chosen_.contacts,
                                     .velocities = false,
                                     .max_arrow_length = 120 * unit,
                                     .interpolation = view.try_resource<Interpolation>(),
                                     .alpha = view.resource<FrameTime>().alpha,
                                     .width = 1.5F * unit};
    if (chosen_.grid) debug::grid(canvas, {.cell = {chosen_.cell, chosen_.cell}, .width = unit});
    const debug::AiOptions ai{.grids = chosen_.path_grids,
                              .flow_fields = chosen_.flow_fields,
                              .paths = chosen_.paths,
                              .cones = chosen_.cones,
                              .interpolation = look.interpolation,
                              .width = look.width};
    if (ai.grids || ai.flow_fields || ai.paths || ai.cones) debug::ai(canvas, context.simulation.world(), ai);
    if (look.colliders || look.joints || look.contacts) debug::physics(canvas, context.simulation.world(), look);
    if (chosen_.velocities) draw_velocities(context.simulation, canvas, look);
}

} // namespace weft::detail
