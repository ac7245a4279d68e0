// Finds this machine's hero, and follows it.

#include "hero.hpp"
#include "rooms.hpp"
#include "view.hpp"

namespace dungeon {
namespace {

constexpr Vec2 furthest_off_centre{130, 72};

void find_own_hero(Query<const Hero, const Transform> heroes, Rooms rooms, const Online& online, const Time& time,
                   Viewer& viewer) {
    viewer.time = time;
    viewer.time.tick -= math::min(online.status().remote_delay, time.tick);
    viewer.hero = {};
    for (auto [entity, hero, transform] : heroes) {
        if (hero.player != online.local_player()) continue;
        viewer.hero = entity;
        viewer.place = transform.position;
    }
    // One who joins or continues in a corridor has been in no room yet, and takes the nearest.
    float nearest = viewer.hero && !rooms.contains(viewer.room) ? math::infinity : 0;
    for (auto [entity, room, outline, transform] : rooms) {
        const float gap = weft::distance(bounds_of(outline, transform).clamp(viewer.place), viewer.place);
        if (gap > nearest) continue;
        nearest = gap;
        viewer.room = entity;
    }
}

/// As near to the hero as shows little but its room. A room that is smaller than the screen is centred.
Vec2 framing(Vec2 hero, Rect room) {
    const Rect shown = Rect::from_corners(room.position - Vec2{24, 64}, room.bottom_right() + Vec2{24, 32});
    const Vec2 slack = shown.size - screen_size / zoom;
    const Rect centres = Rect::centered(shown.center(), {math::max(slack.x, 0.0F), math::max(slack.y, 0.0F)});
    return Rect::centered(hero, 2 * furthest_off_centre).clamp(centres.clamp(hero));
}

void aim_camera(weft::ViewQuery<weft::CameraFollow> cameras, Query<const Transform> places, Rooms rooms,
                const Viewer& viewer, const Interpolation& between, weft::ViewCommands commands) {
    Vec2 offset;
    if (places.contains(viewer.hero) && rooms.contains(viewer.room)) {
        const Vec2 hero = between.of(viewer.hero, places.get<Transform>(viewer.hero)).position;
        const Rect room = bounds_of(rooms.get<weft::Outline>(viewer.room), rooms.get<Transform>(viewer.room));
        offset = framing(hero + waist, room) - hero;
    }
    for (auto [camera, follow] : cameras) {
        follow.offset = offset;
        if (follow.target == viewer.hero) return;
        // A new hero gets a new camera, which starts on it and does not glide there.
        commands.destroy(camera);
    }
    commands.spawn(Transform{.position = viewer.place},
                   weft::Camera{.zoom = zoom, .pixel_art = true, .background = palette::ink},
                   weft::CameraFollow{.target = viewer.hero, .offset = offset, .lag = 0.2F});
}

} // namespace

void add_camera(weft::App& app) {
    app.view().insert_resource(Viewer{});
    app.add_system<find_own_hero>(Phase::Frame);
    app.add_system<aim_camera>(Phase::Frame);
}

} // namespace dungeon
