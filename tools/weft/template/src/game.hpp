// The game's data is plain structs. Weft can save, rewind and inspect them as they are.
#pragma once

#include <weft/weft.hpp>

namespace game {

inline constexpr weft::IVec2 screen_size{960, 540};
inline constexpr weft::Rect field{{20, 60}, {920, 460}};
inline constexpr float player_radius = 14;
inline constexpr float star_radius = 18;
inline constexpr float mine_radius = 11;

enum class Action { Move, Start };
enum class Screen { Title, Playing, Over };

// Components belong to entities.

struct Player {
    int lives = 3;
    float shield = 0; // Seconds until a mine can hurt again.
};
struct Star {};
struct Mine {
    float fuse = 1; // Seconds until it is live.
};

// A resource belongs to the world.

struct Score {
    int stars = 0;
    int best = 0;
};

// Events tell the view what has happened.

struct Caught {
    weft::Vec2 where;
};
struct Hurt {
    weft::Vec2 where;
};

void add_rules(weft::App& app);
void add_view(weft::App& app);

} // namespace game
