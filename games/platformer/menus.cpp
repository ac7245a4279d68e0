// The title, the pause menu and the ending. A choice that changes the game goes to it as a message. A pause does not
// change the game: it only stops this machine from running ticks.

#include "journey.hpp"
#include "view.hpp"

namespace platformer {
namespace {

using weft::AppControl, weft::Audio, weft::Canvas, weft::Key, weft::Messages, weft::Ui;

constexpr float middle = screen_size.x / 2;

weft::Theme theme() {
    return {.text = palette::cream,
            .button = palette::ink.with_alpha(0.88F),
            .button_hovered = palette::panel,
            .button_pressed = palette::ink,
            .focus = palette::gold,
            .corner_radius = 6,
            .spacing = 8};
}

weft::PanelOptions menu_at(float top) {
    return {.anchor = weft::Anchor::Top, .offset = {0, top}, .width = 240, .background = false, .navigable = true};
}

bool choose(Ui& ui, Audio& audio, std::string_view text) {
    const bool chosen = ui.button(text);
    if (chosen) audio.play("sounds/menu_select.ogg", {.bus = weft::Bus::Interface});
    return chosen;
}

void title_screen(const Progress& progress, const weft::FrameTime& frame, Canvas& canvas, Ui& ui, Audio& audio,
                  Messages& messages, AppControl& app) {
    const Pen pen{canvas, layers::menus};
    const float bob = math::round(3 * math::sin(1.6F * static_cast<float>(frame.real_seconds)));
    pen.stamp("images/logo.png", {middle, 112 + bob});
    pen.write("Arrows to run   ·   Space to jump   ·   Esc to pause   ·   Gamepads work too", {middle, 516}, 15);

    // Saved progress arrives a tick late. Under a new name the menu opens afresh, with the focus on Continue.
    const auto menu = ui.panel(progress.can_continue() ? "title with a save" : "title", menu_at(196));
    if (progress.can_continue() && choose(ui, audio, "Continue")) messages.send(Continue{});
    if (choose(ui, audio, "New game")) messages.send(NewGame{});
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

void pause_screen(Canvas& canvas, Ui& ui, Audio& audio, Messages& messages, AppControl& app) {
    if (!app.paused) return;
    const Pen pen{canvas, layers::menus};
    pen.fill({{}, screen_size}, palette::ink.with_alpha(0.6F));
    pen.write("Paused", {middle, 104}, 52);

    const auto menu = ui.panel("pause", menu_at(140));
    if (choose(ui, audio, "Resume")) app.paused = false;
    if (choose(ui, audio, "Back to the lantern")) {
        messages.send(Continue{});
        app.paused = false;
    }
    offer_sound_settings(ui, audio);
    if (ui.button(app.fullscreen ? "Window" : "Full screen", {.id = "display"})) app.fullscreen = !app.fullscreen;
    if (choose(ui, audio, "Save and leave")) {
        messages.send(ShowTitle{});
        app.paused = false;
    }
}

void ending_screen(const Progress& progress, const State<Screen>& screen, const Time& time, Canvas& canvas, Ui& ui,
                   Audio& audio, Messages& messages) {
    const Pen pen{canvas, layers::menus};
    pen.write("The beacons are lit!", {middle, 70}, 50, palette::gold);
    pen.write("Now the whole valley can find its way home.", {middle, 120}, 18);

    const std::array<std::pair<AssetId, std::string>, 4> tallies{{
        {"images/icon_coin.png", weft::concat(progress.coins)},
        {"images/icon_gem.png", weft::concat(progress.gems, " / ", level_count * gems_in_a_level)},
        {"images/icon_clock.png", clock_text(progress.ticks, time)},
        {"images/icon_heart_empty.png", weft::concat(progress.falls, progress.falls == 1 ? " fall" : " falls")},
    }};
    pen.fill(Rect::centered({middle, 176}, {560, 48}), palette::ink.with_alpha(0.7F), 8);
    Vec2 place{middle - 244, 176};
    for (const auto& [icon, text] : tallies) {
        pen.stamp(icon, place);
        pen.write(text, place + Vec2{20, 0}, 22, palette::cream, weft::Align::Start);
        place.x += 132;
    }

    if (!can_leave_ending(screen, time)) return;
    const auto menu = ui.panel("ending", menu_at(462));
    if (choose(ui, audio, "Back to the title")) messages.send(ShowTitle{});
}

} // namespace

void add_menus(weft::App& app) {
    app.view().resource<Ui>().theme() = theme();
    app.add_system<toggle_pause>(Phase::Controls);
    app.add_system<title_screen>(Phase::Draw, {.when = weft::in_state(Screen::Title)});
    app.add_system<pause_screen>(Phase::Draw);
    app.add_system<ending_screen>(Phase::Draw, {.when = weft::in_state(Screen::Ending)});
}

} // namespace platformer
