#pragma once

#include "particle_step.hpp"

#include <weft/core/random.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/particles.hpp>

#include <vector>

namespace weft::detail {

/// Where and when some particles start.
struct ParticleBirth {
    Transform at;
    Vec2 velocity;
    float age = 0; ///< Seconds, since they are born in the course of a frame.
};

/// The particles of one style, oldest first, as an array for each field. It keeps its memory.
class ParticlePool {
public:
    [[nodiscard]] const ParticleStyle& style() const { return style_; }
    void set_style(const ParticleStyle& style);

    /// Of the living.
    [[nodiscard]] std::size_t count() const { return count_; }
    /// Some may be dead, and those have no size.
    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] bool alive(std::size_t row) const { return life_of(row) < 1; }
    [[nodiscard]] Particle at(std::size_t row) const;
    [[nodiscard]] Copies copies() const;

    void clear();
    void update(float dt);
    /// Adds `count`, less any that are dead already. They have no size or colour until `finish_births`.
    void add(std::size_t count, const ParticleBirth& birth, Random& random);
    void finish_births();

private:
    [[nodiscard]] float life_of(std::size_t row) const {
        return (clock_ - arrays_.born[row]) * arrays_.life_per_second[row];
    }
    void lay_out(std::size_t capacity, bool scaled, bool turned);
    void sweep();
    [[nodiscard]] ParticleStep standing_step() const;

    ParticleStyle style_;
    std::vector<float> floats_;
    std::vector<Color> colors_;
    ParticleArrays arrays_; ///< Into those two.
    std::size_t capacity_ = 0;
    std::size_t rows_ = 0;
    std::size_t count_ = 0;
    std::size_t newborn_ = 0;
    float clock_ = 0; ///< Seconds since the last sweep.
    Linear velocity_; ///< From one in the arrays to the present one.
};

} // namespace weft::detail
