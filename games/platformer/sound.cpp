// How the game sounds: effects for what happens, and each map's music.

#include "hero.hpp"
#include "journey.hpp"
#include "props.hpp"
#include "view.hpp"

namespace platformer {
namespace {

using weft::Audio, weft::Bus;

AssetId sound_of(What what) {
    switch (what) {
    case What::Jump: return "sounds/jump.ogg";
    case What::Land: return "sounds/land.ogg";
    case What::Skid: return "sounds/step.ogg";
    case What::Hurt: return "sounds/hurt.ogg";
    case What::Lost: return "sounds/game_over.ogg";
    case What::Stomp: return "sounds/stomp.ogg";
    case What::Spring: return "sounds/spring.ogg";
    case What::Coin: return "sounds/coin.ogg";
    case What::Gem: return "sounds/gem.ogg";
    case What::Heart: return "sounds/heart.ogg";
    case What::Checkpoint: return "sounds/checkpoint.ogg";
    case What::Goal: return "sounds/goal.ogg";
    case What::Bump: return "sounds/bump.ogg";
    case What::Break: return "sounds/break.ogg";
    case What::Crack: return "sounds/step.ogg";
    case What::Crumble: break;
    }
    return "sounds/crumble.ogg";
}

class Foley {
public:
    static void start(Audio& audio) {
        for (const char* name : {"jump", "land", "step", "coin", "stomp", "hurt", "spring", "bump", "break"})
            audio.preload(weft::concat("sounds/", name, ".ogg"));
    }

    void update(EventReader<Happening> happenings, EventReader<weft::AnimationEvent> frames,
                Query<const Velocity, With<Crate>> crates, Audio& audio) {
        for (const Happening& happening : happenings) audio.play(sound_of(happening.what));
        // At a slightly different pitch each time, or they would drill.
        for (const weft::AnimationEvent& frame : frames)
            if (frame.name == "step") audio.play("sounds/step.ogg", {.pitch = random_.range(0.9F, 1.1F)});
        for (auto [entity, velocity] : crates)
            if (math::abs(velocity.linear.x) > 10 && !audio.playing(scrape_))
                scrape_ = audio.play("sounds/crate.ogg", {.pitch = random_.range(0.9F, 1.1F)});
    }

private:
    weft::Random random_;
    weft::Voice scrape_ = weft::Voice::None;
};

/// It makes way for the pause menu, and for the tunes of winning and losing.
void play_music(const weft::World& world, const Stage& stage, const weft::AppControl& app, Audio& audio) {
    const Hero* hero = world.try_get<Hero>(stage.hero);
    const bool quiet = app.paused || (hero != nullptr && hero->fate != Fate::Playing);
    if (const AssetId music = file_of_level(world, "music"))
        audio.play_music(music, {.volume = quiet ? 0.3F : 1, .cross_fade = 0.8F, .fade_in = 0.3F});
    else
        audio.stop_music();
}

void mute_key(const weft::Devices& devices, Audio& audio) {
    if (devices.pressed(weft::Key::M)) audio.set_muted(Bus::Master, !audio.muted(Bus::Master));
}

} // namespace

void add_sound(weft::App& app) {
    app.add_system<mute_key>(Phase::Controls);
    app.add_system(Phase::Frame, Foley());
    app.add_system<play_music>(Phase::Frame);
}

} // namespace platformer
