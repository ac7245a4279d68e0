#pragma once

// The way in for the program that `weft_game` generates.

#include <initializer_list>

namespace weft::detail {

struct WatchSetup {
    const char* sources; ///< The folder to watch.
    const char* library; ///< What `build` makes: the game, `main` included.
    std::initializer_list<const char*> build;
};

/// Builds the game, runs its `main` with these arguments, and swaps in each later build. Returns the game's exit code.
[[nodiscard]] int watch(const WatchSetup& setup, int argc, char** argv);

} // namespace weft::detail
