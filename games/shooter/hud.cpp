// What is shown over a game: each player's corner, the wave, and the boss's health.

#include "enemies.hpp"
#include "match.hpp"
#include "pickups.hpp"
#include "player.hpp"
#include "view.hpp"
#include "waves.hpp"

namespace shooter {
namespace {

using weft::Align, weft::Canvas, weft::Rect;

constexpr float margin = 24;
constexpr float banner_seconds = 2.4F;
constexpr Color unlit{255, 255, 255, 40};
constexpr Color alarm = Color::from_hex(0xff4868);

void write(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color, Align align = Align::Center) {
    canvas.text(text, where,
                {.color = color,
                 .size = size,
                 .bold = true,
                 .align = align,
                 .vertical_align = Align::Center,
                 .layer = layers::hud,
                 .space = weft::Space::Screen});
}

void fill(Canvas& canvas, Rect rect, Color color) {
    canvas.rect(rect, {.color = color, .radius = 3, .layer = layers::hud, .space = weft::Space::Screen});
}

void stamp(Canvas& canvas, AssetId image, Vec2 where, Vec2 size, Color tint = weft::colors::white) {
    canvas.sprite(image, where, {.tint = tint, .size = size, .layer = layers::hud, .space = weft::Space::Screen});
}

/// Measures inwards from a player's own top corner, so that the second player's display mirrors the first's.
struct Corner {
    int player = 0;

    [[nodiscard]] Vec2 at(float x, float y) const {
        return {player == 0 ? margin + x : arena.right() - margin - x, margin + y};
    }
    [[nodiscard]] Rect box(float x, float y, Vec2 size) const {
        return Rect::from_corners(at(x, y), at(x + size.x, y + size.y));
    }
    [[nodiscard]] Align align() const { return player == 0 ? Align::Start : Align::End; }
};

void draw_score(const Pilot& pilot, weft::Fonts& fonts, Canvas& canvas) {
    const Corner corner{pilot.player};
    const std::string score = with_commas(pilot.score);
    write(canvas, score, corner.at(0, 10), 32, weft::colors::white, corner.align());
    if (pilot.multiplier() == 1) return;
    const float width = fonts.measure(score, {.size = 32, .bold = true}).x;
    write(canvas, weft::concat("×", pilot.multiplier()), corner.at(width + 10, 13), 22, weft::colors::yellow,
          corner.align());
}

void draw_supplies(const Pilot& pilot, const Ship& ship, Canvas& canvas) {
    const Corner corner{pilot.player};
    const Color color = ship.hull == 1 ? alarm : color_of_player(pilot.player);
    for (int cell = 0; cell < Ship::full_hull; ++cell)
        fill(canvas, corner.box(42 * static_cast<float>(cell), 36, {38, 10}), cell < ship.hull ? color : unlit);
    fill(canvas, corner.box(0, 49, {164 * ship.shield / shield_seconds, 3}), weft::colors::white);

    const AssetId icon = pilot.player == 0 ? "images/life_one.png" : "images/life_two.png";
    for (int life = 0; life < pilot.lives; ++life)
        stamp(canvas, icon, corner.at(19 + 42 * static_cast<float>(life), 76), {38, 38});
}

void draw_pilots(const Crew& crew, Query<const Ship> ships, const weft::State<Screen>& screen,
                 const weft::FrameTime& frame, weft::Fonts& fonts, Canvas& canvas) {
    if (screen.current != Screen::Playing) return;
    for (const Pilot& pilot : crew.pilots) {
        if (pilot.joined) {
            const Ship* ship = ships.try_get<Ship>(pilot.ship);
            draw_score(pilot, fonts, canvas);
            draw_supplies(pilot, ship == nullptr ? Ship{.hull = 0} : *ship, canvas);
            continue;
        }
        const Corner corner{pilot.player};
        const float glow = 0.7F + 0.3F * math::sin(3 * static_cast<float>(frame.real_seconds));
        write(canvas, weft::concat("PLAYER ", pilot.player + 1), corner.at(0, 4), 18,
              color_of_player(pilot.player).faded(glow), corner.align());
        write(canvas, pilot.player == 0 ? "Space or fire to join" : "Enter or fire to join", corner.at(0, 28), 15,
              dim_text.faded(glow), corner.align());
    }
}

void draw_banner(const Wave& wave, const std::string& number, Canvas& canvas) {
    const float shown = math::smoothstep(0, 0.3F, wave.age) * math::smoothstep(0, 0.4F, banner_seconds - wave.age);
    if (shown == 0) return;
    const Vec2 middle{arena.center().x, 270};
    const Color accent = color_of_player(0).faded(shown);
    stamp(canvas, "images/glow.png", middle, {1100, 300}, Color{4, 6, 24}.with_alpha(0.7F * shown));
    write(canvas, number, middle + Vec2{-60 * (1 - shown), -30}, 64, weft::colors::white.faded(shown));
    stamp(canvas, "images/spark.png", middle + down * 12, {640 * shown, 4}, accent);
    write(canvas, wave.name, middle + Vec2{60 * (1 - shown), 40}, 26, accent);
}

void draw_waves(Query<const Wave> waves, Query<const Boss, const Enemy> bosses, const Progress& progress,
                const weft::AppControl& app, Canvas& canvas) {
    const std::string number = weft::concat("WAVE ", progress.wave);
    const Vec2 top{arena.center().x, margin};
    for (auto [entity, wave] : waves) {
        if (!app.paused) draw_banner(wave, number, canvas);
        if (bosses.empty()) write(canvas, number, top + down * 4, 18, dim_text);
    }
    if (waves.empty()) return;

    Rect bar = Rect::centered(top + down * 18, {520, 8});
    for (auto [entity, boss, enemy] : bosses) {
        if (entity == bosses.first()) write(canvas, boss.name, top, 16, weft::colors::white);
        fill(canvas, bar, unlit);
        fill(canvas, {bar.position, bar.size * Vec2{enemy.health, 1}}, alarm);
        bar = bar.moved(down * 12);
    }
}

} // namespace

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

void add_hud(weft::App& app) {
    app.add_system<draw_pilots>(Phase::Draw);
    app.add_system<draw_waves>(Phase::Draw);
}

} // namespace shooter
