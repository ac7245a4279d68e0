// The camera follows the hero, looks where it is going, and carries the level's weather.

#include "hero.hpp"
#include "journey.hpp"
#include "view.hpp"

namespace platformer {
namespace {

using weft::Camera, weft::CameraFollow;

constexpr Vec2 look_ahead{44, -28};
constexpr float look_down = 64;
constexpr float pan_speed = 70;

/// One for each level that is spawned, so that it starts on the hero and does not glide there.
struct Eye {
    Entity level;
    float peering = 0; ///< For how many seconds down has been held.
};

void replace_camera(weft::ViewWorld view, const weft::World& world, const Stage& stage, const weft::Prefabs& prefabs,
                    weft::Particles& particles) {
    const auto* level = world.try_get<weft::LoadedLevel>(stage.level);
    const Entity old = view->query<With<Eye>>().first();
    if (level == nullptr || (old && view->get<Eye>(old).level == stage.level)) return;
    view->destroy(old);
    particles.clear();

    const Entity camera = view->spawn(Eye{.level = stage.level}, Transform{.position = level->bounds.center()},
                                      Camera{.zoom = zoom, .pixel_art = true},
                                      CameraFollow{.offset = look_ahead, .dead_zone = {12, 44}, .lag = 0.12F});
    if (const AssetId weather = file_of_level(world, "weather"))
        view->set_parent(prefabs.spawn(*view, weather), camera);
}

void aim_camera(weft::ViewQuery<Eye, Camera, CameraFollow> cameras, Query<const Hero, const Velocity> heroes,
                Query<const weft::LoadedLevel> levels, const Stage& stage, const weft::Input& input,
                const weft::FrameTime& frame) {
    for (auto [entity, eye, camera, follow] : cameras) {
        // Read every frame, since the map may be resized in Tiled while the game runs.
        if (const auto* level = levels.try_get<weft::LoadedLevel>(eye.level)) camera.bounds = level->bounds;

        const Hero* hero = heroes.try_get<Hero>(stage.hero);
        if (hero == nullptr || hero->fate == Fate::Lost) {
            follow = {};
            continue;
        }
        const Vec2 velocity = heroes.get<Velocity>(stage.hero).linear;
        eye.peering = input.held(Action::Down) && velocity.x == 0 ? eye.peering + frame.dt : 0;
        const bool looks_down = eye.peering > 0.4F || velocity.y > 350;

        follow.target = stage.hero;
        follow.offset.x = math::move_towards(follow.offset.x, look_ahead.x * hero->facing, pan_speed * frame.dt);
        follow.offset.y =
            math::move_towards(follow.offset.y, looks_down ? look_down : look_ahead.y, 4 * pan_speed * frame.dt);
    }
}

} // namespace

AssetId file_of_level(const weft::World& world, std::string_view property) {
    const auto* properties = world.try_get<weft::Properties>(world.resource<Stage>().level);
    const weft::Property* file = properties == nullptr ? nullptr : properties->find(property);
    return file == nullptr ? AssetId() : AssetId(file->text);
}

void add_camera(weft::App& app) {
    app.add_system<replace_camera>(Phase::Frame);
    app.add_system<aim_camera>(Phase::Frame);
}

} // namespace platformer
