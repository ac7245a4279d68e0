#pragma once

// What only shows the game. None of it is hashed or saved, and it can change the game only by sending messages.

#include "common.hpp"

#include <functional>

namespace platformer {

inline constexpr float zoom = 2;
inline constexpr Vec2 screen_size = Vec2{480, 270} * zoom;

/// A map's layers are below 0. Prefab files put props on 0, enemies on 10, the hero on 20 and false walls on 30.
namespace layers {
inline constexpr int effects = 25;
inline constexpr int hud = 100;
} // namespace layers

namespace palette {
inline constexpr Color ink = Color::from_hex(0x231a2e);
inline constexpr Color panel = Color::from_hex(0x3a2f4f);
inline constexpr Color cream = Color::from_hex(0xfff4d6);
inline constexpr Color gold = Color::from_hex(0xffc94a);
inline constexpr Color ember = Color::from_hex(0xf0802f);
inline constexpr Color teal = Color::from_hex(0x2fa8a0);
} // namespace palette

struct CaptionOptions {
    float size = 22;
    Color color = palette::cream;
    weft::Length width = weft::grow();
    weft::Align align = weft::Align::Center;
};

/// A widget: one line with a dark edge, so that it can be read against snow and rock alike.
void caption(weft::Ui& ui, std::string text, const CaptionOptions& options = {});
/// One of the 12-pixel icons, with pixels as large as the world's.
void icon(weft::Ui& ui, AssetId image);
/// Paints over the whole screen, and over the panels so far.
void cover_screen(weft::Ui& ui, std::string_view name, std::function<void(const weft::Brush&)> paint);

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
void add_preferences(weft::App& app, const std::string& folder);

} // namespace platformer
