#pragma once

// The way through the game: its screens, who is playing, shrines, and coming back from a fall.

#include "common.hpp"

namespace dungeon {

/// What the heroes own together, so that nobody takes a key away by leaving, and a newcomer is as strong as the rest.
struct Party {
    int coins = 0;
    int keys = 0;
    bool boss_key = false;
    int hearts = 4;
    bool great_sword = false;
    bool triple_bow = false;
    bool boots = false;

    Entity shrine;                ///< The last that was lit.
    std::optional<Tick> defeated; ///< Since when every hero has been down.
    std::optional<Tick> won;

    int slain = 0;
    int defeats = 0;
    Tick ticks = 0; ///< Spent playing.
};

struct Start {};
/// Heals whoever comes to it. The party rises at the last one after a defeat.
struct Shrine {
    bool lit = false;
};

/// An event: the game is worth saving.
struct Milestone {};

/// A message, which any player may send. It counts only while `can_begin` holds, so it ends nobody's game.
struct NewGame {};
/// A message, for offline play.
struct ShowTitle {};

/// At the title, and once the ending has been on show for a while.
[[nodiscard]] bool can_begin(const State<Screen>& screen, const Time& time);

/// Whether a defeat has been on show for long enough that a press is meant to end it.
[[nodiscard]] bool can_retry(const Party& party, const Time& time);

/// With a `first_room`, the game skips its title.
void add_journey(Simulation& simulation, AssetId map, const std::string& first_room);

} // namespace dungeon
