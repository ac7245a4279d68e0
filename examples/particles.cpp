// A fire, a fountain, snow and fireworks. Space switches the emitters off and on, and a click throws sparks.
#include <weft/weft.hpp>

using weft::Blend, weft::ParticleEmitter, weft::Transform;
namespace colors = weft::colors;

constexpr float up = -weft::math::pi / 2;

void play(const weft::Devices& devices, weft::ViewQuery<ParticleEmitter> emitters, weft::Particles& particles) {
    if (devices.pressed(weft::Key::Space))
        for (auto [entity, emitter] : emitters) emitter.emitting = !emitter.emitting;
    if (devices.pressed(weft::MouseButton::Left)) {
        particles.burst({.speed = {100, 600}, .drag = 3, .sizes = {4, 0}, .streak = 0.04F}, devices.pointer(), 80);
    }
}

int main(int argc, char** argv) {
    weft::App app({.title = "Particles"}, argc, argv);

    const weft::ParticleStyle fire{
        .lifetime = {0.5F, 1.3F},
        .speed = {10, 60},
        .radius = 34,
        .gravity = {0, -330},
        .colors = {{255, 200, 90, 0}, {255, 130, 30, 50}, {220, 50, 10, 60}, {90, 10, 10, 0}},
        .sizes = {44, 26, 2},
        .scale = {0.5F, 1},
        .blend = Blend::Additive};
    const weft::ParticleStyle water{.lifetime = {1.6F, 2},
                                    .speed = {520, 680},
                                    .angle = {up - 0.16F, up + 0.16F},
                                    .gravity = {0, 620},
                                    .colors = {colors::white, colors::sky, colors::blue.with_alpha(0)},
                                    .sizes = {3, 6}};
    const weft::ParticleStyle snow{.lifetime = {9, 14},
                                   .area = {1500, 0},
                                   .gravity = {8, 70},
                                   .drag = 1,
                                   .colors = {colors::white, colors::white.with_alpha(0)},
                                   .scale = {0.4F, 1.3F}};
    const weft::ParticleStyle stars{
        .lifetime = {1, 1.8F},
        .speed = {60, 420},
        .gravity = {0, 90},
        .drag = 2,
        .colors = {colors::white, colors::pink, colors::purple, colors::purple.with_alpha(0)},
        .sizes = {3},
        .streak = 0.1F,
        .blend = Blend::Additive};

    app.view().spawn(Transform{{240, 620}}, ParticleEmitter{.style = fire, .rate = 500});
    app.view().spawn(Transform{{620, 660}}, ParticleEmitter{.style = water, .rate = 1200});
    app.view().spawn(Transform{{600, -30}}, ParticleEmitter{.style = snow, .rate = 40});
    app.view().spawn(Transform{{1020, 240}}, ParticleEmitter{.style = stars, .bursts = {{.count = 400, .every = 2}}});
    app.add_system<play>(weft::Phase::Frame);
    return app.run();
}
