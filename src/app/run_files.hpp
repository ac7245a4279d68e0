#pragma once

// The files that a run leaves without being given a name for them.

#include <weft/app/app_options.hpp>
#include <weft/core/result.hpp>

#include <filesystem>
#include <span>

namespace weft::detail {

struct RunFileKind {
    std::string_view prefix;
    std::string_view extension;
    std::string_view folder; ///< Within the game's data folder.
    std::size_t kept = 0;    ///< Older ones are removed. All are kept, if zero.
};

inline constexpr RunFileKind crash_replay_file{"weft-crash-", ".replay", "crashes", 10};
inline constexpr RunFileKind saved_replay_file{"weft-run-", ".replay", "replays"};
inline constexpr RunFileKind trace_file{"weft-trace-", ".json", "traces"};

/// Writes a file that is named after the time and replaces none, and returns its absolute path. It goes in
/// `crash_folder` if that is set, or else in the game's data folder. A headless run, and one that cannot write there,
/// uses the folder for temporary files.
[[nodiscard]] Result<std::filesystem::path> write_run_file(const AppOptions& options, const RunFileKind& kind,
                                                           std::span<const std::byte> bytes);

} // namespace weft::detail
