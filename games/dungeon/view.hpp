#pragma once

// What only shows the game. None of it is hashed or saved, and it draws from components and events alone.

#include "combat.hpp"

#include <weft/app/online.hpp>
#include <weft/weft.hpp>

namespace dungeon {

using weft::Canvas, weft::FrameTime, weft::Interpolation, weft::Online, weft::Ui;

inline constexpr float zoom = 2;
inline constexpr Vec2 screen_size = Vec2{480, 270} * zoom;
/// From a figure's feet, where the rules have it, to where its weapon is drawn.
inline constexpr Vec2 waist{0, -7};

/// The map's layers are below 0. What is above `light` glows in the dark.
namespace layers {
inline constexpr int floor = 0;
inline constexpr int swarm = 5;
inline constexpr int figures = 10;
inline constexpr int light = 20;
inline constexpr int glowing = 30;
inline constexpr int hud = 100;
} // namespace layers

namespace palette {
inline constexpr Color ink = Color::from_hex(0x14101f);
inline constexpr Color cream = Color::from_hex(0xfbf0d2);
inline constexpr Color gold = Color::from_hex(0xffc857);
inline constexpr Color muted = Color::from_hex(0x9a94b8);
inline constexpr Color mint = Color::from_hex(0x5fd6b8);
inline constexpr Color red = Color::from_hex(0xe0454f);
} // namespace palette

struct Cloak {
    const char* sheet;
    Color color;
};

/// There are eight, so the ninth player has the first's.
[[nodiscard]] Cloak cloak_of(int player);

/// Whose eyes this machine sees through. The camera keeps it.
struct Viewer {
    static constexpr bool view = true;

    Entity hero;
    Vec2 place;
    Entity room; ///< The last that the hero was in.
    /// The time of all but the hero's own moves. A client shows those early, and what the server says late.
    Time time;
    bool aims_by_mouse = false;
};

/// One line on the screen, with a dark edge.
void caption(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color = palette::cream,
             weft::Align align = weft::Align::Center);

/// Over the head of a figure whose feet are there.
void draw_health_bar(Canvas& canvas, Vec2 feet, const Health& health, Color color);

void add_camera(weft::App& app);
void add_controls(weft::App& app, const std::string& folder);
void add_figures(weft::App& app);
void add_lighting(weft::App& app);
void add_effects(weft::App& app);
void add_party_hud(weft::App& app);
void add_hud(weft::App& app);
void add_menus(weft::App& app);
void add_sound(weft::App& app);
void add_saves(weft::App& app, const std::string& folder, bool enabled);

/// The menus' side of saving.
struct SavedGame {
    static constexpr bool view = true;

    bool exists = false;
    bool wants_save = false;
    bool wants_load = false;
    bool chosen = false; ///< Whether the title was left by its menu.
    std::string problem; ///< Why the last load failed.
};

} // namespace dungeon
