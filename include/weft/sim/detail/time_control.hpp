#pragma once

#include <weft/core/result.hpp>
#include <weft/sim/time.hpp>

#include <optional>
#include <string>

namespace weft {
class Journal;
}

namespace weft::detail {

/// The buttons by which a tool steers whatever runs the ticks. They are apart from `AppControl`, which is the game's:
/// ticks run only if neither is paused, and the two speeds multiply. The app acts on them before a frame's ticks, and
/// lets go of them all when the tools close.
struct TimeControl {
    bool paused = false;
    float speed = 1;

    // Requests, each cleared once it is met.

    /// Seeks there, a slice in each frame. No tick runs meanwhile.
    std::optional<Tick> wanted_tick;
    bool step = false;      ///< Goes on by one tick, and pauses. It keeps the ticks ahead unless a message is waiting.
    bool play = false;      ///< Lifts the game's pause as well as this one.
    bool take_over = false; ///< Leaves the replay, so that input and edits count from here on.
    bool save = false;      ///< Writes the run as a replay.

    // For reading only.

    Journal* journal = nullptr; ///< Null until the game has started.
    bool paused_by_game = false;
    bool replaying = false;
    std::size_t game_history_bytes = 0; ///< Of a `History` that the game keeps for itself.
    /// What came of the last request, if there is anything to say. Whoever shows it clears it.
    std::optional<Result<std::string>> news;
};

} // namespace weft::detail
