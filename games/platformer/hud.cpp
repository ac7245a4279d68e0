// What is shown over a level: hearts and coins, its name, the words on signs, and the curtain between lives.

#include "hero.hpp"
#include "journey.hpp"
#include "props.hpp"
#include "view.hpp"

namespace platformer {
namespace {

using weft::Align, weft::Canvas, weft::Space;

constexpr float banner_seconds = 3;
constexpr float curtain_seconds = 0.45F;
constexpr Color bubble = palette::ink.with_alpha(0.72F); ///< A jumping hero shows through it.

float seconds_in(const State<Screen>& screen, const Time& time) {
    return static_cast<float>(screen.age) * time.dt;
}

void draw_status(Query<const Hero> heroes, const Stage& stage, const Progress& progress, const Time& time,
                 Canvas& canvas) {
    const Pen pen{canvas};
    const int hearts = heroes.get<Hero>(stage.hero).hearts;
    for (int heart = 0; heart < Hero::most_hearts; ++heart)
        pen.stamp(heart < hearts ? "images/icon_heart.png" : "images/icon_heart_empty.png",
                  {30 + 28 * static_cast<float>(heart), 28});
    pen.stamp("images/icon_coin.png", {136, 28});
    pen.write(weft::concat(progress.coins), {154, 28}, 22, palette::cream, Align::Start);

    for (int gem = 0; gem < gems_in_a_level; ++gem)
        pen.stamp(gem < progress.here.gems ? "images/icon_gem.png" : "images/icon_gem_empty.png",
                  {screen_size.x - 86 + 28 * static_cast<float>(gem), 28});
    pen.write(clock_text(progress.ticks, time), {screen_size.x - 120, 28}, 22, palette::cream, Align::End);
}

void draw_banner(Query<const weft::Properties> properties, const Stage& stage, const Progress& progress,
                 const State<Screen>& screen, const Time& time, const weft::AppControl& app, Canvas& canvas) {
    const float age = seconds_in(screen, time);
    const float shown = math::smoothstep(0.3F, 0.7F, age) * math::smoothstep(0, 0.5F, banner_seconds - age);
    if (!stage.arrived || shown == 0 || app.paused) return;
    const Pen pen{canvas};
    const Vec2 middle{screen_size.x / 2, 110 + 12 * shown};
    pen.write(weft::concat("LEVEL ", progress.level + 1), middle - Vec2{0, 38}, 18, palette::gold.faded(shown));
    if (const auto* map = properties.try_get<weft::Properties>(stage.level))
        pen.write(map->text("title"), middle, 46, palette::cream.faded(shown));
}

void draw_signs(Query<const Sign, const Transform> signs, const Stage& stage, const Contacts& contacts,
                weft::Fonts& fonts, Canvas& canvas) {
    const weft::TextOptions style{.color = palette::cream,
                                  .size = 17,
                                  .align = Align::Center,
                                  .vertical_align = Align::Center,
                                  .wrap = 440,
                                  .layer = layers::hud,
                                  .space = Space::Screen};
    for (auto [entity, sign, transform] : signs) {
        if (sign.text.empty() || !contacts.touching(entity, stage.hero)) continue;
        const Vec2 size = fonts.measure(sign.text, style) + Vec2{28, 18};
        const Vec2 tip = canvas.world_to_screen(transform.position - Vec2{0, 26});
        const Rect room = Rect::from_corners(size / 2, screen_size - size / 2).grown(-8);
        const Vec2 middle = room.clamp(tip - Vec2{0, size.y / 2 + 8});
        canvas.triangle(tip, tip + Vec2{-8, -8}, tip + Vec2{8, -8},
                        {.color = bubble, .layer = layers::hud, .space = Space::Screen});
        Pen{canvas}.fill(Rect::centered(middle, size), bubble, 8);
        canvas.text(sign.text, middle, style);
    }
}

/// A circle that closes on the hero as a life or a level ends, and opens on the next.
void draw_curtain(Query<const Hero, const Transform> heroes, const Stage& stage, const State<Screen>& screen,
                  const Time& time, Canvas& canvas) {
    float open = screen.previous ? seconds_in(screen, time) / curtain_seconds : 1;
    Vec2 middle = screen_size / 2;
    if (const Hero* hero = heroes.try_get<Hero>(stage.hero)) {
        if (hero->fate != Fate::Playing) open = hero->curtain / curtain_seconds;
        const Vec2 body = Hero::box_at(heroes.get<Transform>(stage.hero).position).center();
        middle = Rect{{}, screen_size}.clamp(canvas.world_to_screen(body));
    }
    if (open >= 1) return;
    const float radius = weft::length(screen_size);
    const float hole = radius * math::ease(weft::Ease::InQuad, math::max(open, 0.0F));
    canvas.circle(middle, radius,
                  {.color = palette::ink, .outline = radius - hole, .layer = layers::curtain, .space = Space::Screen});
}

} // namespace

void Pen::write(std::string_view text, Vec2 where, float size, Color color, Align align) const {
    const float opacity = static_cast<float>(color.a) / 255;
    weft::TextOptions options{.color = palette::ink.faded(opacity * opacity * opacity),
                              .size = size,
                              .bold = true,
                              .align = align,
                              .vertical_align = Align::Center,
                              .layer = layer,
                              .space = Space::Screen};
    for (int eighth = 0; eighth < 8; ++eighth)
        canvas.text(text, where + weft::direction(math::tau * static_cast<float>(eighth) / 8) * 2, options);
    options.color = color;
    canvas.text(text, where, options);
}

void Pen::stamp(AssetId image, Vec2 where, float scale) const {
    canvas.sprite(
        image, where,
        {.scale = {scale, scale}, .layer = layer, .space = Space::Screen, .filter = weft::ImageFilter::Nearest});
}

void Pen::fill(Rect rect, Color color, float radius) const {
    canvas.rect(rect, {.color = color, .radius = radius, .layer = layer, .space = Space::Screen});
}

std::string clock_text(std::int64_t ticks, const Time& time) {
    const std::int64_t seconds = ticks / time.rate;
    return weft::concat(seconds / 60, ':', seconds % 60 / 10, seconds % 10);
}

void add_hud(weft::App& app) {
    const weft::SystemOptions playing{
        .when = weft::Condition::on<Stage>([](const Stage& stage) { return bool{stage.hero}; })};
    app.add_system<draw_status>(Phase::Draw, playing);
    app.add_system<draw_banner>(Phase::Draw, playing);
    app.add_system<draw_signs>(Phase::Draw, playing);
    app.add_system<draw_curtain>(Phase::Draw);
}

} // namespace platformer
