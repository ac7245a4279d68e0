#pragma once

// Starloom, a space shooter for one or two at one machine, or up to four online.

#include <weft/app.hpp>

namespace shooter {

struct Settings {
    int first_wave = 1;
    /// Where the player's own settings are kept. If empty, that is the user's data folder, or nowhere when headless.
    std::string user_folder;
};

/// The app fills in `settings` as it reads the command line.
[[nodiscard]] weft::AppOptions app_options(Settings& settings);

void add_game(weft::App& app, const Settings& settings = {});

} // namespace shooter
