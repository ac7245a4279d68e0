#pragma once

#include "launch.hpp"
#include "online/flags.hpp"

#include <weft/app/app_options.hpp>
#include <weft/sim/replay.hpp>

#include <optional>

namespace weft::detail {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_usage = 2;

/// What a run is to do: the game's options, as the command line and the replay that it names have changed them.
struct RunPlan {
    AppOptions options;
    GameIdentity game;
    Launch launch;
    OnlineFlags online;

    std::optional<Tick> ticks;
    std::optional<std::uint64_t> monkey;
    std::optional<Replay> replay;
    std::string replay_path;
    std::string record_path;
    std::string load_path;
    std::string save_path;
    std::string screenshot_path;
    bool print_hash = false;
    bool print_stats = false;
    bool check_determinism = false;

    // If one of these is set, there is no run.
    std::string help;
    std::optional<Error> fault;
    int exit_code = 0;
};

/// Also sets the game's own flags.
[[nodiscard]] RunPlan read_command_line(const AppOptions& options, int argc, const char* const* argv);

} // namespace weft::detail
