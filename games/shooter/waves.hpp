#pragma once

// What comes when. Each wave is a file in assets/waves, and assets/campaign.json lists them.

#include "common.hpp"

#include <string>

namespace shooter {

/// Some of one kind, which enter one after another from above.
struct Squad {
    AssetId prefab;
    float at = 0; ///< Seconds into the wave.
    int count = 1;
    float gap = 0;         ///< Seconds from one to the next.
    float x = 0;           ///< Where the first enters, measured from the middle.
    float step = 0;        ///< How much further right each next one does.
    float scatter = 0;     ///< Each may be as far as this from its place.
    float veer = 0;        ///< Radians clockwise from its usual course.
    bool mirrored = false; ///< Each has a twin on the other side.

    int sent = 0;
};

/// On an entity that lasts until all its squads have come and gone.
struct Wave {
    std::string name;
    std::vector<Squad> squads;

    float age = 0;
};

/// After the last wave the first comes again, harder.
struct Campaign {
    std::vector<AssetId> waves;
};

/// How far the game has come, and so how hard it is.
struct Progress {
    int first_wave = 1;
    int wave = 1; ///< The one being fought.

    // Each is 1 in the first wave. Only the speed has a limit, so that bullets can always be seen.
    [[nodiscard]] float toughness() const { return 1 + 0.1F * waves_won(); }
    [[nodiscard]] float rate_of_fire() const { return 1 + 0.08F * waves_won(); }
    [[nodiscard]] float bullet_speed() const { return 1 + waves_won() / (waves_won() + 20); }

    [[nodiscard]] float waves_won() const { return static_cast<float>(wave - 1); }
};

void add_waves(weft::App& app, int first_wave);

} // namespace shooter
