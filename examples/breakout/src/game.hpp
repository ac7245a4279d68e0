#pragma once

#include <weft/physics.hpp>
#include <weft/weft.hpp>

inline constexpr weft::Rect court{{24, 72}, {912, 568}};

enum class Action { Move, Serve };
enum class Stage { Title, Playing, Over };

// Components.
struct Paddle {
    int player = 0;
    int score = 0;
    weft::Entity ball;
};
struct Ball {
    weft::Entity paddle;
    int streak = 0; // Bricks broken since it last met a paddle.
};
struct Brick {
    int hits_left = 1;
};

// A resource.
struct Progress {
    int level = 0;
    int lives = 3;
};

// Events, from the rules to the picture and the sound.
struct Bounced {
    weft::Vec2 where;
    bool off_paddle = false;
};
struct BrickBroke {
    weft::Vec2 where;
    weft::Color color;
    int streak = 0;
};
struct BallLost {
    weft::Vec2 where;
};
struct LevelBegan {};

// A message, from the menu to the rules.
struct NewGame {};

inline weft::Color color_of(int player) {
    return weft::Color::from_hex(player == 0 ? 0x5CE1FF : 0xFFB14A);
}

void spawn_paddle(weft::Commands commands, int player);

void add_court(weft::App& app);
void add_balls(weft::App& app);
void add_bricks(weft::App& app);
void add_rules(weft::App& app);
void add_effects(weft::App& app);
void add_sound(weft::App& app);
void add_menu(weft::App& app);
void add_online(weft::App& app);

inline void add_game(weft::App& app) {
    add_court(app);
    add_balls(app);
    add_bricks(app);
    add_rules(app);
    add_effects(app);
    add_sound(app);
    add_menu(app);
    add_online(app);
}
