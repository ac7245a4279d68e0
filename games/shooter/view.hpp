#pragma once

// What only shows the game. None of it is hashed or saved, and it can change the game only by sending messages.

#include "common.hpp"

namespace shooter {

/// Prefab files put their sprites in between: enemies on 10, pickups on 20, shots on 30, ships on 40 and bullets on 60.
namespace layers {
inline constexpr int sky = -10;
inline constexpr int smoke = 0;
inline constexpr int fire = 50;
inline constexpr int hud = 100;
} // namespace layers

[[nodiscard]] constexpr Color color_of_player(int player) {
    constexpr std::array<std::uint32_t, 4> colors{0x4fd2ff, 0x96f05a, 0xffc846, 0xc8a0ff};
    return Color::from_hex(colors.at(static_cast<std::size_t>(player)));
}

/// One of the images that each player has, such as "life".
[[nodiscard]] inline AssetId image_of_player(std::string_view what, int player) {
    constexpr std::array numbers{"one", "two", "three", "four"};
    return weft::concat("images/", what, '_', numbers.at(static_cast<std::size_t>(player)), ".png");
}

inline constexpr Color dim_text = Color::from_hex(0xaab4dc);

/// `1234567` as "1,234,567".
[[nodiscard]] std::string with_commas(std::int64_t number);

void add_backdrop(weft::App& app);
void add_effects(weft::App& app);
void add_fireballs(weft::App& app);
void add_glows(weft::App& app);
void add_pop_ups(weft::App& app);
void add_hud(weft::App& app);
void add_menus(weft::App& app);
void add_lobby(weft::App& app);
void add_sound(weft::App& app);
void add_preferences(weft::App& app, const std::string& folder);

} // namespace shooter
