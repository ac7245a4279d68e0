#pragma once

// Wick: running, jumping, getting hurt, and looking the part. The jump's height and timing are in prefabs/hero.json.

#include "common.hpp"

namespace platformer {

enum class Fate { Playing, Lost, Won };

/// Its `Transform` is at its feet.
struct Hero {
    static constexpr int most_hearts = 3;
    static constexpr Vec2 size{10, 20}; ///< Of its collider.

    int hearts = most_hearts;
    float facing = 1;
    bool soaring = false; ///< It left the ground upwards, so its arc has a top to hang at.
    bool pushing = false;
    std::optional<float> falling_from; ///< Where its feet were as this tick began, if in the air.

    // Each counts down, in seconds.
    float stunned = 0;
    float invulnerable = 0;
    float curtain = 0; ///< Until the level ends, once its fate is settled.

    Fate fate = Fate::Playing;

    void meet(Fate end) {
        fate = end;
        curtain = end == Fate::Won ? 2.6F : 1.0F;
    }

    [[nodiscard]] static constexpr Rect box_at(Vec2 feet) { return {feet - Vec2{size.x / 2, size.y}, size}; }
};

// Events for the hero to answer.

struct Harm {
    Vec2 from;
    bool fatal = false;
};

struct Bounce {
    float height = 0;
    float held_height = 0; ///< With jump held.
};

void add_hero(weft::App& app);

} // namespace platformer
