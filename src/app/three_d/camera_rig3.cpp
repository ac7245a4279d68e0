#include "camera_rig3.hpp"

#include "controllers.hpp"
#include "drawn_place3.hpp"
#include "look.hpp"

#include <weft/core/log.hpp>
#include <weft/scene/camera_controllers.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail {
namespace {

Quat drawn_turn_of_parent(Entity entity, const World& world, const Interpolation& interpolation) {
    for (Entity above = world.parent(entity); above; above = world.parent(above))
        if (const std::optional<Transform3> place = drawn_at3(interpolation, above, world)) return place->rotation;
    return {};
}

Transform3 place_of_camera(Entity camera, const World& world, const World& view) {
    const auto& interpolation = view.resource<Interpolation>();
    const auto& local = world.get<Transform3>(camera);
    const Transform3 body = drawn_at3(interpolation, camera, local, world.try_get<WorldTransform3>(camera));
    const auto* present = world.try_get<FirstPerson>(camera);
    if (present == nullptr) return body;

    const std::optional<FirstPerson> live = &world == &view ? *present : head_to_come(camera, world, view);
    const FirstPerson head = live ? *live : interpolation.of(camera, *present, local);
    return combine({body.position, drawn_turn_of_parent(camera, world, interpolation)},
                   head.eye_place({.scale = body.scale, .teleports = body.teleports}));
}

} // namespace

void CameraRig3::update(const World& simulation, ViewWorld view) {
    shots_.clear();
    gather(simulation, *view);
    gather(*view, *view);
    choose();

    bool moved_family = false;
    for (const Shot& shot : shots_) {
        if (shot.entity.role() != Role::View)
            warn_of_controller(shot.entity, simulation);
        else if (steer_camera(shot.entity, simulation, *view))
            moved_family |= view->has<WorldTransform3>(shot.entity);
    }
    if (moved_family) update_world_transforms3(*view);

    views_.clear();
    for (const Shot& shot : shots_) {
        const World& world = shot.entity.role() == Role::View ? *view : simulation;
        views_.push_back({place_of_camera(shot.entity, world, *view), world.get<Camera3>(shot.entity)});
    }
    if (aimed_ || !views_.empty()) view->resource<Canvas3>().set_cameras(views_);
    aimed_ = !views_.empty();
}

void CameraRig3::gather(const World& world, const World& view) {
    for (const auto [entity, camera, head] : world.query<const Camera3, Maybe<const FirstPerson>, With<Transform3>>()) {
        if (!camera.active || (head != nullptr && entity.role() != Role::View && is_remote(*head, view))) continue;
        const Vec2 size = camera.viewport.size;
        // Anything so large was surely meant as pixels.
        if (!(size.x <= 2 && size.y <= 2)) {
            throw Error(concat("the camera ", entity, " has a viewport of ", size.x, " x ", size.y,
                               "; give it in fractions of the screen, which is 1 x 1"));
        }
        shots_.push_back({entity, camera.viewport, camera.priority, head == nullptr ? 0 : head->player});
    }
}

void CameraRig3::choose() {
    std::ranges::sort(shots_, std::greater(), [](const Shot& shot) {
        return std::tuple(shot.priority, shot.entity.role(), -std::int64_t{shot.player},
                          -std::int64_t{shot.entity.index()});
    });
    auto chosen_end = shots_.begin();
    for (const Shot& shot : shots_)
        if (std::ranges::find(shots_.begin(), chosen_end, shot.viewport, &Shot::viewport) == chosen_end)
            *chosen_end++ = shot;
    shots_.erase(chosen_end, shots_.end());

    std::ranges::sort(shots_, std::less(), [](const Shot& shot) {
        const float area = shot.viewport.empty() ? 0 : shot.viewport.size.x * shot.viewport.size.y;
        return std::tuple(shot.priority, -area, shot.entity.role(), shot.entity.index());
    });
}

void CameraRig3::warn_of_controller(Entity camera, const World& simulation) {
    if (warned_ || !(simulation.has<FlyCamera>(camera) || simulation.has<OrbitCamera>(camera))) return;
    warned_ = true;
    log::warning("the camera ", camera,
                 " has a FlyCamera or an OrbitCamera, which does nothing in the simulation; "
                 "spawn it in the view");
}

} // namespace weft::detail
