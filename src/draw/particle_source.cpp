#include "particle_source.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft::detail {
namespace {

/// Frame lengths are floats, so their sum may fall just short of a moment that they should reach.
constexpr double time_slack = 1e-6;

/// How many times a burst has come by `seconds`.
double times_by(const ParticleBurst& burst, double seconds) {
    const double since = seconds + time_slack - static_cast<double>(burst.time);
    if (since < 0) return 0;
    return burst.every > 0 ? std::floor(since / static_cast<double>(burst.every)) + 1 : 1;
}

} // namespace

bool ParticleSource::run(const ParticleEmitter& emitter, const Transform& at, float dt, std::size_t room,
                         ParticlePool& pool, Random& random) {
    const bool fresh = !std::exchange(running_, true);
    if (fresh) seconds_ = owed_ = 0;
    const Transform from = fresh || last_.teleports != at.teleports ? at : last_;
    const double length = fresh ? 0 : static_cast<double>(dt);
    const double began = seconds_;
    seconds_ += length;
    last_ = at;

    bool enough = true;
    const auto take_room = [&](double wanted) {
        enough = enough && wanted <= static_cast<double>(room);
        const auto granted = static_cast<std::size_t>(std::min(wanted, static_cast<double>(room)));
        room -= granted;
        return granted;
    };
    const auto add = [&](std::size_t count, double into_frame) {
        const double share = length > 0 ? std::clamp(into_frame / length, 0.0, 1.0) : 1;
        ParticleBirth birth{.at = at, .age = static_cast<float>(length * (1 - share))};
        birth.at.position = lerp(from.position, at.position, static_cast<float>(share));
        if (from.rotation != at.rotation)
            birth.at.rotation = math::lerp_angle(from.rotation, at.rotation, static_cast<float>(share));
        pool.add(count, birth, random);
    };

    for (const ParticleBurst& burst : emitter.bursts) {
        const double earlier = fresh ? 0 : times_by(burst, began);
        const double due = burst.count > 0 ? times_by(burst, seconds_) - earlier : 0;
        for (std::size_t time = 0; static_cast<double>(time) < due && enough; ++time) {
            const double repeats = earlier + static_cast<double>(time);
            const double moment = static_cast<double>(burst.time) + repeats * static_cast<double>(burst.every);
            add(take_room(burst.count), moment - began);
        }
    }

    const auto rate = static_cast<double>(emitter.rate);
    const double earned = owed_ + rate * length;
    const double due = std::floor(earned + time_slack);
    const std::size_t granted = take_room(due);
    for (std::size_t born = 1; born <= granted; ++born) {
        // Short of room, those that fit are spread over the whole frame.
        const double number = static_cast<double>(born) * due / static_cast<double>(granted);
        add(1, (number - owed_) / rate);
    }
    owed_ = earned - due;
    pool.finish_births();
    return enough;
}

} // namespace weft::detail
