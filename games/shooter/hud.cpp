// What is shown over a game: each player's corner, the wave, and the boss's health.

#include "controls.hpp"
#include "enemies.hpp"
#include "match.hpp"
#include "pickups.hpp"
#include "player.hpp"
#include "view.hpp"
#include "waves.hpp"

#include <weft/app/online.hpp>
#include <weft/app/settings.hpp>

namespace shooter {
namespace {

using weft::Align, weft::Anchor, weft::Canvas, weft::Ui;

constexpr float banner_seconds = 2.4F;
constexpr float corner_width = 164;
constexpr Color alarm = Color::from_hex(0xff4868);

constexpr std::array<Anchor, player_count> corners{Anchor::TopLeft, Anchor::TopRight, Anchor::BottomLeft,
                                                   Anchor::BottomRight};

bool on_the_left(const Pilot& pilot) {
    return pilot.player % 2 == 0;
}

/// A display on the right mirrors one on the left.
weft::GroupOptions towards_middle(const Pilot& pilot, float spacing) {
    return {.align = on_the_left(pilot) ? Align::Start : Align::End, .spacing = spacing};
}

void show_score(Ui& ui, const Pilot& pilot) {
    const auto row = ui.row(towards_middle(pilot, 10));
    const auto show_multiplier = [&] {
        if (pilot.multiplier() > 1)
            ui.label(weft::concat("×", pilot.multiplier()), {.color = weft::colors::yellow, .bold = true});
    };
    if (!on_the_left(pilot)) show_multiplier();
    ui.label(with_commas(pilot.score), {.color = weft::colors::white, .size = 32, .bold = true});
    if (on_the_left(pilot)) show_multiplier();
}

void show_hull(Ui& ui, const Pilot& pilot, int hull) {
    const auto row = ui.row(towards_middle(pilot, 4));
    const Color color = hull == 1 ? alarm : color_of_player(pilot.player);
    for (int cell = 0; cell < Ship::full_hull; ++cell) {
        const int from_edge = on_the_left(pilot) ? cell : Ship::full_hull - 1 - cell;
        ui.progress_bar("", from_edge < hull ? 1 : 0, {.color = color, .width = 38, .height = 10});
    }
}

void show_supplies(Ui& ui, const Pilot& pilot, const Ship& ship) {
    show_hull(ui, pilot, ship.hull);
    if (ship.shield > 0)
        ui.progress_bar("", ship.shield / shield_seconds,
                        {.color = weft::colors::white, .width = corner_width, .height = 4});
    else
        ui.space(4);

    const auto row = ui.row(towards_middle(pilot, 4));
    for (int life = 0; life < pilot.lives; ++life) ui.image(image_of_player("life", pilot.player), {38, 38});
}

void show_pilots(const Crew& crew, Query<const Ship> ships, const weft::FrameTime& frame,
                 const weft::UserSettings& settings, const weft::Online& online, Ui& ui) {
    for (const Pilot& pilot : crew.pilots) {
        const bool may_join =
            online.in_match() ? pilot.player == online.local_player() : pilot.player < local_player_count;
        if (!pilot.joined && !may_join) continue;
        const std::string name = weft::concat("PLAYER ", pilot.player + 1);
        const auto corner = ui.panel(name, {.anchor = corners.at(static_cast<std::size_t>(pilot.player)),
                                            .offset = {on_the_left(pilot) ? 8.0F : -8.0F, 0},
                                            .background = false});
        const auto column = ui.column(towards_middle(pilot, 3));
        if (pilot.joined) {
            const Ship* ship = ships.try_get<Ship>(pilot.ship);
            show_score(ui, pilot);
            show_supplies(ui, pilot, ship == nullptr ? Ship{.hull = 0} : *ship);
            if (online.in_match() && pilot.player == online.local_player())
                ui.label("YOU", {.color = color_of_player(pilot.player), .size = 16, .bold = true});
            continue;
        }
        const float glow = 0.7F + 0.3F * math::sin(3 * static_cast<float>(frame.real_seconds));
        ui.label(name, {.color = color_of_player(pilot.player).faded(glow), .size = 18, .bold = true});
        ui.label(settings.hint(Action::Fire, online.in_match() ? 0 : pilot.player) + " or fire to join",
                 {.color = dim_text.faded(glow), .size = 15, .bold = true});
    }
}

void show_wave(Query<const Wave> waves, Query<const Boss, const Enemy> bosses, const Progress& progress, Ui& ui) {
    if (waves.empty()) return;
    const auto top = ui.panel("wave", {.anchor = Anchor::Top, .background = false});
    const auto column = ui.column({.align = Align::Center, .spacing = 4});
    if (bosses.empty()) ui.label(weft::concat("WAVE ", progress.wave), {.color = dim_text, .size = 18, .bold = true});
    for (auto [entity, boss, enemy] : bosses) {
        if (entity == bosses.first()) ui.label(boss.name, {.color = weft::colors::white, .size = 16, .bold = true});
        ui.progress_bar("", enemy.health, {.color = alarm, .width = 520, .height = 8});
    }
}

/// It slides and glows, which is the canvas's work.
void draw_banner(Query<const Wave> waves, const Progress& progress, const weft::AppControl& app, Canvas& canvas) {
    const auto write = [&](std::string_view text, Vec2 where, float size, Color color) {
        canvas.text(text, where,
                    {.color = color,
                     .size = size,
                     .bold = true,
                     .align = Align::Center,
                     .vertical_align = Align::Center,
                     .layer = layers::hud,
                     .space = weft::Space::Screen});
    };
    const auto stamp = [&](AssetId image, Vec2 where, Vec2 size, Color tint) {
        canvas.sprite(image, where, {.tint = tint, .size = size, .layer = layers::hud, .space = weft::Space::Screen});
    };
    for (auto [entity, wave] : waves) {
        const float shown = math::smoothstep(0, 0.3F, wave.age) * math::smoothstep(0, 0.4F, banner_seconds - wave.age);
        if (shown == 0 || app.paused) continue;
        const Vec2 middle{arena.center().x, 270};
        const Color accent = color_of_player(0).faded(shown);
        stamp("images/glow.png", middle, {1100, 300}, Color{4, 6, 24}.with_alpha(0.7F * shown));
        write(weft::concat("WAVE ", progress.wave), middle + Vec2{-60 * (1 - shown), -30}, 64,
              weft::colors::white.faded(shown));
        stamp("images/spark.png", middle + down * 12, {640 * shown, 4}, accent);
        write(wave.name, middle + Vec2{60 * (1 - shown), 40}, 26, accent);
    }
}

} // namespace

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

void add_hud(weft::App& app) {
    app.add_system<show_pilots>(Phase::Draw, {.when = weft::in_state(Screen::Playing)});
    app.add_system<show_wave>(Phase::Draw);
    app.add_system<draw_banner>(Phase::Draw);
}

} // namespace shooter
