#include "game.hpp"

namespace colors = weft::colors;
using weft::Align, weft::App, weft::Blend, weft::Bloom, weft::Cameras, weft::Canvas, weft::Caption, weft::Color;
using weft::Commands, weft::EventReader, weft::Lifetime, weft::ParticleEmitter, weft::ParticleStyle, weft::Particles;
using weft::Phase, weft::Query, weft::Transform, weft::Vec2, weft::Velocity, weft::ViewCommands, weft::Vignette;
using weft::With, weft::Without, weft::concat;

namespace {

void shatter(EventReader<BrickBroke> breaks, Particles& particles, Cameras& cameras, ViewCommands view) {
    for (const BrickBroke& broke : breaks) {
        particles.burst({.lifetime = {0.3F, 0.8F},
                         .speed = {60, 280},
                         .area = {56, 18},
                         .gravity = {0, 600},
                         .colors = {colors::white, broke.color, broke.color.with_alpha(0)},
                         .sizes = {7, 2},
                         .blend = Blend::Additive},
                        broke.where, 36);
        const std::string points = concat("+", 10 * broke.streak);
        view.spawn(Transform{.position = broke.where}, Velocity{.linear = {0, -50}}, Lifetime{.seconds = 0.6F},
                   Caption{.text = points, .size = 20, .bold = true, .align = Align::Center, .layer = 1});
        cameras.shake(2, {.seconds = 0.15F});
    }
}

void mourn(EventReader<BallLost> losses, Cameras& cameras) {
    if (!losses.empty()) cameras.shake(10);
}

void leave_trails(Query<const Paddle> paddles, Query<const Ball, Without<ParticleEmitter>> bare, Commands commands) {
    for (auto [entity, paddle] : paddles) {
        if (!bare.contains(paddle.ball)) continue;
        const Color color = color_of(paddle.player);
        const ParticleStyle trail{.lifetime = {0.35F},
                                  .speed = {0, 12},
                                  .colors = {color.with_alpha(0.35F), color.with_alpha(0)},
                                  .sizes = {14, 2},
                                  .layer = -1,
                                  .blend = Blend::Additive};
        commands.add(paddle.ball, ParticleEmitter{.style = trail, .rate = 200});
    }
}

void polish(Query<const Transform, With<Brick>> bricks, Canvas& canvas) {
    for (auto [entity, transform] : bricks)
        canvas.rect({transform.position - Vec2{26, 8}, {52, 5}},
                    {.color = colors::white.with_alpha(0.3F), .corner_radius = 2.5F});
    canvas.post(Bloom{.threshold = 0.7F, .intensity = 0.6F});
    canvas.post(Vignette{.strength = 0.25F});
}

} // namespace

void add_effects(App& app) {
    app.add_system<leave_trails>(Phase::Late);
    app.add_system<shatter>(Phase::Frame);
    app.add_system<mourn>(Phase::Frame);
    app.add_system<polish>(Phase::Draw);
}
