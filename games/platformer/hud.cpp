// What is shown over a level: hearts and coins, its name, the words on signs, and the curtain between lives.

#include "hero.hpp"
#include "journey.hpp"
#include "props.hpp"
#include "view.hpp"

#include <weft/app/settings.hpp>

namespace platformer {
namespace {

using weft::Align, weft::Anchor, weft::Canvas, weft::Space, weft::Ui;

constexpr float banner_seconds = 3;
constexpr float curtain_seconds = 0.45F;
constexpr Color bubble = palette::ink.with_alpha(0.72F); ///< A jumping hero shows through it.

float seconds_in(const State<Screen>& screen, const Time& time) {
    return static_cast<float>(screen.age) * time.dt;
}

void show_status(Query<const Hero> heroes, const Stage& stage, const Progress& progress, const Time& time, Ui& ui) {
    const auto top = ui.panel("status", {.background = false, .rect = Rect{{18, 12}, {screen_size.x - 36, 32}}});
    const auto row = ui.row({.spacing = 4});
    const int hearts = heroes.get<Hero>(stage.hero).hearts;
    for (int heart = 0; heart < Hero::most_hearts; ++heart)
        icon(ui, heart < hearts ? "images/icon_heart.png" : "images/icon_heart_empty.png");
    ui.space(18);
    icon(ui, "images/icon_coin.png");
    caption(ui, weft::concat(progress.coins), {.align = Align::Start});

    caption(ui, clock_text(progress.ticks, time), {.align = Align::End});
    ui.space(12);
    for (int gem = 0; gem < gems_in_a_level; ++gem)
        icon(ui, gem < progress.here.gems ? "images/icon_gem.png" : "images/icon_gem_empty.png");
}

void show_banner(Query<const weft::Properties> properties, const Stage& stage, const Progress& progress,
                 const State<Screen>& screen, const Time& time, const weft::AppControl& app, Ui& ui) {
    const float age = seconds_in(screen, time);
    const float shown = math::smoothstep(0.3F, 0.7F, age) * math::smoothstep(0, 0.5F, banner_seconds - age);
    if (!stage.arrived || shown == 0 || app.paused) return;
    const auto banner =
        ui.panel("banner", {.anchor = Anchor::Top, .offset = {0, 42 + 12 * shown}, .width = 900, .background = false});
    const auto column = ui.column({.width = weft::grow(), .spacing = 0});
    caption(ui, weft::concat("LEVEL ", progress.level + 1), {.size = 18, .color = palette::gold.faded(shown)});
    if (const auto* map = properties.try_get<weft::Properties>(stage.level))
        caption(ui, std::string(map->text("title")), {.size = 46, .color = palette::cream.faded(shown)});
}

/// The maps name the key that jumps, which the player may have changed.
std::string with_own_keys(std::string text, const weft::UserSettings& settings) {
    constexpr std::string_view usual = "Space";
    if (const std::size_t at = text.find(usual); at != std::string::npos)
        text.replace(at, usual.size(), settings.hint(Action::Jump));
    return text;
}

void draw_signs(Query<const Sign, const Transform> signs, const Stage& stage, const Contacts& contacts,
                const weft::UserSettings& settings, weft::Fonts& fonts, Canvas& canvas) {
    const weft::TextOptions style{.color = palette::cream,
                                  .size = 17,
                                  .align = Align::Center,
                                  .vertical_align = Align::Center,
                                  .wrap = 440,
                                  .layer = layers::hud,
                                  .space = Space::Screen};
    for (auto [entity, sign, transform] : signs) {
        if (sign.text.empty() || !contacts.touching(entity, stage.hero)) continue;
        const std::string text = with_own_keys(sign.text, settings);
        const Vec2 size = fonts.measure(text, style) + Vec2{28, 18};
        const Vec2 tip = canvas.world_to_screen(transform.position - Vec2{0, 26});
        const Rect room = Rect::from_corners(size / 2, screen_size - size / 2).grown(-8);
        const Vec2 middle = room.clamp(tip - Vec2{0, size.y / 2 + 8});
        canvas.triangle(tip, tip + Vec2{-8, -8}, tip + Vec2{8, -8},
                        {.color = bubble, .layer = layers::hud, .space = Space::Screen});
        canvas.rect(Rect::centered(middle, size),
                    {.color = bubble, .corner_radius = 8, .layer = layers::hud, .space = Space::Screen});
        canvas.text(text, middle, style);
    }
}

/// A circle that closes on the hero as a life or a level ends, and opens on the next.
void draw_curtain(Query<const Hero, const Transform> heroes, const Stage& stage, const State<Screen>& screen,
                  const Time& time, const Canvas& canvas, Ui& ui) {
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
    cover_screen(ui, "curtain", [=](const weft::Brush& brush) {
        brush.circle(middle, radius, {.color = palette::ink, .outline = radius - hole});
    });
}

} // namespace

void caption(Ui& ui, std::string text, const CaptionOptions& options) {
    constexpr float edge = 2;
    const weft::AreaOptions area{
        .width = options.width, .height = 1.25F * options.size + 2 * edge, .interactive = false};
    ui.area("caption", area, [text = std::move(text), options](const weft::Brush& brush) {
        const float opacity = static_cast<float>(options.color.a) / 255;
        const Rect inside = brush.bounds().grown(-edge);
        weft::TextOptions style{.color = palette::ink.faded(opacity * opacity * opacity),
                                .size = options.size,
                                .bold = true,
                                .align = options.align};
        for (int eighth = 0; eighth < 8; ++eighth)
            brush.text_in(inside.moved(weft::direction(math::tau * static_cast<float>(eighth) / 8) * edge), text,
                          style);
        style.color = options.color;
        brush.text_in(inside, text, style);
    });
}

void icon(Ui& ui, AssetId image) {
    ui.image(image, Vec2{12, 12} * zoom, {.filter = weft::ImageFilter::Nearest});
}

void cover_screen(Ui& ui, std::string_view name, std::function<void(const weft::Brush&)> paint) {
    const auto panel = ui.panel(name, {.background = false, .rect = Rect{{}, screen_size}});
    ui.area(name, {.height = weft::grow(), .interactive = false}, std::move(paint));
}

std::string clock_text(std::int64_t ticks, const Time& time) {
    const std::int64_t seconds = ticks / time.rate;
    return weft::concat(seconds / 60, ':', seconds % 60 / 10, seconds % 10);
}

void add_hud(weft::App& app) {
    const weft::SystemOptions playing{
        .when = weft::Condition::on<Stage>([](const Stage& stage) { return bool{stage.hero}; })};
    app.add_system<show_status>(Phase::Draw, playing);
    app.add_system<show_banner>(Phase::Draw, playing);
    app.add_system<draw_signs>(Phase::Draw, playing);
    app.add_system<draw_curtain>(Phase::Draw);
}

} // namespace platformer
