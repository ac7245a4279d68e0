// The title, the pause menu and the ending. A choice that changes the game goes to it as a message. A pause does not
// change the game: it only stops this machine from running ticks.

#include "journey.hpp"
#include "view.hpp"

#include <weft/app/settings_screen.hpp>

namespace platformer {
namespace {

using weft::Anchor, weft::AppControl, weft::Audio, weft::Key, weft::Messages, weft::SettingsScreen, weft::Ui;

/// One of the boxes that art/skin.py draws.
weft::Skin cell(float index, float border = 2) {
    return {.image = "images/skin.png",
            .borders = weft::Insets::all(border),
            .region = {{12 * index, 0}, {12, 12}},
            .scale = zoom,
            .filter = weft::ImageFilter::Nearest};
}

weft::Theme theme() {
    return {.text = palette::cream,
            .focus = palette::gold,
            .text_muted = Color::from_hex(0xb5aec8),
            .accent = palette::teal,
            .veil = palette::ink.with_alpha(0.6F),
            .corner_radius = 0,
            .spacing = 8,
            .skins = {.panel = cell(0, 5),
                      .button = cell(1),
                      .button_hovered = cell(2),
                      .button_pressed = cell(3),
                      .field = cell(4),
                      .fill = cell(5),
                      .thumb = cell(6),
                      .focus = cell(7, 4)}};
}

weft::PanelOptions menu_at(float top) {
    return {.anchor = Anchor::Top, .offset = {0, top}, .width = 240, .background = false, .navigable = true};
}

bool choose(Ui& ui, Audio& audio, std::string_view text) {
    const bool chosen = ui.button(text);
    if (chosen) audio.play("sounds/menu_select.ogg", {.bus = weft::Bus::Interface});
    return chosen;
}

void decorate_title(const weft::UserSettings& settings, const weft::FrameTime& frame, weft::Canvas& canvas, Ui& ui) {
    const float bob = math::round(3 * math::sin(1.6F * static_cast<float>(frame.real_seconds)));
    canvas.sprite("images/logo.png", {screen_size.x / 2, 112 + bob},
                  {.scale = {zoom, zoom},
                   .layer = layers::hud,
                   .space = weft::Space::Screen,
                   .filter = weft::ImageFilter::Nearest});

    const auto footer =
        ui.panel("hints", {.anchor = Anchor::Bottom, .offset = {0, 4}, .width = 900, .background = false});
    caption(ui,
            weft::concat(settings.hint(Action::Run), " to run   ·   ", settings.hint(Action::Jump),
                         " to jump   ·   Esc to pause   ·   Gamepads work too"),
            {.size = 15});
}

void title_screen(const Progress& progress, Ui& ui, Audio& audio, Messages& messages, SettingsScreen& settings,
                  AppControl& app) {
    // Saved progress arrives a tick late. Under a new name the menu opens afresh, with the focus on Continue.
    const auto menu = ui.panel(progress.can_continue() ? "title with a save" : "title", menu_at(196));
    if (progress.can_continue() && choose(ui, audio, "Continue")) messages.send(Continue{});
    if (choose(ui, audio, "New game")) messages.send(NewGame{});
    if (choose(ui, audio, "Settings")) settings.open = true;
    if (choose(ui, audio, "Quit")) app.quit = true;
}

void toggle_pause(const weft::Devices& devices, const State<Screen>& screen, Audio& audio, AppControl& app) {
    if (screen.current != Screen::Playing) {
        app.paused = false;
    } else if (devices.pressed(Key::Escape) || devices.pressed(Key::P) || devices.pressed(weft::PadButton::Start)) {
        app.paused = !app.paused;
        audio.play("sounds/pause.ogg", {.bus = weft::Bus::Interface});
    } else if (devices.lost_focus() && !app.replaying) {
        app.paused = true;
    }
}

void pause_screen(Ui& ui, Audio& audio, Messages& messages, SettingsScreen& settings, AppControl& app) {
    if (!app.paused) return;
    cover_screen(ui, "dimmer",
                 [](const weft::Brush& brush) { brush.rect(brush.bounds(), {.color = brush.theme().veil}); });

    const auto menu = ui.panel("pause", {.anchor = Anchor::Center, .width = 240, .navigable = true});
    ui.label("Paused", {.color = palette::gold, .size = 44, .bold = true});
    if (choose(ui, audio, "Resume")) app.paused = false;
    if (choose(ui, audio, "Back to the lantern")) {
        messages.send(Continue{});
        app.paused = false;
    }
    if (choose(ui, audio, "Settings")) settings.open = true;
    if (choose(ui, audio, "Save and leave")) {
        messages.send(ShowTitle{});
        app.paused = false;
    }
}

void show_tallies(Ui& ui, const Progress& progress, const Time& time) {
    const std::array<std::pair<AssetId, std::string>, 4> tallies{{
        {"images/icon_coin.png", weft::concat(progress.coins)},
        {"images/icon_gem.png", weft::concat(progress.gems, " / ", level_count * gems_in_a_level)},
        {"images/icon_clock.png", clock_text(progress.ticks, time)},
        {"images/icon_heart_empty.png", weft::concat(progress.falls, progress.falls == 1 ? " fall" : " falls")},
    }};
    const auto panel = ui.panel("tallies", {.anchor = Anchor::Top, .offset = {0, 130}});
    const auto row = ui.row({.spacing = 40});
    for (const auto& [image, text] : tallies) {
        const auto tally = ui.row();
        icon(ui, image);
        ui.label(text, {.size = 22, .bold = true});
    }
}

void ending_screen(const Progress& progress, const State<Screen>& screen, const Time& time, Ui& ui, Audio& audio,
                   Messages& messages) {
    {
        const auto heading =
            ui.panel("heading", {.anchor = Anchor::Top, .offset = {0, 16}, .width = 900, .background = false});
        caption(ui, "The beacons are lit!", {.size = 50, .color = palette::gold});
        caption(ui, "Now the whole valley can find its way home.", {.size = 18});
    }
    show_tallies(ui, progress, time);

    if (!can_leave_ending(screen, time)) return;
    const auto menu = ui.panel("ending", menu_at(462));
    if (choose(ui, audio, "Back to the title")) messages.send(ShowTitle{});
}

} // namespace

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system<decorate_title>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<title_screen>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<ending_screen>(Phase::Draw, {.when = weft::in_state(Screen::Ending)});
}

} // namespace platformer
