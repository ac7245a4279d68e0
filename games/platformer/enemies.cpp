#include "enemies.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "props.hpp"

namespace platformer {
namespace {

constexpr float leap_speed = 52;
constexpr float crouch_seconds = 0.3F;
constexpr Bounce off_a_head{.height = 28, .held_height = 68};

/// From an enemy's middle, a little ahead and down to below where even a slope would be.
constexpr Vec2 feeler{5, 26};

float heading_of(const Enemy& enemy) {
    return enemy.faces_right ? 1 : -1;
}

void walk(Query<Enemy, const Walker, Character, const Transform> walkers, const weft::Colliders& colliders) {
    for (auto [entity, enemy, walker, character, transform] : walkers) {
        const Vec2 ahead = transform.position + Vec2{feeler.x * heading_of(enemy), 0};
        const bool at_wall = character.state.wall_normal.x * heading_of(enemy) < 0;
        const bool at_edge = character.state.grounded &&
                             !colliders.cast_ray(ahead, ahead + Vec2{0, feeler.y}, {.mask = weft::Layers::Default});
        if (at_wall || at_edge) enemy.faces_right = !enemy.faces_right;
        character.move.x = walker.pace * heading_of(enemy);
    }
}

void hop(Query<Enemy, Hopper, Character, const Transform, const Velocity, Animation> hoppers,
         Query<const Transform, With<Hero>> heroes, const Stage& stage, const Time& time) {
    const Transform* hero = heroes.try_get<Transform>(stage.hero);
    for (auto [entity, enemy, hopper, character, transform, velocity, animation] : hoppers) {
        const Vec2 here = transform.position;
        if (!hopper.home) hopper.home = here.x;
        if (!character.state.grounded) {
            animation.play(velocity.linear.y < 0 ? "jump" : "fall");
            continue;
        }
        const bool alert = hero != nullptr && weft::distance(hero->position, here) < hopper.sight;
        const bool strayed = math::abs(here.x - *hopper.home) > hopper.range;
        if (alert) enemy.faces_right = (strayed ? *hopper.home : hero->position.x) > here.x;

        hopper.waited = alert ? hopper.waited + time.dt : 0;
        character.jump = hopper.waited >= hopper.rest;
        character.move.x = character.jump ? leap_speed * heading_of(enemy) : 0;
        animation.play(hopper.waited > hopper.rest - crouch_seconds ? "crouch" : "idle");
        if (character.jump) hopper.waited = 0;
    }
}

void face_forwards(Query<Enemy, weft::Maybe<const Mover>, Sprite> enemies) {
    for (auto [entity, enemy, mover, sprite] : enemies) {
        if (mover != nullptr && mover->heading != 0) enemy.faces_right = mover->heading > 0;
        sprite.flip_x = !enemy.faces_right;
    }
}

/// Reads what touches now, not what began to: a hero who stays in an enemy is hurt again when its grace ends.
void meet_hero(Query<const Enemy, const Transform, const Sprite, const Animation> enemies, Query<const Hero> heroes,
               const Stage& stage, const Contacts& contacts, Commands commands, EventWriter<Bounce> bounces,
               EventWriter<Harm> harms, EventWriter<Happening> happenings) {
    for (auto [entity, enemy, transform, sprite, animation] : enemies) {
        if (!contacts.touching(entity, stage.hero)) continue;
        const std::optional<float> feet = heroes.get<Hero>(stage.hero).falling_from;
        if (enemy.spiked || !feet || *feet > transform.position.y + 4) {
            harms.send({.from = transform.position});
            continue;
        }
        bounces.send(off_a_head);
        happenings.send({What::Stomp, transform.position});
        commands.destroy(entity);
        commands.spawn(
            transform, sprite,
            Animation{.sheet = animation.sheet, .clip = "defeat", .destroy_on_finish = true, .keep_pivot = true});
    }
}

} // namespace

void add_enemies(weft::App& app) {
    app.add_system<walk>(Phase::Update);
    app.add_system<hop>(Phase::Update);
    app.add_system<face_forwards>(Phase::Update);
    app.add_system<meet_hero>(Phase::Late);
}

} // namespace platformer
