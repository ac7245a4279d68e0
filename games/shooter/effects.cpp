// How the view answers the simulation's events: with explosions, pop-ups and a shaking camera.

#include "bursts.hpp"
#include "enemies.hpp"
#include "pickups.hpp"
#include "player.hpp"
#include "pop_ups.hpp"

namespace shooter {
namespace {

using weft::Cameras, weft::Particles, weft::ViewCommands;

void show_strikes(EventReader<Struck> strikes, Particles& particles) {
    for (const Struck& strike : strikes) {
        const Bursts at{particles, strike.where + up * 10};
        at.flash(color_of_player(strike.player), 44, 0.12F);
        at.sparks(color_of_player(strike.player), 3, 260);
    }
}

void show_wrecks(EventReader<Wrecked> wrecks, Particles& particles, Cameras& cameras, ViewCommands commands) {
    for (const Wrecked& wreck : wrecks) {
        const Bursts at{particles, wreck.where};
        at.explosion(wreck.color, wreck.radius);
        pop_up(commands, wreck.where + up * wreck.radius, with_commas(wreck.points), color_of_player(wreck.player),
               14 + wreck.radius / 4);
        cameras.shake(wreck.radius / 8, {.seconds = 0.3F});
        if (!wreck.boss) continue;

        // The simulation's `Random` is not the view's to draw from.
        weft::Random random;
        for (int blast = 0; blast < 12; ++blast) {
            const Vec2 offset = random.in_circle() * Vec2{190, 110};
            Bursts{particles, wreck.where + offset, 0.08F * static_cast<float>(blast)}.explosion(wreck.color, 34);
        }
        at.ring(weft::colors::white, 100, 2400, 1.5F);
        cameras.shake(20, {.seconds = 1.6F, .roll = 0.015F});
    }
}

void show_injuries(EventReader<ShipHurt> injuries, Particles& particles, Cameras& cameras) {
    for (const ShipHurt& injury : injuries) {
        const Bursts at{particles, injury.where};
        at.flash(weft::colors::red.faded(0.6F), 420, 0.3F);
        at.sparks(weft::colors::orange, 16, 460);
        if (injury.destroyed) at.explosion(color_of_player(injury.player), 52);
        cameras.shake(injury.destroyed ? 16 : 8, {.seconds = injury.destroyed ? 0.7F : 0.4F});
    }
}

void show_launches(EventReader<ShipLaunched> launches, Particles& particles) {
    for (const ShipLaunched& launch : launches) {
        const Bursts at{particles, launch.where};
        at.ring(color_of_player(launch.player), 360, 50, 0.5F);
        at.flash(color_of_player(launch.player), 220, 0.5F);
    }
}

struct Caption {
    const char* text;
    Color color;
};

Caption caption_of(Gift gift) {
    switch (gift) {
    case Gift::Weapon: return {"WEAPON UP", Color::from_hex(0xffc838)};
    case Gift::Repair: return {"REPAIRED", Color::from_hex(0x48f088)};
    case Gift::Shield: return {"SHIELD", Color::from_hex(0x48c8ff)};
    case Gift::Nova: break;
    }
    return {"NOVA", Color::from_hex(0xd890ff)};
}

void show_collections(EventReader<Collected> collections, Particles& particles, Cameras& cameras,
                      ViewCommands commands) {
    for (const Collected& collected : collections) {
        const auto [text, color] = caption_of(collected.gift);
        const Bursts at{particles, collected.where};
        at.ring(color, 30, 170, 0.45F);
        at.sparks(color, 12, 300);
        pop_up(commands, collected.where, text, color, 20);
        if (collected.gift != Gift::Nova) continue;

        at.ring(color, 100, 3000, 1);
        at.flash(color.faded(0.6F), 1800, 0.5F);
        cameras.shake(12, {.seconds = 0.6F});
    }
}

} // namespace

void add_effects(weft::App& app) {
    app.add_system<show_strikes>(Phase::Frame);
    app.add_system<show_wrecks>(Phase::Frame);
    app.add_system<show_injuries>(Phase::Frame);
    app.add_system<show_launches>(Phase::Frame);
    app.add_system<show_collections>(Phase::Frame);
}

} // namespace shooter
