// A theme is plain data: colours, sizes and, if it likes, pictures for its boxes. Change any of it at any time.

#include "gallery.hpp"

#include <weft/app/settings_screen.hpp>

namespace gallery {
namespace {

using weft::Color, weft::Theme;

enum class Look { Dark, Light, Compact, Skinned };

/// One cell of a strip of 12-pixel boxes. Its borders keep their thickness and the rest stretches.
weft::Skin cell(float index, float border = 2) {
    return {.image = "skin.png",
            .borders = weft::Insets::all(border),
            .region = {{12 * index, 0}, {12, 12}},
            .scale = 2,
            .filter = weft::ImageFilter::Nearest};
}

Theme skinned() {
    Theme theme{.text = Color::from_hex(0xfff4d6), .focus = Color::from_hex(0xffc94a)};
    theme.accent = Color::from_hex(0x2fa8a0);
    theme.selection = theme.accent.with_alpha(0.4F);
    theme.corner_radius = 0;
    theme.window_padding = {18, 16};
    theme.skins = {.panel = cell(0, 5),
                   .title = cell(1),
                   .button = cell(1),
                   .button_hovered = cell(2),
                   .button_pressed = cell(3),
                   .field = cell(4),
                   .fill = cell(5),
                   .thumb = cell(6),
                   .focus = cell(7, 4)};
    return theme;
}

Theme theme_for(Look look) {
    if (look == Look::Compact) return Theme().compact();
    Theme theme = look == Look::Light ? Theme::light() : look == Look::Skinned ? skinned() : Theme();
    // The default sizes suit a game's menu, seen from a sofa.
    theme.text_size = 16;
    theme.spacing = 8;
    theme.button_padding = {14, 6};
    theme.panel_padding = {16, 14};
    return theme;
}

struct Toolbar {
    Look look = Look::Dark;

    void start(weft::Ui& ui) const { ui.theme() = theme_for(look); }

    void update(weft::Ui& ui, weft::SettingsScreen& settings) {
        const auto panel = ui.panel("toolbar", {.navigable = true, .rect = weft::Rect{{16, 12}, {1408, 62}}});
        const auto row = ui.row({.width = weft::grow(), .height = weft::grow(), .spacing = 18});
        ui.label("Weft gallery", {.size = 22, .bold = true});
        ui.space(weft::grow());

        const Look before = look;
        ui.radio("Dark", look, Look::Dark);
        ui.radio("Light", look, Look::Light);
        ui.radio("Compact", look, Look::Compact);
        ui.radio("Skinned", look, Look::Skinned);
        if (look != before) ui.theme() = theme_for(look);

        ui.space(24);
        if (ui.button("Tidy the windows")) ui.reset_windows();
        if (ui.button("Settings")) settings.open = true;
    }
};

} // namespace

void add_themes(weft::App& app) {
    app.add_system(weft::Phase::Draw, Toolbar());
}

} // namespace gallery
