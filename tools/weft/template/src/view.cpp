// The view runs once a frame. It reads the world and cannot change it.
#include "game.hpp"

#include <string>

namespace game {
namespace {

using weft::Align, weft::Canvas, weft::Interpolation, weft::Phase, weft::Query, weft::Transform, weft::Vec2;
namespace colors = weft::colors;

void burst(weft::Particles& particles, Vec2 where, weft::Color color, int count) {
    const weft::ParticleStyle sparks{.lifetime = {0.3F, 0.8F},
                                     .speed = {80, 480},
                                     .drag = 4,
                                     .colors = {colors::white, color, color.with_alpha(0)},
                                     .sizes = {6, 1},
                                     .blend = weft::Blend::Additive};
    particles.burst(sparks, where, count);
}

void show_events(weft::EventReader<Caught> catches, weft::EventReader<Hurt> hurts, const Score& score,
                 weft::Particles& particles, weft::Audio& audio) {
    for (const Caught& caught : catches) {
        burst(particles, caught.where, colors::gold, 40);
        audio.play("sounds/catch.ogg", {.pitch = 1 + 0.02F * static_cast<float>(score.stars)});
    }
    for (const Hurt& hurt : hurts) {
        burst(particles, hurt.where, colors::red, 120);
        audio.play("sounds/hurt.ogg");
    }
}

void draw_sky(Canvas& canvas) {
    canvas.rect(field, {.color = colors::navy.with_alpha(0.6F), .corner_radius = 16, .layer = -1});
    canvas.rect(field, {.color = colors::blue.with_alpha(0.5F), .outline = 2, .corner_radius = 16, .layer = -1});
    weft::Random random = weft::Random::seeded(7); // The same specks in every frame.
    for (int speck = 0; speck < 90; ++speck) {
        const float x = random.range(field.left() + 10, field.right() - 10);
        const float y = random.range(field.top() + 10, field.bottom() - 10);
        canvas.circle({x, y}, random.range(0.5F, 1.6F), {.color = colors::sky.with_alpha(0.4F), .layer = -1});
    }
}

void draw_stars(Query<const Transform, weft::With<Star>> stars, const weft::Time& time, Canvas& canvas) {
    const float sway = 0.3F * weft::math::sin(static_cast<float>(time.tick) * time.dt * 3);
    for (auto [entity, transform] : stars) canvas.sprite("images/star.png", transform.position, {.rotation = sway});
}

// What moves is drawn between its last two ticks, so that it is smooth at any frame rate.
void draw_mines(Query<const Transform, const Mine> mines, const Interpolation& between, Canvas& canvas) {
    for (auto [entity, transform, mine] : mines) {
        const Transform drawn = between.of(entity, transform);
        const weft::Color color = colors::red.with_alpha(mine.fuse > 0 ? 0.35F : 1);
        for (const float turn : {0.0F, weft::math::pi / 4}) {
            canvas.rect(weft::Rect::centered(drawn.position, Vec2{1.8F, 1.8F} * mine_radius),
                        {.color = color, .rotation = drawn.rotation + turn});
        }
        canvas.circle(drawn.position, mine_radius / 2, {.color = colors::navy});
    }
}

void draw_player(Query<const Transform, const weft::Velocity, const Player> players, const Interpolation& between,
                 Canvas& canvas) {
    for (auto [entity, transform, velocity, player] : players) {
        const Vec2 at = between.of(entity, transform).position;
        canvas.circle(at, player_radius, {.color = colors::cyan});
        for (const float side : {-5.0F, 5.0F})
            canvas.circle(at + Vec2{side, -2} + velocity.linear / 90, 2.5F, {.color = colors::navy});
        if (player.shield > 0) canvas.circle(at, player_radius + 8 * player.shield, {.outline = 2});
        for (int life = 0; life < player.lives; ++life)
            canvas.circle({field.center().x + 26 * static_cast<float>(life - 1), 32}, 8, {.color = colors::cyan});
    }
}

void draw_words(const Score& score, const weft::State<Screen>& screen, Canvas& canvas) {
    canvas.text("Stars " + std::to_string(score.stars), {field.left(), 16}, {.color = colors::gold, .size = 26});
    canvas.text("Best " + std::to_string(score.best), {field.right(), 16}, {.size = 26, .align = Align::End});
    if (screen.current == Screen::Playing) return;

    const Vec2 middle = field.center();
    canvas.text(screen.current == Screen::Title ? "my_game" : "Game over", middle - Vec2{0, 110},
                {.color = colors::gold, .size = 72, .bold = true, .align = Align::Center});
    canvas.text("Catch the stars and dodge the mines.\nArrow keys move. Space starts.", middle + Vec2{0, 10},
                {.size = 24, .align = Align::Center, .line_spacing = 1.3F});
}

} // namespace

void add_view(weft::App& app) {
    app.add_system<show_events>(Phase::Frame);
    app.add_system<draw_sky>(Phase::Draw);
    app.add_system<draw_stars>(Phase::Draw);
    app.add_system<draw_mines>(Phase::Draw);
    app.add_system<draw_player>(Phase::Draw);
    app.add_system<draw_words>(Phase::Draw);
}

} // namespace game
