#pragma once

#include <weft/app/devtools_control.hpp>
#include <weft/audio/audio_options.hpp>
#include <weft/core/vec.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace weft {

/// One of the game's own flags. It wins over the engine's flag of that name.
struct Flag {
    std::string name; ///< Such as "--players".
    /// Set as the `App` is made, if the flag is given. A `bool` takes no value.
    std::variant<bool*, int*, std::uint64_t*, float*, std::string*> target;
    std::string help;
    double min = -__builtin_inf(); ///< A number outside these is refused.
    double max = __builtin_inf();
    bool recorded = false;  ///< For a flag that changes the simulation: a replay stores it, and sets it again.
    std::string value_name; ///< For `--help`, such as "FILE".
};

struct AppOptions {
    std::string title = "Weft"; ///< Of the window.
    IVec2 size{1280, 720};      ///< Of the screen, which is fitted into the window whatever size that is given.
    /// Of the game, in replays, in matches and on the folder of its settings, so it must never change. The title, if
    /// it is empty.
    std::string name;
    std::string version; ///< Of the game's rules. A replay that another version made says so.
    int tick_rate = 60;
    int max_catch_up = 8; ///< The most ticks in one frame.
    /// Bytes for the history that `AppControl::seek` needs. With none, no history is kept.
    std::size_t rewind_budget = 0;
    bool resizable = true;
    bool vsync = true;
    AudioOptions audio;
    DevtoolsControl devtools; ///< How they begin. `AppControl::devtools` changes that later.
    /// Bytes for the journal of the run, which the developer's tools and the replay of a fault need.
    std::size_t journal_budget = std::size_t{256} << 20U;
    /// Whether a replay of the run is written when a system throws.
    bool crash_replay = true;
    /// Where it goes, and what the tools save, in place of the user's data folder.
    std::filesystem::path crash_folder;

    // The command line overrides these.
    bool fullscreen = false;
    bool headless = false;
    std::uint64_t seed = 0;
    unsigned threads = 0; ///< One for each core, if zero.

    std::vector<Flag> flags;
};

} // namespace weft
