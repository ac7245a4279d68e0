#pragma once

// What particles are made from. It is plain data, so it can be in either world and in prefab files. The particles
// themselves are only ever in the view: see <weft/draw/particles.hpp>.

#include <weft/assets/asset_id.hpp>
#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>

#include <vector>

namespace weft {

/// Each particle draws a value between the two. `{3}` is exactly 3.
struct Between {
    static constexpr const char* type_name = "weft::Between";

    float low = 0;
    float high = low;

    friend constexpr bool operator==(Between, Between) = default;
};

/// How particles start, move and look. Every number must be finite.
struct ParticleStyle {
    static constexpr const char* type_name = "weft::ParticleStyle";

    AssetId image; ///< With none they are round dots.
    Rect region;   ///< The part of the image to draw, in its pixels. All of it, if empty.

    Between lifetime{1}; ///< Above zero.
    Between speed{50, 100};
    Between angle{0, math::tau}; ///< Of the motion, clockwise from the right. It turns with the emitter.
    float radius = 0;            ///< They start anywhere in a circle this large...
    Vec2 area;                   ///< ...whose centre is anywhere in a box this large.
    Vec2 gravity;
    float drag = 0; ///< Without gravity, a particle comes to rest after `speed / drag`. Not below zero.

    /// These two are spread evenly from birth to death and blended. Each has at most 16 entries.
    std::vector<Color> colors; ///< White, if empty.
    std::vector<float> sizes;  ///< Widths. 4, if empty.
    Between scale{1};          ///< Multiplies the sizes.
    float aspect = 1;          ///< An image's height over its width.

    Between rotation;
    Between spin;             ///< Radians a second.
    bool face_motion = false; ///< Points the image's right side along the motion, in place of those two.
    float streak = 0;         ///< Faces the motion, and grows longer by the way that it covers in so many seconds.

    int layer = 0;
    float order = 0; ///< Within the layer.
    Blend blend = Blend::Alpha;

    friend bool operator==(const ParticleStyle&, const ParticleStyle&) = default;
};

struct ParticleBurst {
    static constexpr const char* type_name = "weft::ParticleBurst";

    int count = 0;
    float time = 0;  ///< Seconds after the emitter appears or is switched on.
    float every = 0; ///< Seconds until it comes again. Never, if zero.
};

/// Gives off particles where its entity is drawn. They outlive it.
struct ParticleEmitter {
    static constexpr const char* type_name = "weft::ParticleEmitter";

    ParticleStyle style; ///< A change to the gravity, drag or looks reaches the living particles too.
    float rate = 0;      ///< Particles a second, spread evenly in time and along the emitter's path.
    std::vector<ParticleBurst> bursts;
    int max_particles = 10'000; ///< While so many are alive, no more are born.
    bool emitting = true;       ///< Switching it on again starts the bursts afresh.
    bool attached = false;      ///< The particles move, turn and scale with the entity, instead of being left behind.
};

} // namespace weft
