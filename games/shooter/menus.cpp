// The title, pause and game-over screens. A choice that changes the game goes to it as a message. A pause does not
// change the game: it only stops this machine from running ticks.

#include "match.hpp"
#include "view.hpp"
#include "waves.hpp"

namespace shooter {
namespace {

using weft::AppControl, weft::Canvas, weft::Key, weft::Messages, weft::Space, weft::State, weft::Ui;

constexpr float middle = arena.center().x;

weft::Theme theme() {
    return {.button = {24, 30, 74, 215},
            .button_hovered = {42, 60, 132, 235},
            .button_pressed = {18, 22, 56, 235},
            .focus = color_of_player(0),
            .text_size = 22,
            .button_padding = {20, 10}};
}

weft::PanelOptions menu_at(float top) {
    return {.anchor = weft::Anchor::Top, .offset = {0, top}, .width = 280, .background = false, .navigable = true};
}

void write(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color = weft::colors::white) {
    canvas.text(text, where,
                {.color = color,
                 .size = size,
                 .bold = size > 16,
                 .align = weft::Align::Center,
                 .vertical_align = weft::Align::Center,
                 .layer = layers::menus,
                 .space = Space::Screen});
}

void dim_the_game(Canvas& canvas, float amount) {
    canvas.rect(arena,
                {.color = Color{4, 5, 20}.with_alpha(0.62F * amount), .layer = layers::menus, .space = Space::Screen});
}

void introduce_player(Canvas& canvas, int player, const weft::FrameTime& frame) {
    const float x = middle + (player == 0 ? -340.0F : 340.0F);
    const float seconds = static_cast<float>(frame.real_seconds) + 2 * static_cast<float>(player);
    const Vec2 ship{x, 410 + 7 * math::sin(1.7F * seconds)};
    for (const float side : {-13.0F, 13.0F}) {
        canvas.sprite("images/flame.png", ship + Vec2{side, 42},
                      {.tint = color_of_player(player),
                       .size = {30, 76 + 8 * math::sin(70 * seconds + side)},
                       .pivot = {0.5F, 0},
                       .blend = weft::Blend::Additive});
    }
    canvas.sprite(player == 0 ? "images/player_one.png" : "images/player_two.png", ship, {.size = {124, 124}});
    write(canvas, weft::concat("PLAYER ", player + 1), {x, 548}, 20, color_of_player(player));
    write(canvas, player == 0 ? "W A S D to fly\nSpace to fire" : "Arrows to fly\nEnter to fire", {x, 588}, 16);
}

void title_screen(const Crew& crew, const weft::FrameTime& frame, Canvas& canvas, Ui& ui, Messages& messages,
                  AppControl& app) {
    canvas.sprite("images/logo.png", {middle, 180}, {.size = {850, 187.5F}, .space = Space::Screen});
    if (crew.best_score > 0) write(canvas, "BEST  " + with_commas(crew.best_score), {middle, 306}, 20, dim_text);
    for (const Pilot& pilot : crew.pilots) introduce_player(canvas, pilot.player, frame);
    write(canvas, "Gamepads work too   ·   Esc pauses   ·   M mutes   ·   F11 fills the screen", {middle, 680}, 15,
          dim_text);

    const auto menu = ui.panel("title", menu_at(350));
    if (ui.button("One player")) messages.send(NewGame{.players = 1});
    if (ui.button("Two players")) messages.send(NewGame{.players = 2});
    if (ui.button("Quit")) app.quit = true;
}

void toggle_pause(const weft::Devices& devices, const State<Screen>& screen, AppControl& app) {
    if (devices.pressed(Key::Escape) || devices.pressed(Key::P) || devices.pressed(weft::PadButton::Start))
        app.paused = !app.paused;
    if (devices.lost_focus() && !app.replaying) app.paused = true;
    if (screen.current != Screen::Playing) app.paused = false;
}

/// For two who share one pad and a keyboard, or who have picked up each other's pads.
void offer_to_swap_pads(Ui& ui, weft::Bindings& bindings) {
    const int holder = bindings.pad_of(0) ? 0 : 1;
    const std::optional<int> pad = bindings.pad_of(holder);
    if (pad && ui.button("Swap gamepads")) bindings.assign_pad(*pad, 1 - holder);
}

void pause_screen(Canvas& canvas, Ui& ui, Messages& messages, weft::Bindings& bindings, weft::Audio& audio,
                  AppControl& app) {
    if (!app.paused) return;
    dim_the_game(canvas, 1);
    write(canvas, "PAUSED", {middle, 200}, 64);

    const auto menu = ui.panel("pause", menu_at(260));
    if (ui.button("Resume")) app.paused = false;
    if (ui.button("Restart")) {
        messages.send(Restart{});
        app.paused = false;
    }
    offer_to_swap_pads(ui, bindings);
    offer_sound_settings(ui, audio);
    if (ui.button(app.fullscreen ? "Window" : "Full screen", {.id = "display"})) app.fullscreen = !app.fullscreen;
    if (ui.button("Main menu")) {
        messages.send(ShowTitle{});
        app.paused = false;
    }
}

void game_over_screen(const Crew& crew, const Progress& progress, const State<Screen>& screen, const weft::Time& time,
                      Canvas& canvas, Ui& ui, Messages& messages) {
    const float shown = math::smoothstep(0.3F, 1.2F, static_cast<float>(screen.age) * time.dt);
    dim_the_game(canvas, shown);
    write(canvas, "GAME OVER", {middle, 170}, 84, Color::from_hex(0xff5c7c).faded(shown));
    write(canvas, weft::concat("WAVE ", progress.wave, "   ·   BEST  ", with_commas(crew.best_score)), {middle, 240},
          20, dim_text.faded(shown));

    const float apart = crew.pilot(0).joined && crew.pilot(1).joined ? 150 : 0;
    for (const Pilot& pilot : crew.pilots) {
        if (!pilot.joined) continue;
        const float x = middle + (pilot.player == 0 ? -apart : apart);
        write(canvas, weft::concat("PLAYER ", pilot.player + 1), {x, 316}, 20,
              color_of_player(pilot.player).faded(shown));
        write(canvas, with_commas(pilot.score), {x, 360}, 48, weft::colors::white.faded(shown));
    }

    if (!can_play_again(screen, time)) return;
    const auto menu = ui.panel("game over", menu_at(430));
    if (ui.button("Play again")) messages.send(Restart{});
    if (ui.button("Main menu")) messages.send(ShowTitle{});
}

} // namespace

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system<title_screen>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<game_over_screen>(Phase::Draw, {.when = weft::in_state(Screen::GameOver)});
}

} // namespace shooter
