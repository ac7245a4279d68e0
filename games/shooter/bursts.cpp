#include "bursts.hpp"

namespace shooter {
namespace {

using weft::Blend;

constexpr Color white_hot{255, 244, 214};
constexpr Color flame{255, 150, 36, 120};
constexpr Color ember{220, 56, 12};
constexpr Color soot{44, 34, 62, 190};

/// Sizes that change quickly at first.
std::vector<float> swelling(float from, float to) {
    std::vector<float> sizes;
    for (int step = 0; step <= 8; ++step)
        sizes.push_back(math::lerp(from, to, math::ease(weft::Ease::OutCubic, static_cast<float>(step) / 8)));
    return sizes;
}

} // namespace

void Bursts::flash(Color color, float size, float seconds) const {
    burst({.image = "images/glow.png",
           .lifetime = {seconds},
           .speed = {0},
           .colors = {color, color.faded(0.7F), color.faded(0)},
           .sizes = {size, size * 0.7F},
           .layer = layers::fire,
           .blend = Blend::Additive},
          1);
}

void Bursts::ring(Color color, float from_size, float to_size, float seconds) const {
    burst({.image = "images/ring.png",
           .lifetime = {seconds},
           .speed = {0},
           .colors = {color, color.faded(0.35F), color.faded(0)},
           .sizes = swelling(from_size, to_size),
           .layer = layers::fire,
           .blend = Blend::Additive},
          1);
}

void Bursts::sparks(Color color, int count, float speed) const {
    burst({.image = "images/spark.png",
           .lifetime = {0.2F, 0.15F + speed / 800},
           .speed = {0.3F * speed, speed},
           .drag = 3,
           .colors = {white_hot, color, color, color.faded(0)},
           .sizes = {6, 3},
           .streak = 0.07F,
           .layer = layers::fire,
           .blend = Blend::Additive},
          count);
}

void Bursts::explosion(Color color, float radius) const {
    const float seconds = 0.45F + radius / 200;
    weft::ParticleStyle puff{.image = "images/smoke.png",
                             .lifetime = {1.6F * seconds, 2.4F * seconds},
                             .speed = {radius, radius * 4.5F},
                             .drag = 3,
                             .colors = {soot, soot.faded(0.7F), soot.faded(0)},
                             .sizes = swelling(radius, radius * 3.2F),
                             .rotation = {0, math::tau},
                             .spin = {-0.8F, 0.8F},
                             .layer = layers::smoke};
    burst(puff, 7);
    puff.lifetime = {0.8F * seconds, 1.2F * seconds};
    puff.colors = {flame, ember.faded(0.4F), ember.faded(0)};
    puff.layer = layers::fire;
    puff.blend = Blend::Additive;
    burst(puff, 6);

    // Embers linger, and fall behind as the sky does.
    burst({.image = "images/spark.png",
           .lifetime = {0.7F, 1.8F},
           .speed = {40, 160 + radius * 7},
           .gravity = down * 140,
           .drag = 2.2F,
           .colors = {white_hot, weft::colors::orange, ember, ember.faded(0)},
           .sizes = {7, 3},
           .scale = {0.6F, 1.3F},
           .layer = layers::fire,
           .blend = Blend::Additive},
          math::to_int(radius * 1.5F));
    flash(color.faded(0.4F), radius * 9, 0.35F);
    flash(white_hot, radius * 2.5F, 0.14F);
    ring(color, radius, radius * 6, 0.45F);
    sparks(color, 10 + math::to_int(radius * 0.7F), 300 + radius * 8);
}

} // namespace shooter
