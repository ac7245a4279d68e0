// How the game sounds: effects for what happens, and each room's music.

#include "journey.hpp"
#include "rooms.hpp"
#include "swarm.hpp"
#include "view.hpp"

#include <bitset>

namespace dungeon {
namespace {

using weft::Audio;

// In the order of `What`.
// clang-format off
constexpr std::array sound_names{
    "slash", "swing", "shoot", "dodge", "hurt", "fall", "shrine",
    "hit", "clang", "clang", "arrow_hit", "bones", "squash", "pot",
    "alert", "windup", "swing", "foe_shoot", "boss_summon",
    "door", "unlock", "locked", "bars", "chest", "shrine", "coin", "key", "heart", "upgrade",
    "boss_wake", "boss_slam", "boss_toll", "boss_bolt", "boss_charge", "boss_slam", "boss_summon", "boss_hit",
    "boss_fall"};
// clang-format on
static_assert(sound_names.size() == static_cast<std::size_t>(What::BossFalls) + 1);

AssetId sound_file(const char* name) {
    return AssetId(weft::concat("sounds/", name, ".ogg"));
}

class Foley {
public:
    static void start(Audio& audio) {
        for (const char* name : sound_names) audio.preload(sound_file(name));
    }

    void update(EventReader<Happening> happenings, Query<const Pose> poses, Query<With<Beetle>> beetles,
                const Viewer& viewer, const FrameTime& frame, Audio& audio) {
        // Fifty beetles under one blade are one crunch. Each sound has a slightly different pitch, or they would drill.
        std::bitset<sound_names.size()> heard;
        for (const Happening& happening : happenings) {
            const auto index = static_cast<std::size_t>(happening.what) % heard.size();
            if (heard[index] || weft::distance(happening.where, viewer.place) > 480) continue;
            heard[index] = true;
            const bool tuneful = happening.what >= What::Chest && happening.what <= What::Upgrade;
            audio.play(sound_file(sound_names[index]),
                       {.pitch = tuneful ? 1 : random_.range(0.92F, 1.08F), .position = happening.where});
        }

        const Pose* pose = poses.try_get<Pose>(viewer.hero);
        if (stride_.advance(frame) > 0 && pose != nullptr && pose->act == Act::Run)
            audio.play("sounds/step.ogg", {.pitch = random_.range(0.9F, 1.1F)});
        if (!beetles.empty() && frame.dt > 0 && !audio.playing(skitter_))
            skitter_ = audio.play("sounds/skitter.ogg",
                                  {.volume = math::min(0.3F + static_cast<float>(beetles.count()) / 500, 1.2F)});
    }

private:
    weft::Random random_;
    weft::Timer stride_ = weft::Timer::every(0.24F);
    weft::Voice skitter_ = weft::Voice::None;
};

class Musician {
public:
    void update(Query<const Room> rooms, const Viewer& viewer, const Party& party, const State<Screen>& screen,
                const weft::AppControl& app, Audio& audio) {
        const bool over = screen.current == Screen::Playing && (party.won || party.defeated);
        if (over && !was_over_) audio.play(party.won ? "sounds/victory.ogg" : "sounds/game_over.ogg");
        was_over_ = over;

        const Room* room = rooms.try_get<Room>(viewer.room);
        AssetId music = "music/title.ogg";
        if (screen.current == Screen::Playing && room != nullptr)
            music = room->fight == Fight::Raging ? AssetId("music/boss.ogg") : room->music;
        audio.play_music(music, {.volume = over ? 0.1F : app.paused ? 0.3F : 1, .cross_fade = 1, .fade_in = 0.3F});
    }

private:
    bool was_over_ = false;
};

void mute_key(const weft::Devices& devices, Audio& audio) {
    if (devices.pressed(weft::Key::M)) audio.set_muted(weft::Bus::Master, !audio.muted(weft::Bus::Master));
}

} // namespace

void add_sound(weft::App& app) {
    app.add_system<mute_key>(Phase::Controls);
    app.add_system(Phase::Frame, Foley());
    app.add_system(Phase::Frame, Musician());
}

} // namespace dungeon
