#pragma once

// How an `AudioSource` moves on, which is the same in both worlds and never asks the sound card.

#include "sound.hpp"

#include <weft/audio/source.hpp>
#include <weft/scene/transform.hpp>

#include <utility>
#include <vector>

namespace weft::detail {

/// An event. It holds nothing that a corrected tick would change, so the view gets it once.
struct CueBegan {
    static constexpr const char* type_name = "weft::CueBegan";

    Cue cue;
};

/// An event for a sound that ran to its end. The view may never have seen so short a sound's entity.
struct CueEnded {
    static constexpr const char* type_name = "weft::CueEnded";

    AudioSource source;
    std::optional<Vec2> position;
};

/// Hands out the cues of one step.
class Cues {
public:
    void begin_step(std::uint64_t step) {
        step_ = step;
        counts_.clear();
    }

    /// Starts the source if that is due, and says whether it did.
    bool start_if_due(Entity entity, AudioSource& source);

private:
    std::uint64_t step_ = 0;
    std::vector<std::pair<AssetId, std::uint32_t>> counts_;
};

/// Throws for a pitch that is not a number.
void run_on(Entity entity, AudioSource& source, double dt);
/// Stops a source that does not loop if it has come to the end, and says whether it did. No sound has no length.
bool stop_at_end(AudioSource& source, const SoundOutline* sound);

[[nodiscard]] std::optional<Transform> placed_at(const Transform* local, const WorldTransform* global);

void add_source_ticks(Simulation& simulation);

} // namespace weft::detail
