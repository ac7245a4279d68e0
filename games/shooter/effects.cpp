// How the view answers the simulation's events: with explosions, pop-ups and a shaking camera.

#include "enemies.hpp"
#include "particles.hpp"
#include "pickups.hpp"
#include "player.hpp"

namespace shooter {
namespace {

using weft::ViewCommands;

struct Stagecraft {
    static constexpr bool view = true;

    /// The simulation's `Random` is not the view's to draw from.
    weft::Random random;
    float shake = 0; ///< From 0 to 1.

    void jolt(float strength) { shake = math::min(shake + strength, 1.0F); }
};

void show_strikes(EventReader<Struck> strikes, Stagecraft& stage, ViewCommands commands) {
    for (const Struck& strike : strikes) {
        const Emitter at{commands, stage.random, strike.where + up * 10};
        at.flash(color_of_player(strike.player), 44, 0.12F);
        at.sparks(color_of_player(strike.player), 2, 260);
    }
}

void show_wrecks(EventReader<Wrecked> wrecks, Stagecraft& stage, ViewCommands commands) {
    for (const Wrecked& wreck : wrecks) {
        const Emitter at{commands, stage.random, wreck.where};
        at.explosion(wreck.color, wreck.radius);
        const Emitter above{commands, stage.random, wreck.where + up * wreck.radius};
        above.pop_up(with_commas(wreck.points), color_of_player(wreck.player), 14 + wreck.radius / 4);
        stage.jolt(wreck.radius / 130);
        if (!wreck.boss) continue;

        for (int blast = 0; blast < 12; ++blast) {
            const Vec2 offset = stage.random.in_circle() * Vec2{190, 110};
            const float delay = 0.08F * static_cast<float>(blast);
            Emitter{commands, stage.random, wreck.where + offset, delay}.explosion(wreck.color, 34);
        }
        at.ring(weft::colors::white, 100, 2400, 1.5F);
        stage.jolt(1);
    }
}

void show_injuries(EventReader<ShipHurt> injuries, Stagecraft& stage, ViewCommands commands) {
    for (const ShipHurt& injury : injuries) {
        const Emitter at{commands, stage.random, injury.where};
        at.flash(weft::colors::red.faded(0.6F), 420, 0.3F);
        at.sparks(weft::colors::orange, 16, 460);
        if (injury.destroyed) at.explosion(color_of_player(injury.player), 52);
        stage.jolt(injury.destroyed ? 1 : 0.6F);
    }
}

void show_launches(EventReader<ShipLaunched> launches, Stagecraft& stage, ViewCommands commands) {
    for (const ShipLaunched& launch : launches) {
        const Emitter at{commands, stage.random, launch.where};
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

void show_collections(EventReader<Collected> collections, Stagecraft& stage, ViewCommands commands) {
    for (const Collected& collected : collections) {
        const auto [text, color] = caption_of(collected.gift);
        const Emitter at{commands, stage.random, collected.where};
        at.ring(color, 30, 170, 0.45F);
        at.sparks(color, 12, 300);
        at.pop_up(text, color, 20);
        if (collected.gift != Gift::Nova) continue;

        at.ring(color, 100, 3000, 1);
        at.flash(color.faded(0.6F), 1800, 0.5F);
        stage.jolt(0.8F);
    }
}

void shake_camera(weft::ViewQuery<Transform, With<weft::Camera>> cameras, Stagecraft& stage,
                  const weft::FrameTime& frame) {
    stage.shake = math::move_towards(stage.shake, 0, 1.5F * frame.dt);
    const auto seconds = static_cast<float>(frame.seconds);
    // Squared, so that small knocks are barely felt and big ones are.
    const float reach = 16 * stage.shake * stage.shake;
    for (auto [entity, transform] : cameras)
        transform.position = arena.center() + Vec2{math::sin(seconds * 71), math::sin(seconds * 89)} * reach;
}

} // namespace

void add_effects(weft::App& app) {
    app.view().insert_resource(Stagecraft{});
    app.view().spawn(weft::Camera{}, Transform{.position = arena.center()});
    app.add_system<show_strikes>(Phase::Frame);
    app.add_system<show_wrecks>(Phase::Frame);
    app.add_system<show_injuries>(Phase::Frame);
    app.add_system<show_launches>(Phase::Frame);
    app.add_system<show_collections>(Phase::Frame);
    app.add_system<shake_camera>(Phase::Frame);
}

} // namespace shooter
