#include "hero.hpp"

#include "journey.hpp"
#include "props.hpp"

namespace platformer {
namespace {

constexpr float run_speed = 132;
constexpr float push_speed = 52;
constexpr float acceleration = 1150;
constexpr float braking = 1600;
constexpr float turning = 2600;

// Gravity eases near the top of a held jump, which gives a moment to aim the landing.
constexpr float hang_speed = 45;
constexpr float hang_gravity = 0.5F;

constexpr Vec2 knock_back{130, -170};
constexpr float stun_seconds = 0.25F;
constexpr float grace_seconds = 1.4F;

constexpr Vec2 stretched{0.75F, 1.25F};
constexpr Vec2 squashed{1.35F, 0.7F};

void steer(Query<Hero, Character, const Velocity, const Transform> heroes, Query<With<Crate>> crates,
           const weft::Input& input, const Time& time, EventWriter<Happening> happenings) {
    for (auto [entity, hero, character, velocity, transform] : heroes) {
        hero.stunned = math::move_towards(hero.stunned, 0, time.dt);
        hero.invulnerable = math::move_towards(hero.invulnerable, 0, time.dt);
        const weft::CharacterState& state = character.state;
        const bool in_control = hero.fate == Fate::Playing && hero.stunned == 0;
        const float run = in_control ? input.axis(Action::Run) : 0;
        const bool turns = run * velocity.linear.x < 0;

        if (turns && state.grounded && run * hero.facing < 0) happenings.send({What::Skid, transform.position});
        if (run != 0) hero.facing = math::sign(run);
        hero.pushing = state.grounded && crates.contains(state.wall) && run * state.wall_normal.x < 0;
        hero.falling_from = state.grounded ? std::nullopt : std::optional(transform.position.y);

        character.move.x = run * (hero.pushing ? push_speed : run_speed);
        character.acceleration = hero.stunned > 0 ? 0 : turns ? turning : run == 0 ? braking : acceleration;
        character.jump = in_control && input.held(Action::Jump);
        character.drop = in_control && input.pressed(Action::Jump) && input.held(Action::Down);
        const bool hangs = hero.soaring && character.jump && math::abs(velocity.linear.y) < hang_speed;
        character.gravity_scale = hangs ? hang_gravity : 1;
    }
}

void jump_and_land(Query<Hero, const Character, Transform, Velocity> heroes, EventReader<Bounce> bounces,
                   const Time& time, EventWriter<Happening> happenings) {
    for (auto [entity, hero, character, transform, velocity] : heroes) {
        const weft::CharacterState& state = character.state;
        transform.scale = weft::move_towards(transform.scale, Vec2{1, 1}, 2.6F * time.dt);
        if (state.jumped) {
            hero.soaring = true;
            transform.scale = stretched;
            happenings.send({What::Jump, transform.position});
        }
        if (state.landed && state.landing_speed > 120) {
            transform.scale = weft::lerp(Vec2{1, 1}, squashed, math::min(state.landing_speed / 400, 1.0F));
            happenings.send({What::Land, transform.position});
        }
        if (state.grounded || state.ceiling) hero.soaring = false;

        for (const Bounce& bounce : bounces) {
            velocity.linear.y = -speed_to_rise(character.jump ? bounce.held_height : bounce.height);
            hero.soaring = true;
            transform.scale = stretched;
        }
    }
}

void keep_in_level(Query<const Character, Transform, With<Hero>> heroes, Query<const weft::LoadedLevel> levels,
                   const Stage& stage, EventWriter<Harm> harms) {
    for (auto [entity, character, transform] : heroes) {
        const Rect bounds = levels.get<weft::LoadedLevel>(stage.level).bounds;
        transform.position.x = bounds.grown(-Hero::size.x / 2).clamp(transform.position).x;
        if (character.state.crushed || Hero::box_at(transform.position).top() > bounds.bottom())
            harms.send({.from = transform.position, .fatal = true});
    }
}

void suffer(Query<Hero, const Transform, Velocity, weft::Collider> heroes, EventReader<Harm> harms,
            EventWriter<Happening> happenings) {
    for (auto [entity, hero, transform, velocity, collider] : heroes) {
        for (const Harm& harm : harms) {
            if (hero.fate != Fate::Playing || (hero.invulnerable > 0 && !harm.fatal)) continue;
            hero.hearts = harm.fatal ? 0 : hero.hearts - 1;
            hero.soaring = false;
            happenings.send({hero.hearts > 0 ? What::Hurt : What::Lost, Hero::box_at(transform.position).center()});
            if (hero.hearts > 0) {
                velocity.linear = knock_back * Vec2{transform.position.x < harm.from.x ? -1.0F : 1.0F, 1};
                hero.stunned = stun_seconds;
                hero.invulnerable = grace_seconds;
                continue;
            }
            // It hops, and then falls through everything.
            hero.meet(Fate::Lost);
            velocity.linear = {0, -speed_to_rise(48)};
            collider.mask = weft::Layers::None;
        }
    }
}

const char* clip_of(const Hero& hero, const Character& character, Vec2 velocity) {
    if (hero.fate == Fate::Lost || hero.stunned > 0) return "hurt";
    if (!character.state.grounded) return velocity.y < 0 ? "jump" : "fall";
    if (hero.fate == Fate::Won) return "cheer";
    if (hero.pushing) return "push";
    return character.move.x != 0 && !character.state.wall ? "run" : "idle";
}

void animate_hero(Query<const Hero, const Character, const Velocity, Animation, Sprite> heroes) {
    for (auto [entity, hero, character, velocity, animation, sprite] : heroes) {
        animation.play(clip_of(hero, character, velocity.linear));
        sprite.flip_x = hero.facing < 0;
        const bool blinks = math::floor_to_int(hero.invulnerable * 12) % 2 == 1;
        sprite.tint = weft::colors::white.faded(blinks ? 0.35F : 1);
    }
}

} // namespace

void add_hero(weft::App& app) {
    app.add_system<steer>(Phase::Update);
    app.add_system<jump_and_land>(Phase::Late);
    app.add_system<keep_in_level>(Phase::Late);
    app.add_system<suffer>(Phase::Late);
    app.add_system<animate_hero>(Phase::Late);
}

} // namespace platformer
