#include "particles.hpp"

#include <utility>

namespace shooter {
namespace {

using weft::ViewCommands, weft::ViewQuery;

constexpr float pop_up_seconds = 0.9F;

constexpr Color white_hot{255, 244, 214};
constexpr Color flame{255, 150, 36, 200};
constexpr Color ember{220, 56, 12};
constexpr Color soot{44, 34, 62, 190};

/// From 0 to 1, quickly at first.
float ease_out(float t) {
    return 1 - (1 - t) * (1 - t) * (1 - t);
}

void draw_particles(ViewQuery<Particle, const Transform, Velocity> particles, const weft::FrameTime& frame,
                    weft::Canvas& canvas) {
    for (auto [entity, particle, transform, velocity] : particles) {
        particle.age += frame.dt;
        velocity.linear *= math::exp(-particle.drag * frame.dt);
        if (particle.age < 0) continue;

        const float t = math::min(particle.age / particle.seconds, 1.0F);
        const float size = math::lerp(particle.size, particle.end_size, ease_out(t));
        canvas.sprite(particle.image, transform.position,
                      {.tint = weft::lerp(particle.color, particle.end_color, ease_out(t)).faded(1 - t * t),
                       .size = {size, size + particle.streak * weft::length(velocity.linear)},
                       .rotation = transform.rotation,
                       .layer = particle.layer,
                       .blend = particle.blend});
    }
}

void draw_pop_ups(ViewQuery<PopUp, const Transform> pop_ups, const weft::FrameTime& frame, weft::Canvas& canvas) {
    for (auto [entity, pop_up, transform] : pop_ups) {
        pop_up.age += frame.dt;
        const float t = math::min(pop_up.age / pop_up_seconds, 1.0F);
        const float opacity = math::smoothstep(0, 0.15F, t) * math::smoothstep(1, 0.6F, t);
        const Vec2 where = transform.position + up * (16 + 44 * ease_out(t));
        weft::TextOptions options{.color = weft::colors::black.with_alpha(0.6F * opacity),
                                  .size = pop_up.size,
                                  .bold = true,
                                  .align = weft::Align::Center,
                                  .vertical_align = weft::Align::Center,
                                  .layer = layers::fire + 1};
        canvas.text(pop_up.text, where + Vec2{1, 2}, options);
        options.color = pop_up.color.with_alpha(opacity);
        canvas.text(pop_up.text, where, options);
    }
}

} // namespace

void Emitter::emit(Particle particle, Velocity velocity, float rotation) const {
    particle.age = -delay;
    commands.spawn(particle, Transform{.position = where, .rotation = rotation}, velocity,
                   weft::Lifetime{delay + particle.seconds});
}

void Emitter::flash(Color color, float size, float seconds) const {
    emit({.image = "images/glow.png", .seconds = seconds, .color = color, .size = size, .end_size = size * 0.7F});
}

void Emitter::ring(Color color, float from_size, float to_size, float seconds) const {
    emit({.image = "images/ring.png",
          .seconds = seconds,
          .color = color,
          .end_color = color.faded(0.4F),
          .size = from_size,
          .end_size = to_size});
}

void Emitter::sparks(Color color, int count, float speed) const {
    for (int index = 0; index < count; ++index) {
        const Vec2 heading = random.direction();
        const float vigor = random.range(0.3F, 1.0F);
        emit({.image = "images/spark.png",
              .seconds = 0.15F + vigor * speed / 800,
              .color = white_hot,
              .end_color = color,
              .size = 6,
              .end_size = 3,
              .streak = 0.07F},
             {heading * vigor * speed}, rotation_towards(heading));
    }
}

void Emitter::explosion(Color color, float radius) const {
    for (int puff = 0; puff < 7; ++puff) {
        const Vec2 drift = random.in_circle(radius * 4.5F);
        const float spin = random.range(-math::pi, math::pi);
        const float seconds = random.range(0.35F, 0.6F) + radius / 200;
        emit({.image = "images/smoke.png",
              .seconds = seconds * 2,
              .color = soot,
              .size = radius,
              .end_size = radius * 3.4F,
              .layer = layers::smoke,
              .blend = weft::Blend::Alpha},
             {drift, spin / 4}, spin);
        emit({.image = "images/smoke.png",
              .seconds = seconds,
              .color = flame,
              .end_color = ember.faded(0.7F),
              .size = radius * 1.2F,
              .end_size = radius * 2.8F},
             {drift, spin / 2}, -spin);
    }
    flash(color.faded(0.55F), radius * 9, 0.35F);
    flash(white_hot, radius * 3, 0.18F);
    ring(color, radius, radius * 6, 0.45F);
    sparks(color, 8 + math::to_int(radius / 2), 300 + radius * 7);
}

void Emitter::pop_up(std::string text, Color color, float size) const {
    commands.spawn(PopUp{std::move(text), color, size}, Transform{.position = arena.grown(-72).clamp(where)},
                   weft::Lifetime{pop_up_seconds});
}

void add_particles(weft::App& app) {
    app.add_system<draw_particles>(Phase::Draw);
    app.add_system<draw_pop_ups>(Phase::Draw);
}

} // namespace shooter
