#pragma once

// Wicktail, a platformer whose levels are Tiled maps.

#include <weft/app.hpp>

namespace platformer {

struct Settings {
    int level = 0; ///< From 1: skips the title, and leaves saved progress alone.
    /// Where progress and the player's settings are kept. If empty: the user's data folder, or nowhere when headless.
    std::string save_folder;
};

/// The app fills in `settings` as it reads the command line.
[[nodiscard]] weft::AppOptions app_options(Settings& settings);

void add_game(weft::App& app, const Settings& settings = {});

} // namespace platformer
