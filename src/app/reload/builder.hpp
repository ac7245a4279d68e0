#pragma once

#include "child_process.hpp"
#include "game_library.hpp"
#include "source_watch.hpp"

#include <weft/app/detail/watch.hpp>

#include <chrono>
#include <optional>
#include <variant>

namespace weft::detail {

/// Given this and a path, the watching program only tries that library.
inline constexpr std::string_view try_library_flag = "--weft-try-library";

struct BuildBegan {};
struct BuildFailed {
    std::string why;
};
/// The library would not fit the engine that is running.
struct EngineChanged {};
using BuildNews = std::variant<std::monostate, BuildBegan, BuildFailed, EngineChanged, GameLibrary>;

/// Builds the game at first and whenever its sources have changed, and checks that the result loads.
class Builder {
public:
    explicit Builder(const WatchSetup& setup);

    /// Moves the work on, without waiting for it.
    [[nodiscard]] BuildNews poll();

private:
    using Stopwatch = std::chrono::steady_clock;

    BuildNews advance();
    BuildNews after_build(const ChildProcess& build);
    [[nodiscard]] bool engine_changed();

    std::vector<std::string> command_;
    std::filesystem::path library_;
    std::filesystem::path engine_;
    std::filesystem::file_time_type engine_time_;
    Hash engine_hash_;

    SourceWatch sources_;
    std::optional<Stopwatch::time_point> due_ = Stopwatch::now();
    std::optional<ChildProcess> child_;
    std::optional<GameLibrary> on_trial_; ///< If there is one, `child_` is trying it, and otherwise building.
};

} // namespace weft::detail
