// The title, the pause menu and the ending. A choice that changes the game goes to it as a message. A pause does not
// change the game: it only stops this machine from running ticks, or online, rests its player's controls.

#include "journey.hpp"
#include "view.hpp"

#include <weft/app/settings_screen.hpp>

namespace dungeon {
namespace {

using weft::Anchor, weft::AppControl, weft::Audio, weft::concat, weft::Messages, weft::SettingsScreen;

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
            .text_muted = palette::muted,
            .accent = palette::mint,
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

bool choose(Ui& ui, Audio& audio, std::string_view text) {
    const bool chosen = ui.button(text);
    if (chosen) audio.play("sounds/menu_select.ogg", {.bus = weft::Bus::Interface});
    return chosen;
}

void hang_picture(Canvas& canvas, AssetId image, Vec2 where) {
    canvas.sprite(image, where,
                  {.scale = {zoom, zoom},
                   .layer = layers::hud,
                   .space = weft::Space::Screen,
                   .filter = weft::ImageFilter::Nearest});
}

void dim(Canvas& canvas, float share) {
    canvas.rect({{}, screen_size},
                {.color = palette::ink.faded(share), .layer = layers::hud, .space = weft::Space::Screen});
}

void title_screen(SavedGame& saved, const weft::UserSettings& keys, Canvas& canvas, Ui& ui, Audio& audio,
                  Messages& messages, SettingsScreen& settings, AppControl& app) {
    hang_picture(canvas, "images/title.png", screen_size / 2);
    hang_picture(canvas, "images/logo.png", {screen_size.x / 2, 96});
    const std::string hints = concat(keys.hint(Action::Move), " to move   ·   Mouse to aim   ·   ",
                                     keys.hint(Action::Dodge), " to dodge   ·   Esc to pause   ·   Gamepads work too");
    caption(canvas, saved.problem.empty() ? hints : saved.problem, {screen_size.x / 2, screen_size.y - 18}, 15,
            saved.problem.empty() ? palette::muted : palette::red);

    const auto menu = ui.panel(
        "title", {.anchor = Anchor::Center, .offset = {0, 70}, .width = 220, .background = false, .navigable = true});
    if (saved.exists && choose(ui, audio, "Continue")) saved.wants_load = saved.chosen = true;
    if (choose(ui, audio, "New game")) {
        saved.chosen = true;
        messages.send(NewGame{});
    }
    if (choose(ui, audio, "Settings")) settings.open = true;
    if (choose(ui, audio, "Quit")) app.quit = true;
}

void toggle_pause(const weft::Devices& devices, const State<Screen>& screen, const Online& online, Audio& audio,
                  AppControl& app) {
    using weft::Key;
    if (screen.current != Screen::Playing) {
        app.paused = false;
    } else if (devices.pressed(Key::Escape) || devices.pressed(Key::P) || devices.pressed(weft::PadButton::Start)) {
        app.paused = !app.paused;
        audio.play("sounds/pause.ogg", {.bus = weft::Bus::Interface});
    } else if (devices.lost_focus() && !app.replaying && !online.in_match()) {
        app.paused = true;
    }
}

void pause_screen(SavedGame& saved, const Online& online, Canvas& canvas, Ui& ui, Audio& audio, Messages& messages,
                  SettingsScreen& settings, AppControl& app) {
    if (!app.paused) return;
    dim(canvas, 0.6F);
    const auto menu = ui.panel("pause", {.anchor = Anchor::Center, .width = 240, .navigable = true});
    ui.label(online.in_match() ? "Menu" : "Paused", {.color = palette::gold, .size = 44, .bold = true});
    if (online.in_match()) ui.label("The game goes on", {.color = palette::muted});
    if (choose(ui, audio, "Resume")) app.paused = false;
    if (choose(ui, audio, "Settings")) settings.open = true;
    if (online.in_match()) {
        if (choose(ui, audio, online.hosting() ? "End it for all" : "Leave")) app.quit = true;
    } else if (choose(ui, audio, "Save and leave")) {
        saved.wants_save = true;
        messages.send(ShowTitle{});
        app.paused = false;
    }
}

void ending_screen(const Party& party, const State<Screen>& screen, const Time& time, const Online& online,
                   Canvas& canvas, Ui& ui, Audio& audio, Messages& messages, AppControl& app) {
    const float shown = math::smoothstep(0, 1, static_cast<float>(screen.age) * time.dt);
    dim(canvas, 0.45F * shown);
    caption(canvas, "The bell is silent", {screen_size.x / 2, 64}, 52, palette::gold.faded(shown));
    caption(canvas, "The dead lie down again, and the valley sleeps at last.", {screen_size.x / 2, 112}, 19,
            palette::cream.faded(shown));
    if (shown < 1) return;

    const auto seconds = party.ticks / static_cast<Tick>(time.rate);
    const std::array<std::pair<AssetId, std::string>, 3> tallies{{
        {"images/icon_skull.png",
         concat(party.slain, " slain in ", seconds / 60, ':', seconds % 60 / 10, seconds % 10)},
        {"images/icon_coin.png", concat(party.coins)},
        {"images/icon_heart_empty.png", concat(party.defeats, party.defeats == 1 ? " defeat" : " defeats")},
    }};
    const auto menu = ui.panel("ending", {.anchor = Anchor::Bottom, .offset = {0, -16}, .navigable = true});
    {
        const auto row = ui.row({.spacing = 40});
        for (const auto& [image, text] : tallies) {
            const auto tally = ui.row();
            ui.image(image, Vec2{12, 12} * zoom, {.filter = weft::ImageFilter::Nearest});
            ui.label(text, {.size = 22, .bold = true});
        }
    }
    if (!online.in_match()) {
        if (choose(ui, audio, "Back to the title")) messages.send(ShowTitle{});
    } else if (can_begin(screen, time)) {
        if (choose(ui, audio, "Play again")) messages.send(NewGame{});
        if (choose(ui, audio, "Quit")) app.quit = true;
    }
}

} // namespace

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system<title_screen>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<ending_screen>(Phase::Draw, {.when = weft::in_state(Screen::Ending)});
}

} // namespace dungeon
