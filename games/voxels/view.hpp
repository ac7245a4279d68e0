#pragma once

// What only shows the game. None of it is hashed or saved, and it draws from components and events alone.

#include "common.hpp"
#include "quality.hpp"

#include <weft/app/app.hpp>
#include <weft/app/app_control.hpp>
#include <weft/app/three_d.hpp>
#include <weft/draw3d/canvas3.hpp>
#include <weft/ui/ui.hpp>

namespace voxels {

using weft::AppControl, weft::Canvas, weft::Canvas3, weft::Color, weft::concat, weft::FrameTime, weft::Key,
    weft::Messages, weft::PadButton, weft::Rect, weft::Ui;

namespace inks {
inline constexpr Color soil = Color::from_hex(0x1a1f1c);
inline constexpr Color chalk = Color::from_hex(0xf6f1e1);
inline constexpr Color lichen = Color::from_hex(0xb4c0a8);
inline constexpr Color straw = Color::from_hex(0xffd271);
inline constexpr Color ember = Color::from_hex(0xff9a82);
} // namespace inks

/// Kept in the player's settings.
struct Preferences {
    static constexpr bool view = true;

    Quality quality = Quality::Automatic;
    float mouse_sensitivity = 1;
    bool invert_look = false;
    bool head_bob = true;
};

/// What the quality comes to in this frame, beside the `Canvas3`'s own.
struct Detail {
    static constexpr bool view = true;

    Quality quality = Quality::Low;
    int radius = 3; ///< In chunks.
    std::optional<Quality> from_flag;
};

/// What is shown over the world.
struct Overlays {
    static constexpr bool view = true;

    bool hud = true;
    bool readout = false;
    bool palette = false;
    bool rewinding = false;
};

/// Where the picture is taken from. The camera keeps it.
struct Viewer {
    static constexpr bool view = true;

    Transform3 eye;
    bool under_water = false;
};

/// One line on the screen, with a shadow.
void caption(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color = inks::chalk,
             weft::Align align = weft::Align::Center);

inline constexpr const char* icon_sheet = "icons.png";
/// For a sprite of `icon_sheet`. Nothing for a block that the block file lacks.
[[nodiscard]] std::optional<weft::SpriteOptions> icon_of(const Voxels& land, Block block);
/// "Oak log", for `oak_log`.
[[nodiscard]] std::string name_of(Block block);

void add_preferences(weft::App& app, const std::string& folder, std::optional<Quality> quality);
void add_controls(weft::App& app);
void add_camera(weft::App& app);
void add_scenery(weft::App& app);
void add_effects(weft::App& app);
void add_hud(weft::App& app);
void add_readouts(weft::App& app);
void add_palette(weft::App& app);
void add_menus(weft::App& app);
void add_sound(weft::App& app);

} // namespace voxels
