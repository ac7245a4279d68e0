#pragma once

// The bursts of particles that effects are made of.

#include "view.hpp"

namespace shooter {

/// Throws particles at one place, after `delay` seconds.
struct Bursts {
    weft::Particles& particles;
    Vec2 where;
    float delay = 0;

    void flash(Color color, float size, float seconds) const;
    void ring(Color color, float from_size, float to_size, float seconds) const;
    void sparks(Color color, int count, float speed) const;
    void explosion(Color color, float radius) const;

    void burst(const weft::ParticleStyle& style, int count) const {
        particles.burst(style, where, count, {.delay = delay});
    }
};

} // namespace shooter
