#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/scene/particle_emitter.hpp>
#include <weft/scene/transform.hpp>

#include <cstddef>
#include <memory>

namespace weft {

class Canvas;

struct BurstOptions {
    float rotation = 0; ///< Turns the style's angle and area.
    Vec2 velocity;      ///< Added to each particle's own, as when a moving ship blows up.
    float delay = 0;    ///< Seconds until they appear.
};

/// One living particle, as it is drawn.
struct Particle {
    Vec2 position;
    Vec2 velocity;
    float life = 0; ///< From 0 at birth towards 1.
    float size = 0;
    float rotation = 0;
    Color color;
};

/// How an emitter's entity stands in this frame.
struct EmitterPlace {
    Transform transform;
    bool hidden = false; ///< Its particles go on, unseen.
    bool paused = false; ///< It and its particles stand still.
};

/// Every particle: a resource of the view. They are not entities but rows of plain arrays, a set for each emitter and
/// for each style of burst, and their paths are the same at any frame rate.
///
///     void show_hits(weft::EventReader<Hit> hits, weft::Particles& particles) {
///         for (const Hit& hit : hits) particles.burst({.speed = {100, 300}, .drag = 3}, hit.where, 20);
///     }
class Particles {
public:
    static constexpr bool view = true;
    /// No more are born while so many are alive, and the log says so once.
    static constexpr std::size_t max_count = std::size_t{1} << 24U;

    Particles();
    Particles(Particles&& other) noexcept;
    Particles& operator=(Particles&& other) noexcept;
    ~Particles();

    /// Throws, naming the field, if the style breaks one of its rules. O(count + styles in use).
    void burst(const ParticleStyle& style, Vec2 position, int count, const BurstOptions& options = {});
    /// Removes every particle and delayed burst, as a change of level may want. Emitters carry on.
    void clear();

    [[nodiscard]] std::size_t count() const;
    /// Of one emitter, which may be gone. O(emitters).
    [[nodiscard]] std::size_t count(Entity emitter) const;
    /// In the order of drawing. `visit` must not change this object.
    void each(FunctionRef<void(const Particle&)> visit) const;

    // The app makes these calls each frame, in this order.

    /// Moves and ages every particle, and removes the dead.
    void update(float dt);
    /// Adds what one emitter gave off during that time. One that misses a frame is taken to be gone.
    void emit(Entity entity, const ParticleEmitter& emitter, const EmitterPlace& place);
    void draw(Canvas& canvas) const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace weft
