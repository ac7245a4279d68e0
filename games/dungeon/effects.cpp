// How the view answers what happens: with arcs, sparks, stains and a shaking camera.

#include "journey.hpp"
#include "view.hpp"

namespace dungeon {
namespace {

constexpr int under_the_walls = -7; ///< The map's layer of shadows.
constexpr Color ichor = Color::from_hex(0x9ad14b);
constexpr Color clay = Color::from_hex(0xc0764a);

struct Effects {
    weft::Particles& particles;
    weft::ViewCommands& commands;
    Vec2 where;
    Vec2 direction;

    void play(AssetId sheet, const char* clip, float rotation = 0, float scale = 1) const {
        commands.spawn(Transform{.position = where + waist, .rotation = rotation, .scale = {scale, scale}},
                       weft::Sprite{.layer = layers::glowing},
                       weft::Animation{.sheet = sheet, .clip = clip, .destroy_on_finish = true});
    }
    void puff(const char* clip) const { play("sheets/effects.json", clip); }
    void arc(const char* clip, float turn = 0, float scale = 1) const {
        play("sheets/slash.json", clip, weft::angle_of(direction) + turn, scale);
    }

    /// They fly the way of the blow, or all round if there was none.
    void sparks(Color color, int count, float speed, float delay = 0) const {
        const float spread = direction == Vec2{} ? math::pi : 0.9F;
        particles.burst({.image = "images/mote.png",
                         .lifetime = {0.2F, 0.25F + speed / 400},
                         .speed = {speed / 4, speed},
                         .angle = {-spread, spread},
                         .drag = 4,
                         .colors = {palette::cream, color, color, color.faded(0)},
                         .sizes = {3, 2},
                         .layer = layers::glowing},
                        where + waist, count, {.rotation = weft::angle_of(direction), .delay = delay});
    }

    /// They come to rest on the floor, and stay a while.
    void debris(Color color, int count, float speed, float size = 4) const {
        particles.burst({.image = "images/chip.png",
                         .lifetime = {4, 7},
                         .speed = {speed / 4, speed},
                         .angle = {-1.1F, 1.1F},
                         .drag = 7,
                         .colors = {color, color.faded(0.8F), color.faded(0.6F), color.faded(0)},
                         .sizes = {size},
                         .rotation = {0, math::tau},
                         .layer = under_the_walls},
                        where, count, {.rotation = weft::angle_of(direction)});
    }
};

void show(What what, const Effects& at, bool great_sword) {
    const char* blade = great_sword ? "great" : "slash";
    const float size = great_sword ? 1.35F : 1;
    switch (what) {
    case What::Slash: return at.arc(blade, 0, size);
    case What::Spin:
        for (const float third : {0.0F, 1.0F, 2.0F}) at.arc(blade, third * math::tau / 3, size + 0.2F);
        return;
    case What::Swing: return at.arc("foe", 0, 1.2F);
    case What::Dodge:
    case What::Door:
    case What::Bars: return at.puff("dust");
    case What::Hurt: return at.sparks(palette::red, 14, 170);
    case What::Fall: return at.sparks(palette::red, 40, 220);
    case What::Hit:
    case What::BossHit: at.puff("hit"); return at.sparks(palette::gold, 7, 170);
    case What::Ambush: at.puff("burst"); return at.sparks(palette::gold, 24, 260);
    case What::Clang: return at.sparks(weft::colors::sky, 8, 90);
    case What::ArrowStops: return at.sparks(palette::muted, 3, 40);
    case What::Bones: at.puff("puff"); return at.debris(palette::cream, 10, 260);
    case What::Squash: at.sparks(ichor, 2, 150); return at.debris(ichor, 1, 200, 3);
    case What::Shatter: return at.debris(clay, 6, 170);
    case What::Coin: return at.sparks(palette::gold, 3, 50);
    case What::Heart: return at.sparks(palette::red, 10, 80);
    case What::Unlock:
    case What::Chest:
    case What::Key:
    case What::Upgrade: at.puff("sparkle"); return at.sparks(palette::gold, 28, 140);
    case What::Rise:
    case What::Shrine: return at.sparks(palette::mint, 40, 150);
    case What::BossSlams:
    case What::BossCrashes: return at.debris(palette::muted, 24, 420);
    case What::BossSummons: return at.sparks(ichor, 30, 160);
    case What::BossFalls:
        for (const float delay : {0.0F, 0.4F, 0.8F, 1.2F})
            Effects{at.particles, at.commands, at.where - Vec2{0, 24}, {}}.sparks(palette::gold, 90, 420, delay);
        return;
    default: return;
    }
}

/// Another hero's fight does not shake this one's screen.
float jolt_of(What what, bool own, bool close) {
    switch (what) {
    case What::Hurt:
    case What::Fall: return own ? 9 : 0;
    case What::Squash: return close ? 1.5F : 0;
    case What::Hit:
    case What::BossHit: return close ? 3 : 0;
    case What::Bones: return close ? 5 : 0;
    case What::Ambush: return close ? 8 : 0;
    case What::BossTolls: return 3;
    case What::Bars: return 5;
    case What::Swarm:
    case What::BossWakes: return 8;
    case What::BossSlams:
    case What::BossCrashes:
    case What::BossFalls: return 13;
    default: return 0;
    }
}

void show_happenings(EventReader<Happening> happenings, const Party& party, const Viewer& viewer,
                     weft::Particles& particles, weft::Cameras& cameras, weft::ViewCommands commands) {
    float jolt = 0;
    for (const auto& [what, where, direction, who] : happenings) {
        const float gap = weft::distance(where, viewer.place);
        if (gap > 420) continue;
        show(what, {particles, commands, where, direction}, party.great_sword);
        jolt = math::max(jolt, jolt_of(what, who == viewer.hero, gap < 64));
    }
    if (jolt > 0) cameras.shake(jolt, {.seconds = 0.1F + jolt / 35});
}

} // namespace

void add_effects(weft::App& app) {
    app.add_system<show_happenings>(Phase::Frame);
}

} // namespace dungeon
