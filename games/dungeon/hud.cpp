// What is shown over the dungeon: hearts and belongings, monsters' health, signs, and news.

#include "boss.hpp"
#include "guards.hpp"
#include "hero.hpp"
#include "journey.hpp"
#include "loot.hpp"
#include "rooms.hpp"
#include "view.hpp"

#include <weft/app/settings.hpp>

namespace dungeon {
namespace {

using weft::Align, weft::concat, weft::Space;

constexpr float middle = screen_size.x / 2;

void stamp(Canvas& canvas, AssetId image, Vec2 where) {
    canvas.sprite(
        image, where,
        {.scale = {zoom, zoom}, .layer = layers::hud, .space = Space::Screen, .filter = weft::ImageFilter::Nearest});
}

void fill(Canvas& canvas, Rect box, Color color) {
    canvas.rect(box, {.color = color, .layer = layers::hud, .space = Space::Screen});
}

float share_of(const Health& health) {
    return math::clamp(static_cast<float>(health.points) / static_cast<float>(math::max(health.most, 1)), 0, 1);
}

void show_status(Heroes heroes, const Viewer& viewer, const Party& party, Canvas& canvas) {
    if (!heroes.contains(viewer.hero)) return;
    const Health& health = heroes.get<Health>(viewer.hero);
    canvas.sprite("images/vignette.png", screen_size / 2,
                  {.size = screen_size, .layer = layers::hud - 1, .space = Space::Screen});
    if (const float age = seconds_since(health.struck.value_or(0), viewer.time); health.struck && age < 0.3F)
        fill(canvas, {{}, screen_size}, palette::red.faded(0.3F - age));

    for (int heart = 0; heart < math::min(health.most / 2, 20); ++heart) {
        const int left = math::clamp(health.points, 0, 40) - 2 * heart;
        stamp(canvas,
              left > 1    ? "images/icon_heart.png"
              : left == 1 ? "images/icon_heart_half.png"
                          : "images/icon_heart_empty.png",
              {30 + 26 * static_cast<float>(heart), 28});
    }
    Vec2 pen{30, 58};
    for (const auto& [image, count] : {std::pair{"images/icon_arrows.png", heroes.get<Hero>(viewer.hero).arrows},
                                       {"images/icon_coin.png", party.coins}}) {
        stamp(canvas, image, pen);
        caption(canvas, concat(count), pen + Vec2{17, 0}, 19, palette::cream, Align::Start);
        pen.x += 66;
    }
    pen = {screen_size.x - 30, 28};
    for (const auto& [image, count] : {std::pair<const char*, int>{"images/icon_boots.png", party.boots},
                                       {"images/icon_bow.png", party.triple_bow},
                                       {"images/icon_sword.png", party.great_sword},
                                       {"images/icon_boss_key.png", party.boss_key},
                                       {"images/icon_key.png", party.keys}}) {
        for (int each = 0; each < math::min(count, 9); ++each, pen.x -= 30) stamp(canvas, image, pen);
    }
}

void show_fights(Query<const Health, const Transform, With<Guard>> guards, Query<const Boss, const Health> bosses,
                 Query<const Room> rooms, const Viewer& viewer, const Interpolation& between, Canvas& canvas) {
    for (auto [entity, health, transform] : guards)
        if (health.points < health.most)
            draw_health_bar(canvas, between.of(entity, transform).position, health, palette::red);

    const Room* room = rooms.try_get<Room>(viewer.room);
    if (room == nullptr || room->fight != Fight::Raging) return;
    for (auto [entity, boss, health] : bosses) {
        if (boss.room != viewer.room) continue;
        const Vec2 centre{middle, screen_size.y - 28};
        stamp(canvas, "images/boss_bar.png", centre);
        fill(canvas, {centre - Vec2{140, 6}, {280 * share_of(health), 12}}, palette::red);
        return caption(canvas, boss.name, centre - Vec2{0, 28}, 18, palette::gold);
    }
    stamp(canvas, "images/icon_skull.png", {middle - 22, screen_size.y - 28});
    caption(canvas, concat(room->foes), {middle - 4, screen_size.y - 28}, 22, palette::cream, Align::Start);
}

/// A sign names an action as {Slash}, since the player may have changed its key.
std::string with_own_keys(std::string text, const weft::UserSettings& settings) {
    for (const Action action : {Action::Move, Action::Slash, Action::Shoot, Action::Dodge}) {
        const std::string mark = concat('{', weft::ActionId(action).name(), '}');
        if (const std::size_t at = text.find(mark); at != std::string::npos)
            text.replace(at, mark.size(), settings.hint(action));
    }
    return text;
}

void show_signs(Query<const Sign, const Transform> signs, Query<const Pickup, const Transform> wares,
                const Viewer& viewer, const Party& party, const weft::UserSettings& settings, weft::Fonts& fonts,
                Canvas& canvas) {
    for (auto [entity, ware, transform] : wares)
        if (ware.price > 0)
            caption(canvas, concat(ware.price), canvas.world_to_screen(transform.position + Vec2{0, 9}), 16,
                    party.coins >= ware.price ? palette::gold : palette::muted);

    const weft::TextOptions style{.color = palette::cream,
                                  .size = 18,
                                  .align = Align::Center,
                                  .vertical_align = Align::Center,
                                  .wrap = 700,
                                  .layer = layers::hud,
                                  .space = Space::Screen};
    for (auto [entity, sign, transform] : signs) {
        if (weft::distance(transform.position, viewer.place) > 36) continue;
        const std::string text = with_own_keys(sign.text, settings);
        const Vec2 centre{middle, screen_size.y - 56};
        fill(canvas, Rect::centered(centre, fonts.measure(text, style) + Vec2{36, 22}), palette::ink.faded(0.85F));
        return canvas.text(text, centre, style);
    }
}

const char* news_of(Gift gift) {
    switch (gift) {
    case Gift::Key: return "A key";
    case Gift::BossKey: return "The key to the belfry";
    case Gift::Sword: return "A great sword: longer, and heavier";
    case Gift::Bow: return "A bow that looses three arrows";
    case Gift::Boots: return "Swift boots";
    default: return "Another heart";
    }
}

/// One line at a time, which fades.
class Herald {
public:
    void update(EventReader<Found> finds, EventReader<Happening> happenings, Query<const Room> rooms,
                Query<const Door> doors, const Viewer& viewer, const FrameTime& frame, Canvas& canvas) {
        if (const Room* room = rooms.try_get<Room>(viewer.room); room != nullptr && room_ != viewer.room)
            announce(room->title, palette::cream);
        room_ = viewer.room;
        for (const Found& found : finds) announce(news_of(found.gift), palette::gold);
        for (const Happening& happening : happenings) {
            const Door* door = doors.try_get<Door>(happening.who);
            if (happening.what == What::Locked && door != nullptr && weft::distance(happening.where, viewer.place) < 60)
                announce(door->lock == Lock::Key ? "Locked. Find a key." : "It needs the key to the belfry.",
                         palette::cream);
        }
        age_ += frame.dt;
        const float shown = math::smoothstep(0, 0.3F, age_) * math::smoothstep(0, 0.6F, 3 - age_);
        if (shown > 0 && frame.dt > 0) caption(canvas, text_, {middle, 40 - 8 * shown}, 28, color_.faded(shown));
    }

private:
    void announce(std::string text, Color color) {
        text_ = std::move(text);
        color_ = color;
        age_ = 0;
    }

    Entity room_;
    std::string text_;
    Color color_;
    float age_ = 0;
};

void show_defeat(Query<const Pose> poses, const Viewer& viewer, const Party& party, const Time& time,
                 const weft::UserSettings& settings, const weft::AppControl& app, Canvas& canvas) {
    const Pose* pose = poses.try_get<Pose>(viewer.hero);
    if (pose == nullptr || pose->act != Act::Fall || app.paused) return;
    const float shown = math::smoothstep(0.3F, 1.2F, pose->seconds(time));
    fill(canvas, {{}, screen_size}, palette::ink.faded(shown * (party.defeated ? 0.6F : 0.2F)));
    caption(canvas, "The bell tolls for you", {middle, 170}, 46, palette::red.faded(shown));
    if (can_retry(party, viewer.time))
        caption(canvas, concat("Slash, or press ", settings.hint(Action::Dodge), ", to rise again"), {middle, 360}, 20);
    const float left = math::max(math::ceil(Hero::seconds_to_rise - pose->seconds(time)), 1.0F);
    if (!party.defeated && shown >= 1) caption(canvas, concat("You rise in ", left), {middle, 360}, 20);
}

} // namespace

void caption(Canvas& canvas, std::string_view text, Vec2 where, float size, Color color, Align align) {
    const float opacity = static_cast<float>(color.a) / 255;
    weft::TextOptions style{.color = palette::ink.faded(opacity * opacity * opacity),
                            .size = size,
                            .bold = true,
                            .align = align,
                            .vertical_align = Align::Center,
                            .layer = layers::hud,
                            .space = Space::Screen};
    for (int eighth = 0; eighth < 8; ++eighth)
        canvas.text(text, where + weft::direction(math::tau * static_cast<float>(eighth) / 8) * 2, style);
    style.color = color;
    canvas.text(text, where, style);
}

void draw_health_bar(Canvas& canvas, Vec2 feet, const Health& health, Color color) {
    const Vec2 corner = feet + Vec2{-7, -27};
    canvas.rect(Rect{corner, {14, 1}}.grown(1), {.color = palette::ink, .layer = layers::glowing});
    canvas.rect({corner, {14 * share_of(health), 1}}, {.color = color, .layer = layers::glowing});
}

void add_hud(weft::App& app) {
    const weft::SystemOptions playing{.when = weft::in_state(Screen::Playing)};
    app.add_system<show_status>(Phase::Draw, playing);
    app.add_system<show_fights>(Phase::Draw, playing);
    app.add_system<show_signs>(Phase::Draw, playing);
    app.add_system(Phase::Draw, Herald(), playing);
    app.add_system<show_defeat>(Phase::Draw, playing);
}

} // namespace dungeon
