#pragma once

#include "game.hpp"

namespace voxels {

/// The game's own flags, as they were typed.
struct Flags {
    std::string quality;
    float time = -1; ///< Below zero unless it is given.
    std::string at;
    std::string look;
    bool no_hud = false;
};

/// The app fills in `flags` as it reads the command line.
[[nodiscard]] weft::AppOptions app_options(Flags& flags);

/// An error names the flag, and says what it takes.
[[nodiscard]] weft::Result<Settings> settings_from(const Flags& flags);

} // namespace voxels
