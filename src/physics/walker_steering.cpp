// From the game's wishes to a velocity: running, jumping and falling.

#include "crowd.hpp"

namespace weft::detail::physics {
namespace {

void set_rise(Walker& walker, float speed) {
    walker.velocity = walker.gait.right * dot(walker.velocity, walker.gait.right) + walker.gait.up * speed;
}

float rise_of(const Walker& walker) {
    return dot(walker.velocity, walker.gait.up);
}

void accelerate(Walker& walker, float dt) {
    const Gait& gait = walker.gait;
    const Vec2 wish = walker.character->move;
    if (gait.gravity == 0) {
        walker.velocity = move_towards(walker.velocity, wish, gait.acceleration * dt);
        return;
    }
    const float control = walker.state().grounded ? 1 : walker.character->air_control;
    const float speed =
        math::move_towards(dot(walker.velocity, gait.right), dot(wish, gait.right), gait.acceleration * control * dt);
    walker.velocity = gait.right * speed + gait.up * rise_of(walker);
}

/// Sinks just far enough that the platform no longer holds it when `drop` is let go.
void drop_through(Crowd& crowd, Walker& walker) {
    Vec2 sink = walker.gait.up * (-4 * walker.gait.skin);
    if (advance(crowd, walker, sink)) return; // It stands partly on something solid.
    leave_ground(walker);
    walker.memory().coyote_left = 0;
    walker.memory().buffer_left = 0;
    walker.memory().jump_held = walker.character->jump;
}

void jump_if_asked(Walker& walker, float dt) {
    const Character& character = *walker.character;
    CharacterState& state = walker.state();
    CharacterMemory& memory = state.memory;
    const bool pressed = character.jump && !memory.jump_held;
    // Half a tick's allowance rounds each time to the nearest tick.
    const bool wanted = pressed || memory.buffer_left > dt / 2;
    const bool supported = state.grounded || memory.coyote_left > dt / 2;
    memory.buffer_left = pressed ? character.jump_buffer : math::max(memory.buffer_left - dt, 0.0F);
    memory.coyote_left = state.grounded ? character.coyote_time : math::max(memory.coyote_left - dt, 0.0F);

    const float speed = math::sqrt(2 * walker.gait.gravity * walker.gait.jump_height);
    if (speed > 0 && (supported ? wanted : pressed && memory.air_jumps < character.air_jumps)) {
        if (!supported) ++memory.air_jumps;
        set_rise(walker, state.grounded ? speed : math::max(speed, rise_of(walker)));
        if (state.grounded) leave_ground(walker, 0);
        state.jumped = true;
        memory.jump_speed = rise_of(walker);
        memory.buffer_left = 0;
        memory.coyote_left = 0;
    } else if (memory.jump_speed > 0 && !character.jump) {
        set_rise(walker, rise_of(walker) * character.jump_release);
        memory.jump_speed = 0;
    }
}

/// Returns the height gained. The mean of the two speeds makes the arc exact at any tick rate.
float fall(Walker& walker, float dt) {
    const Gait& gait = walker.gait;
    const float before = rise_of(walker);
    const float pull = gait.gravity * (before > 0 ? 1 : walker.character->fall_gravity);
    const float after = math::max(before - pull * dt, math::min(before, -gait.max_fall_speed));
    set_rise(walker, after);
    return (before + after) / 2 * dt;
}

} // namespace

void land(Walker& walker) {
    CharacterState& state = walker.state();
    state.grounded = true;
    state.landed = true;
    state.landing_speed = math::max(-rise_of(walker), 0.0F);
    state.memory.jump_speed = 0;
    walker.rising = false;
    set_rise(walker, 0);
}

void leave_ground(Walker& walker, float share) {
    CharacterState& state = walker.state();
    const Vec2 kept = state.ground_velocity * walker.character->keep_ground_velocity;
    const float rise = dot(kept, walker.gait.up);
    const Vec2 lift = walker.gait.up * (rise > 0 ? rise : rise * share);
    walker.velocity += lift;
    // Kept apart from its own velocity, which steering would soon wear down.
    state.ground_velocity = walker.gait.right * dot(kept, walker.gait.right);
    walker.inherited = state.ground_velocity + lift;
    state.grounded = false;
    state.ground = {};
    state.ground_normal = {};
    state.memory.on_one_way = false;
}

Vec2 steer(Crowd& crowd, Walker& walker) {
    const Character& character = *walker.character;
    CharacterState& state = walker.state();
    CharacterMemory& memory = state.memory;
    const float dt = crowd.step.dt;
    const float creep = crowd.step.tolerances.slop; // A second.

    // A speed that the game has written, as for a spring, is not the jump's to cut.
    if (math::abs(rise_of(walker) - memory.jump_speed) > creep) memory.jump_speed = 0;
    accelerate(walker, dt);
    if (state.grounded &&
        (character.top_down || rise_of(walker) > creep || !walker.gait.is_ground(state.ground_normal))) {
        leave_ground(walker, 0);
        memory.coyote_left = 0;
    }
    if (state.grounded && character.drop && memory.on_one_way) drop_through(crowd, walker);
    if (state.grounded) {
        set_rise(walker, 0);
        memory.air_jumps = 0;
    }
    jump_if_asked(walker, dt);
    memory.jump_held = character.jump;
    walker.velocity = clamp_length(walker.velocity, crowd.step.tolerances.max_speed);

    if (state.grounded) return walker.velocity * dt;
    const float run = dot(walker.velocity + state.ground_velocity, walker.gait.right) * dt;
    if (walker.gait.gravity == 0) state.ground_velocity = {};
    // Ground that it has only now left has carried it for this step already.
    return walker.gait.right * run + walker.gait.up * fall(walker, dt) - walker.inherited * dt;
}

} // namespace weft::detail::physics
