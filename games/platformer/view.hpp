#pragma once

// What only shows the game. None of it is hashed or saved, and it can change the game only by sending messages.

#include "common.hpp"

namespace platformer {

inline constexpr float zoom = 2;
inline constexpr Vec2 screen_size = Vec2{480, 270} * zoom;

/// A map's layers are below 0. Prefab files put props on 0, enemies on 10, the hero on 20 and false walls on 30.
namespace layers {
inline constexpr int effects = 25;
inline constexpr int hud = 100;
inline constexpr int curtain = 150;
inline constexpr int menus = 200;
} // namespace layers

namespace palette {
inline constexpr Color ink = Color::from_hex(0x231a2e);
inline constexpr Color panel = Color::from_hex(0x3a2f4f);
inline constexpr Color cream = Color::from_hex(0xfff4d6);
inline constexpr Color gold = Color::from_hex(0xffc94a);
inline constexpr Color ember = Color::from_hex(0xf0802f);
inline constexpr Color teal = Color::from_hex(0x2fa8a0);
} // namespace palette

/// Draws on the screen.
struct Pen {
    weft::Canvas& canvas;
    int layer = layers::hud;

    /// With a dark edge, so that it can be read against snow and rock alike.
    void write(std::string_view text, Vec2 where, float size, Color color = palette::cream,
               weft::Align align = weft::Align::Center) const;
    /// Pixel art, as large as the world's unless `scale` says otherwise.
    void stamp(AssetId image, Vec2 where, float scale = zoom) const;
    void fill(Rect rect, Color color, float radius = 0) const;
};

/// Such as "2:05".
[[nodiscard]] std::string clock_text(std::int64_t ticks, const Time& time);

/// The asset that a file property of the present map names, if any.
[[nodiscard]] AssetId file_of_level(const weft::World& world, std::string_view property);

void add_camera(weft::App& app);
void add_effects(weft::App& app);
void add_hud(weft::App& app);
void add_menus(weft::App& app);
void add_sound(weft::App& app);
void add_saves(weft::App& app, const std::string& folder);

/// Adds buttons to the open menu.
void offer_sound_settings(weft::Ui& ui, weft::Audio& audio);

} // namespace platformer
