// How the game sounds: effects for what happens, over the sound of the day, the night or a cave.

#include "day.hpp"
#include "view.hpp"

#include <weft/audio/audio.hpp>
#include <weft/platform/devices.hpp>

namespace voxels {
namespace {

using weft::Audio;

constexpr std::array materials{"stone", "grass", "wood", "sand", "glass"};

AssetId sound_of(std::string_view verb, const BlockType& type) {
    for (const char* material : materials)
        if (type.has_tag(concat("sound:", material))) return concat(verb, '_', material, ".ogg");
    return concat(verb, "_stone.ogg");
}

class Foley {
public:
    static void start(Audio& audio) {
        for (const char* material : materials)
            for (const char* verb : {"step_", "break_"}) audio.preload(concat(verb, material, ".ogg"));
        for (const char* file : {"place.ogg", "splash.ogg", "creature.ogg"}) audio.preload(file);
    }

    void update(EventReader<Happening> happenings, const Voxels& land, const Viewer& viewer, Audio& audio) {
        audio.set_listener(weft::Listener3{viewer.eye.position, viewer.eye.forward(), viewer.eye.up()});
        for (const Happening& happening : happenings) {
            // Each has a slightly different pitch, or they would drill.
            const auto play = [&](AssetId sound, float volume, float pitch = 1) {
                audio.play(sound, {.volume = volume,
                                   .pitch = pitch * random_.range(0.9F, 1.1F),
                                   .position = happening.where,
                                   .falloff = weft::Falloff{5, 40}});
            };
            const BlockType& type = land.types()[happening.block];
            switch (happening.what) {
            case What::Step: play(sound_of("step", type), 0.6F); break;
            case What::Land: play(sound_of("step", type), 1, 0.8F); break;
            case What::Splash: play("splash.ogg", 1); break;
            case What::Break: play(sound_of("break", type), 1); break;
            case What::Place: play(is_water(type) ? "splash.ogg" : "place.ogg", 0.8F); break;
            case What::Call: play("creature.ogg", 0.8F); break;
            }
        }
    }

private:
    Random random_;
};

/// Three loops that always play, and fade into one another.
class Ambience {
public:
    void start(Audio& audio) {
        for (Loop& loop : loops_)
            loop.voice = audio.play(loop.file, {.volume = 0, .bus = weft::Bus::Ambience, .priority = 1, .loop = true});
    }

    void update(const Voxels& land, const Day& day, const Viewer& viewer, const FrameTime& frame, Audio& audio) {
        const IVec3 eye = weft::floor_to_int(viewer.eye.position);
        // The roof of a house or a tree is not so far overhead.
        const bool deep = viewer.under_water || land.height_at({eye.x, eye.z}) > eye.y + 10;
        depth_ = math::move_towards(depth_, deep ? 1 : 0, frame.real_dt / 2);
        const float daylight = math::smoothstep(-0.15F, 0.1F, day.towards_sun().y);
        const std::array volumes{daylight * (1 - depth_), (1 - daylight) * (1 - depth_), depth_};
        for (std::size_t index = 0; index < loops_.size(); ++index)
            audio.set_volume(loops_[index].voice, volumes[index]);
    }

private:
    struct Loop {
        AssetId file;
        weft::Voice voice = weft::Voice::None;
    };

    std::array<Loop, 3> loops_{{{"day.ogg"}, {"night.ogg"}, {"cave.ogg"}}};
    float depth_ = 0;
};

void mute_key(const weft::Devices& devices, Audio& audio) {
    if (devices.pressed(Key::M)) audio.set_muted(weft::Bus::Master, !audio.muted(weft::Bus::Master));
}

} // namespace

void add_sound(weft::App& app) {
    app.add_system<mute_key>(Phase::Controls);
    // After the camera.
    app.add_system(Phase::Draw, Foley());
    app.add_system(Phase::Draw, Ambience());
}

} // namespace voxels
