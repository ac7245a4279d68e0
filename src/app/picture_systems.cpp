#include "picture_systems.hpp"

#include "camera_rig.hpp"
#include "scene_painter.hpp"

#include <weft/sim/simulation.hpp>

namespace weft::detail {
namespace {

void move_particles(Particles& particles, const FrameTime& time) {
    particles.update(time.dt);
}

} // namespace

void add_picture_systems(Simulation& simulation) {
    simulation.view().insert_resource(Cameras());
    simulation.view().insert_resource(Particles());
    // Before the game's systems, so that their bursts are first seen where they start.
    simulation.add_system<move_particles>(Phase::Frame, {.priority = first_priority, .name = "weft::particles"});
    simulation.add_system(Phase::Draw, CameraRig(), {.priority = first_priority, .name = "weft::cameras"});
    simulation.add_system(Phase::Draw, ScenePainter(), {.priority = first_priority, .name = "weft::draw"});
}

} // namespace weft::detail
