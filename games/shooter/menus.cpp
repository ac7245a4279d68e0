// The title, pause and game-over screens. A choice that changes the game goes to it as a message. A pause does not
// change the game: it only stops this machine from running ticks, and online not even that.

#include "menus.hpp"

#include "controls.hpp"
#include "match.hpp"
#include "view.hpp"
#include "waves.hpp"

#include <weft/app/online.hpp>
#include <weft/app/settings_screen.hpp>

namespace shooter {
namespace {

using weft::Anchor, weft::AppControl, weft::Canvas, weft::Key, weft::Messages, weft::Online, weft::SettingsScreen,
    weft::State, weft::Ui;

constexpr Color night{4, 5, 20};

weft::Theme theme() {
    return {.text_shadow = {0, 0, 0, 90},
            .button = {24, 30, 74, 215},
            .button_hovered = {42, 60, 132, 235},
            .button_pressed = {18, 22, 56, 235},
            .focus = color_of_player(0),
            .text_muted = dim_text,
            .accent = {40, 140, 220},
            .field = {255, 255, 255, 36},
            .field_hovered = {255, 255, 255, 52},
            .window = {11, 13, 38},
            .veil = night.with_alpha(0.62F),
            .text_size = 22,
            .button_padding = {20, 10}};
}

/// A panel, so that it covers the HUD's panels too.
void dim_the_game(Ui& ui, float amount) {
    const auto panel = ui.panel("dimmer", {.background = false, .rect = arena});
    ui.area("dimmer", {.height = weft::grow(), .interactive = false}, [amount](const weft::Brush& brush) {
        brush.rect(brush.bounds(), {.color = night.with_alpha(0.62F * amount)});
    });
}

void introduce_players(const weft::UserSettings& settings, const Online& online, const weft::FrameTime& frame,
                       Canvas& canvas, Ui& ui) {
    if (online.in_match()) return;
    for (int player = 0; player < local_player_count; ++player) {
        const float aside = player == 0 ? -340 : 340;
        draw_idling_ship(canvas, player, arena.center().x + aside, frame);
        const std::string name = weft::concat("PLAYER ", player + 1);
        const auto caption = ui.panel(name, text_at({aside, 520}));
        ui.label(name, {.color = color_of_player(player), .size = 20, .bold = true});
        ui.label(weft::concat(settings.hint(Action::Move, player), " to fly\n", settings.hint(Action::Fire, player),
                              " to fire"),
                 {.size = 16});
    }
}

void title_screen(const Crew& crew, const Online& online, Lobby& lobby, Ui& ui, Messages& messages,
                  SettingsScreen& settings, AppControl& app) {
    {
        const auto heading = ui.panel("logo", text_at({0, 70}));
        ui.image("images/logo.png", {850, 187.5F});
        if (crew.best_score > 0)
            ui.label("BEST  " + with_commas(crew.best_score), {.color = dim_text, .size = 20, .bold = true});
    }
    {
        const auto footer = ui.panel("hints", {.anchor = Anchor::Bottom, .offset = {0, -14}, .background = false});
        ui.label("Gamepads work too   ·   Esc pauses   ·   M mutes   ·   F11 fills the screen",
                 {.color = dim_text, .size = 15});
    }
    if (lobby.open || online.in_match()) return;
    const auto menu = ui.panel("title", menu_at(330));
    if (ui.button("One player")) messages.send(NewGame{.players = 1});
    if (ui.button("Two players")) messages.send(NewGame{.players = 2});
    if (ui.button("Online")) lobby.open = true;
    if (ui.button("Settings")) settings.open = true;
    if (ui.button("Quit")) app.quit = true;
}

void toggle_pause(const weft::Devices& devices, const State<Screen>& screen, const Online& online, AppControl& app) {
    if (devices.pressed(Key::Escape) || devices.pressed(Key::P) || devices.pressed(weft::PadButton::Start))
        app.paused = !app.paused;
    if (devices.lost_focus() && !app.replaying && !online.in_match()) app.paused = true;
    if (screen.current != Screen::Playing) app.paused = false;
}

/// For two who share one pad and a keyboard, or who have picked up each other's pads.
void offer_to_swap_pads(Ui& ui, weft::Bindings& bindings) {
    const int holder = bindings.pad_of(0) ? 0 : 1;
    const std::optional<int> pad = bindings.pad_of(holder);
    if (pad && ui.button("Swap gamepads")) bindings.assign_pad(*pad, 1 - holder);
}

void pause_screen(Ui& ui, Messages& messages, weft::Bindings& bindings, SettingsScreen& settings, Online& online,
                  const weft::net::Players& players, AppControl& app) {
    if (!app.paused) return;
    // On a dedicated server, player 0 may have left.
    const bool in_charge = players.present.empty() || online.local_player() == players.present.front();
    dim_the_game(ui, online.in_match() ? 0.5F : 1);
    const auto menu = ui.panel("pause", menu_at(144));
    ui.label(online.in_match() ? "MENU" : "PAUSED", {.color = weft::colors::white, .size = 64, .bold = true});
    if (online.in_match()) ui.label("The match goes on", {.color = dim_text, .size = 18});
    ui.space(12);
    if (ui.button("Resume")) app.paused = false;
    if (in_charge && ui.button("Restart")) {
        messages.send(Restart{});
        app.paused = false;
    }
    if (!online.in_match()) offer_to_swap_pads(ui, bindings);
    if (ui.button("Settings")) settings.open = true;
    if (in_charge && ui.button("Main menu")) {
        messages.send(ShowTitle{});
        app.paused = false;
    }
    if (online.in_match() && ui.button("Leave the match")) online.leave();
}

void show_results(Ui& ui, const Crew& crew, const Progress& progress, float shown) {
    const auto results = ui.panel("results", text_at({0, 100}));
    ui.label("GAME OVER", {.color = Color::from_hex(0xff5c7c).faded(shown), .size = 84, .bold = true});
    ui.label(weft::concat("WAVE ", progress.wave, "   ·   BEST  ", with_commas(crew.best_score)),
             {.color = dim_text.faded(shown), .size = 20, .bold = true});
    ui.space(28);

    const auto row = ui.row({.align = weft::Align::Center});
    for (const Pilot& pilot : crew.pilots) {
        if (!pilot.joined) continue;
        const auto column = ui.column({.width = 290, .align = weft::Align::Center, .spacing = 2});
        ui.label(weft::concat("PLAYER ", pilot.player + 1),
                 {.color = color_of_player(pilot.player).faded(shown), .size = 20, .bold = true});
        ui.label(with_commas(pilot.score), {.color = weft::colors::white.faded(shown), .size = 48, .bold = true});
    }
}

void game_over_screen(const Crew& crew, const Progress& progress, const State<Screen>& screen, const weft::Time& time,
                      Ui& ui, Messages& messages) {
    const float shown = math::smoothstep(0.3F, 1.2F, static_cast<float>(screen.age) * time.dt);
    dim_the_game(ui, shown);
    show_results(ui, crew, progress, shown);

    if (!can_play_again(screen, time)) return;
    const auto menu = ui.panel("game over", menu_at(430));
    if (ui.button("Play again")) messages.send(Restart{});
    if (ui.button("Main menu")) messages.send(ShowTitle{});
}

} // namespace

void draw_idling_ship(Canvas& canvas, int player, float x, const weft::FrameTime& frame) {
    const float seconds = static_cast<float>(frame.real_seconds) + 2 * static_cast<float>(player);
    const Vec2 ship{x, 410 + 7 * math::sin(1.7F * seconds)};
    for (const float side : {-13.0F, 13.0F}) {
        canvas.sprite("images/flame.png", ship + Vec2{side, 42},
                      {.tint = color_of_player(player),
                       .size = {30, 76 + 8 * math::sin(70 * seconds + side)},
                       .pivot = {0.5F, 0},
                       .blend = weft::Blend::Additive});
    }
    canvas.sprite(image_of_player("player", player), ship, {.size = {124, 124}});
}

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system<introduce_players>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<title_screen>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<game_over_screen>(Phase::Draw, {.when = weft::in_state(Screen::GameOver)});
}

} // namespace shooter
