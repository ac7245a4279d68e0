#pragma once

// The way through the game: screens, levels, checkpoints, and what the player has to show for them.

#include "common.hpp"

#include <array>
#include <set>

namespace platformer {

enum class Screen { Title, Playing, Ending };

inline constexpr std::array level_files{"levels/meadow.tmx", "levels/cave.tmx", "levels/peak.tmx"};
inline constexpr int level_count = static_cast<int>(level_files.size());
inline constexpr int gems_in_a_level = 3;

/// What has changed in the present level. All else is spawned afresh after a fall.
struct Traces {
    std::string checkpoint;      ///< The object's id, or empty before the first.
    std::set<std::string> taken; ///< The ids of pickups.
    std::vector<IVec2> emptied;  ///< The cells of bonus blocks.
    int gems = 0;
};

/// All that a saved game holds. Coming back from a fall and continuing on another day are the same thing.
struct Progress {
    int level = 0;
    Traces here;
    int coins = 0;
    int gems = 0;
    int falls = 0;
    std::int64_t ticks = 0; ///< Spent playing.

    [[nodiscard]] bool can_continue() const { return ticks > 0 && level >= 0 && level < level_count; }
};

/// The entities of the present screen.
struct Stage {
    Entity level;
    Entity hero;          ///< None on the title and the ending.
    bool arrived = false; ///< Whether the hero is new to this level.
};

/// Where the hero can come into a level: its start, or a checkpoint.
struct Entrance {
    Vec2 feet; ///< From the entity.
};
struct Start {};
struct Checkpoint {};
struct Goal {};

/// An event: `Progress` is worth saving.
struct Milestone {};

// Messages from the view.

struct Recall {
    Progress progress;
};
struct NewGame {};
struct Continue {}; ///< From the last checkpoint.
struct ShowTitle {};

/// Whether the ending has been on show for long enough that a press is meant to leave it.
[[nodiscard]] bool can_leave_ending(const State<Screen>& screen, const Time& time);

/// With a `first_level`, from 0, the game skips its title.
void add_journey(weft::App& app, std::optional<int> first_level);

} // namespace platformer
