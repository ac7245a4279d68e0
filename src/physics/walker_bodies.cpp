// What characters do to dynamic bodies. It takes effect in the next step, through the solver, which keeps a crate
// out of the wall behind it.

#include "crowd.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>

namespace weft::detail::physics {
namespace {

/// The solver cannot hold up a pebble under a much greater load.
constexpr float max_load_ratio = 4;

} // namespace

bool is_dynamic(const World& world, const Part& part) {
    const auto* state = world.try_get<BodyState>(part.owner);
    return state != nullptr && state->mass > 0 && world.has<Body>(part.owner) && world.has<Velocity>(part.owner) &&
           !world.has<Paused>(part.owner);
}

// It pushes through the centre of mass, so that a tall crate slides and does not topple.
float push_body(Crowd& crowd, const Obstacle& obstacle, Vec2 into, float speed, float& budget) {
    World& world = crowd.step.world;
    const Entity entity = obstacle.part->owner;
    const BodyState& state = world.get<const BodyState>(entity);
    const Velocity& velocity = world.get<const Velocity>(entity);
    const Vec2 spin = perpendicular(obstacle.point - state.center) * velocity.angular;
    const Body& body = world.get<const Body>(entity);
    const Vec2 pending = (body.impulse + body.force * crowd.step.dt) / state.mass;
    const float present = dot(velocity.linear + spin + pending, into);
    if (!math::is_finite(present)) return 0;

    const float impulse = math::min((speed - present) * state.mass, budget);
    if (!(impulse > 0 && math::is_finite(impulse))) return present;
    // A blow makes a body keep pace at once. It would also jog one that is too heavy, so all its strength is a force.
    if (impulse < budget)
        world.get<Body>(entity).impulse += into * impulse;
    else
        world.get<Body>(entity).force += into * (impulse / crowd.step.dt);
    budget -= impulse;
    crowd.touch(obstacle, 0, impulse);
    return present + impulse / state.mass;
}

void weigh_on_ground(Crowd& crowd, const Walker& walker) {
    if (!walker.state().grounded) return;
    World& world = crowd.step.world;
    const Part& underfoot = *walker.footing.part;
    if (!is_dynamic(world, underfoot)) return;
    const BodyState& state = world.get<const BodyState>(underfoot.owner);
    const float weight = math::min(walker.gait.mass, max_load_ratio * state.mass) * walker.gait.gravity;
    if (weight > 0)
        world.get<Body>(underfoot.owner).add_force(walker.gait.up * -weight, walker.footing.point - state.center);
}

} // namespace weft::detail::physics
