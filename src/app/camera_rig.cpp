#include "camera_rig.hpp"

#include "drawn_place.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail {
namespace {

void check(Entity entity, const Camera& camera) {
    if (!(camera.zoom > 0 && math::is_finite(camera.zoom)))
        throw Error(concat("the camera ", entity, " has a zoom of ", camera.zoom, ", which must be above zero"));
    // Anything so large was surely meant as pixels.
    if (!(camera.viewport.size.x <= 2 && camera.viewport.size.y <= 2)) {
        throw Error(concat("the camera ", entity, " has a viewport of ", camera.viewport.size.x, " x ",
                           camera.viewport.size.y, "; give it in fractions of the screen, which is 1 x 1"));
    }
}

void check(Entity entity, const CameraFollow& follow) {
    for (const float value : {follow.lag, follow.dead_zone.x, follow.dead_zone.y}) {
        if (!(value >= 0 && math::is_finite(value))) {
            throw Error(concat("the CameraFollow of ", entity, " has ", value,
                               " in its lag or dead_zone, which must be finite and not below zero"));
        }
    }
}

bool compete(const Camera& one, const Camera& other) {
    return one.viewport == other.viewport && one.lowest_layer <= other.highest_layer &&
           other.lowest_layer <= one.highest_layer;
}

/// Returns whether it has children, which must then be placed again.
bool move_view_camera(World& view, Entity camera, Vec2 center) {
    if (view.has<Parent>(camera)) return false;
    view.get<Transform>(camera).position = center;
    return view.has<Children>(camera);
}

} // namespace

void CameraRig::update(const World& simulation, ViewWorld view, const Interpolation& interpolation,
                       const FrameTime& time, Cameras& cameras, Canvas& canvas) {
    const bool jumped = std::exchange(snaps_, interpolation.snaps()) != interpolation.snaps();
    const auto world_of = [&](Entity entity) -> const World& {
        return entity.role() == Role::View ? *view : simulation;
    };
    shots_.clear();
    gather(simulation, interpolation);
    gather(*view, interpolation);
    choose();
    // The size of each view depends on the letterbox, and that on the cameras.
    show(cameras, canvas);

    bool moved_children = false;
    for (auto& [entity, camera, seen] : shots_) {
        const Vec2 view_size = canvas.visible_world(seen).size;
        if (const auto* follow = world_of(entity).try_get<CameraFollow>(entity)) {
            check(entity, *follow);
            const Entity target = follow->target ? follow->target : entity;
            const Follower::Frame frame{drawn_at(interpolation, target, world_of(target)), view_size, camera.bounds,
                                        time.dt, jumped};
            seen.center = follower_of(entity).advance(*follow, frame).value_or(seen.center);
            if (entity.role() == Role::View && target != entity)
                moved_children |= move_view_camera(*view, entity, seen.center);
        }
        seen.center = keep_within(seen.center, view_size, camera.bounds);
        cameras.apply_shake(entity, camera.shake_scale, seen);
    }
    if (moved_children) update_world_transforms(*view);
    std::erase_if(followings_, [](const Following& following) { return !following.present; });
    for (Following& following : followings_) following.present = false;

    show(cameras, canvas);
    cameras.age_shakes(time.dt);
}

void CameraRig::gather(const World& world, const Interpolation& interpolation) {
    for (const auto [entity, camera, local, global] :
         world.query<const Camera, const Transform, Maybe<const WorldTransform>>()) {
        if (!camera.active) continue;
        check(entity, camera);
        const Transform at = drawn_at(interpolation, entity, local, global);
        shots_.push_back({entity, camera,
                          CameraView{.center = at.position,
                                     .zoom = camera.zoom,
                                     .rotation = at.rotation,
                                     .viewport = camera.viewport,
                                     .pixel_art = camera.pixel_art,
                                     .background = camera.background,
                                     .lowest_layer = camera.lowest_layer,
                                     .highest_layer = camera.highest_layer}});
    }
}

Follower& CameraRig::follower_of(Entity camera) {
    const auto found = std::ranges::find(followings_, camera, &Following::entity);
    Following& following = found == followings_.end() ? followings_.emplace_back(Following{camera}) : *found;
    following.present = true;
    return following.follower;
}

void CameraRig::choose() {
    std::ranges::sort(shots_, std::greater(), [](const Shot& shot) {
        return std::tuple(shot.camera.priority, shot.entity.role(), -std::int64_t{shot.entity.index()});
    });
    auto chosen_end = shots_.begin();
    for (const Shot& shot : shots_) {
        const auto beats = [&](const Shot& chosen) { return compete(chosen.camera, shot.camera); };
        if (std::none_of(shots_.begin(), chosen_end, beats)) *chosen_end++ = shot;
    }
    shots_.erase(chosen_end, shots_.end());

    std::ranges::sort(shots_, std::less(), [](const Shot& shot) {
        const Camera& camera = shot.camera;
        const float area = camera.viewport.empty() ? 0 : camera.viewport.size.x * camera.viewport.size.y;
        return std::tuple(camera.priority, -area, camera.lowest_layer, shot.entity.role(), shot.entity.index());
    });
}

void CameraRig::show(Cameras& cameras, Canvas& canvas) {
    cameras.used_.clear();
    cameras.views_.clear();
    for (const Shot& shot : shots_) {
        cameras.used_.push_back(shot.entity);
        cameras.views_.push_back(shot.seen);
    }
    if (shots_.empty() && !aimed_ && !canvas.cameras().empty()) return;
    if (shots_.empty() && !cameras.shakes_.empty()) {
        cameras.apply_shake({}, 1, cameras.views_.emplace_back(CameraView{.center = canvas.size() / 2}));
    }
    canvas.set_cameras(cameras.views_);
    aimed_ = !cameras.views_.empty();
}

} // namespace weft::detail
