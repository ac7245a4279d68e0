#pragma once

// Starloom, a space shooter for one or two.

#include <weft/app.hpp>

namespace shooter {

struct Settings {
    int first_wave = 1;
};

/// The app fills in `settings` as it reads the command line.
[[nodiscard]] weft::AppOptions app_options(Settings& settings);

void add_game(weft::App& app, const Settings& settings = {});

} // namespace shooter
