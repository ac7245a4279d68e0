#pragma once

// The short-lived entities of the view world that effects are made of.

#include "view.hpp"

#include <string>

namespace shooter {

/// A sprite that changes size and colour, and fades away.
struct Particle {
    AssetId image;
    float seconds = 0.5F;
    Color color;
    Color end_color = color;
    float size = 10;
    float end_size = size;
    float drag = 3;
    float streak = 0; ///< It is drawn out over the distance that it covers in this many seconds.
    int layer = layers::fire;
    weft::Blend blend = weft::Blend::Additive;
    float age = 0; ///< It is not seen while this is below zero.
};

/// Text that rises and fades.
struct PopUp {
    std::string text;
    Color color;
    float size = 18;
    float age = 0;
};

/// Spawns particles at one place, after `delay` seconds.
struct Emitter {
    const weft::ViewCommands& commands;
    weft::Random& random;
    Vec2 where;
    float delay = 0;

    void flash(Color color, float size, float seconds) const;
    void ring(Color color, float from_size, float to_size, float seconds) const;
    void sparks(Color color, int count, float speed) const;
    void explosion(Color color, float radius) const;
    void pop_up(std::string text, Color color, float size) const;

    void emit(Particle particle, Velocity velocity = {}, float rotation = 0) const;
};

} // namespace shooter
