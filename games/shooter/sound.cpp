// How the game sounds: effects for the simulation's events, and music for its screens.

#include "enemies.hpp"
#include "guns.hpp"
#include "match.hpp"
#include "pickups.hpp"
#include "player.hpp"
#include "view.hpp"
#include "waves.hpp"

#include <algorithm>

namespace shooter {
namespace {

using weft::Audio, weft::Bus;

/// What may cut what off, when the sky is full.
namespace ranks {
constexpr int gunfire = 0;
constexpr int wreck = 1;
constexpr int news = 2;
} // namespace ranks

struct Foley {
    static constexpr bool view = true;

    weft::Random random;

    /// At a slightly different pitch each time, or it would drill.
    void play(Audio& audio, AssetId sound, Vec2 where, int rank) {
        audio.play(sound, {.pitch = random.range(0.93F, 1.07F), .position = where, .priority = rank});
    }
};

void hear_gunfire(EventReader<ShotFired> shots, EventReader<VolleyFired> volleys, EventReader<Struck> strikes,
                  Foley& foley, Audio& audio) {
    for (const ShotFired& shot : shots) foley.play(audio, "sounds/shot.ogg", shot.where, ranks::gunfire);
    // These come by the dozen, and one a frame sounds like them all.
    if (!volleys.empty()) foley.play(audio, "sounds/volley.ogg", volleys.begin()->where, ranks::gunfire);
    if (!strikes.empty()) foley.play(audio, "sounds/strike.ogg", strikes.begin()->where, ranks::gunfire);
}

void hear_wrecks(EventReader<Wrecked> wrecks, Foley& foley, Audio& audio) {
    if (wrecks.empty()) return;
    const Wrecked& largest = *std::ranges::max_element(wrecks, {}, &Wrecked::radius);
    if (largest.boss)
        foley.play(audio, "sounds/wreck_boss.ogg", largest.where, ranks::news);
    else
        foley.play(audio, largest.radius > 30 ? "sounds/wreck_large.ogg" : "sounds/wreck_small.ogg", largest.where,
                   ranks::wreck);
}

AssetId sound_of(Gift gift) {
    switch (gift) {
    case Gift::Weapon: return "sounds/weapon.ogg";
    case Gift::Repair: return "sounds/repair.ogg";
    case Gift::Shield: return "sounds/shield.ogg";
    case Gift::Nova: break;
    }
    return "sounds/nova.ogg";
}

void hear_ships(EventReader<ShipLaunched> launches, EventReader<ShipHurt> injuries, EventReader<Collected> collections,
                Audio& audio) {
    const auto play = [&](AssetId sound, Vec2 where) {
        audio.play(sound, {.position = where, .priority = ranks::news});
    };
    for (const ShipLaunched& launch : launches) play("sounds/launch.ogg", launch.where);
    for (const ShipHurt& injury : injuries)
        play(injury.destroyed ? "sounds/ship_lost.ogg" : "sounds/hurt.ogg", injury.where);
    for (const Collected& collected : collections) play(sound_of(collected.gift), collected.where);
}

/// Picks the music, and marks each turn that the game takes.
class Conductor {
public:
    static void start(Audio& audio) {
        // Wider than the screen, so that nothing is in one ear alone.
        audio.set_listener(weft::Listener{.position = arena.center(), .reach = arena.size.x});
        for (const char* name : {"shot", "volley", "strike", "wreck_small", "wreck_large", "hurt", "launch", "select"})
            audio.preload(weft::concat("sounds/", name, ".ogg"));
    }

    void update(const weft::State<Screen>& screen, const Progress& progress, Query<With<Boss>> bosses,
                const weft::AppControl& app, Audio& audio) {
        const Moment now{screen.current, progress.wave, !bosses.empty(), app.paused};
        const bool playing = now.screen == Screen::Playing;
        const auto announce = [&](AssetId sound) { audio.play(sound, {.priority = ranks::news}); };
        if (playing && now.boss && !last_.boss) announce("sounds/alarm.ogg");
        if (playing && last_.screen == Screen::Playing && now.wave > last_.wave) announce("sounds/wave.ogg");
        if (now.screen == Screen::GameOver && last_.screen == Screen::Playing) announce("sounds/game_over.ogg");
        if (now.paused != last_.paused) audio.play("sounds/select.ogg", {.bus = Bus::Interface});
        last_ = now;

        const weft::MusicOptions options{.volume = now.paused ? 0.4F : 1, .cross_fade = 0.8F, .fade_in = 0.3F};
        if (now.screen == Screen::GameOver)
            audio.stop_music();
        else if (playing)
            audio.play_music(now.boss ? "music/boss.ogg" : "music/battle.ogg", options);
        else
            audio.play_music("music/title.ogg", options);
    }

private:
    struct Moment {
        Screen screen = Screen::Title;
        int wave = 0;
        bool boss = false;
        bool paused = false;
    };

    Moment last_;
};

void mute_key(const weft::Devices& devices, Audio& audio) {
    if (devices.pressed(weft::Key::M)) audio.set_muted(Bus::Master, !audio.muted(Bus::Master));
}

} // namespace

void add_sound(weft::App& app) {
    app.view().insert_resource(Foley{});
    app.add_system<mute_key>(Phase::Controls);
    app.add_system<hear_gunfire>(Phase::Frame);
    app.add_system<hear_wrecks>(Phase::Frame);
    app.add_system<hear_ships>(Phase::Frame);
    app.add_system(Phase::Frame, Conductor());
}

} // namespace shooter
