#pragma once

#include "particle_pool.hpp"

namespace weft::detail {

/// Works out when and where, in the course of each frame, one emitter's particles are born.
class ParticleSource {
public:
    /// The next call of `run` is as the emitter's first.
    void stop() { running_ = false; }

    /// Adds at most `room` particles for the `dt` seconds in which the emitter came to `at`. Returns whether that was
    /// room enough.
    bool run(const ParticleEmitter& emitter, const Transform& at, float dt, std::size_t room, ParticlePool& pool,
             Random& random);

private:
    Transform last_;
    double seconds_ = 0; ///< Since it began.
    double owed_ = 0;    ///< The part of a particle that the rate has earned so far.
    bool running_ = false;
};

} // namespace weft::detail
