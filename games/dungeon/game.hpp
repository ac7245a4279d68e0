#pragma once

// Bellbarrow, a dungeon whose monsters think with state machines, a behaviour tree and a flow field.

#include <weft/app.hpp>

namespace dungeon {

struct Settings {
    std::string room; ///< Skips the title and starts there, and leaves the saved game alone.
    /// Where the game and the player's settings are kept. If empty: the user's data folder, or nowhere when headless.
    std::string save_folder;
};

/// The app fills in `settings` as it reads the command line.
[[nodiscard]] weft::AppOptions app_options(Settings& settings);

void add_game(weft::App& app, const Settings& settings = {});

} // namespace dungeon
