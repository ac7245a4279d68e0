#pragma once

// Who is playing, how they are doing, and how a game begins and ends.

#include "common.hpp"

#include <cstdint>

namespace shooter {

enum class Screen { Title, Playing, GameOver };

inline constexpr int player_count = 4;
/// How many can share one machine's keys and pads.
inline constexpr int local_player_count = 2;

/// What a player keeps from one ship to the next.
struct Pilot {
    static constexpr int most_lives = 5;

    int player = 0;
    bool joined = false;
    int lives = 0; ///< The ship in flight is one of them.
    int weapon = 1;
    std::int64_t score = 0;
    int streak = 0; ///< Enemies shot down since last being hurt.
    Entity ship;
    float launch_in = 0; ///< Seconds to wait for the next ship.

    [[nodiscard]] int multiplier() const { return math::min(1 + streak / 12, 5); }
};

struct Crew {
    std::array<Pilot, player_count> pilots{{{.player = 0}, {.player = 1}, {.player = 2}, {.player = 3}}};
    std::int64_t best_score = 0; ///< Of the games that have ended.

    [[nodiscard]] Pilot& pilot(int player) { return pilots.at(static_cast<std::size_t>(player)); }
    [[nodiscard]] const Pilot& pilot(int player) const { return pilots.at(static_cast<std::size_t>(player)); }
};

// Messages from the menus.

struct NewGame {
    int players = 1;
};
struct Restart {};
struct ShowTitle {};

/// Whether a finished game has been on show for long enough that a press of fire is meant to start another.
[[nodiscard]] bool can_play_again(const weft::State<Screen>& screen, const weft::Time& time);

void add_match(weft::App& app);

} // namespace shooter
