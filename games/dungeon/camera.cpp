// Finds this machine's hero, and follows it.

#include "hero.hpp"
#include "rooms.hpp"
#include "view.hpp"

namespace dungeon {
namespace {

constexpr float look_ahead = 18;

void find_own_hero(Query<const Hero, const Transform> heroes, Rooms rooms, Viewer& viewer) {
    viewer.hero = {};
    for (auto [entity, hero, transform] : heroes) {
        if (hero.player != viewer.player) continue;
        viewer.hero = entity;
        viewer.place = transform.position;
    }
    for (auto [entity, room, outline, transform] : rooms)
        if (bounds_of(outline, transform).contains(viewer.place)) viewer.room = entity;
}

void aim_camera(weft::ViewQuery<weft::CameraFollow> cameras, Query<const Pose> poses, const Viewer& viewer,
                const FrameTime& frame, weft::ViewCommands commands) {
    for (auto [camera, follow] : cameras) {
        // A new hero gets a new camera, which starts on it and does not glide there.
        if (follow.target != viewer.hero) commands.destroy(camera);
        if (const Pose* pose = poses.try_get<Pose>(follow.target))
            follow.offset = weft::move_towards(follow.offset, waist + pose->facing * look_ahead, 50 * frame.dt);
        if (follow.target == viewer.hero) return;
    }
    commands.spawn(Transform{.position = viewer.place},
                   weft::Camera{.zoom = zoom, .pixel_art = true, .background = palette::ink},
                   weft::CameraFollow{.target = viewer.hero, .offset = waist, .lag = 0.1F});
}

} // namespace

void add_camera(weft::App& app) {
    app.view().insert_resource(Viewer{});
    app.add_system<find_own_hero>(Phase::Frame);
    app.add_system<aim_camera>(Phase::Frame);
}

} // namespace dungeon
