#include "controllers.hpp"

#include "drawn_place3.hpp"
#include "look.hpp"

#include <weft/app/app_control.hpp>
#include <weft/scene/camera3.hpp>
#include <weft/scene/camera_controllers.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr float zoom_per_notch = 1.15F;
constexpr float notches_per_second = 8;
/// A drag has the width of the window to work in, and a captured mouse the whole desk.
constexpr float drag_gain = 2;

/// What the user's hands are doing in one frame.
struct Hands {
    Vec3 push; ///< Right, up and back. No longer than 1.
    Vec2 lean;
    Vec2 arrows;
    Vec2 motion;
    float wheel = 0;
    bool hurries = false;
    bool captured = false;
    bool left_button = false;
    bool middle_button = false;
    bool right_button = false;
};

/// On whichever pad it is pulled most.
float pull_of(const Devices& devices, const Analog& trigger) {
    float most = 0;
    for (int pad = 0; pad < Devices::max_pads; ++pad) most = std::max(most, devices.axis(trigger.axis, pad));
    return most > trigger.dead_zone ? most : 0;
}

Hands hands_in(const World& view) {
    const auto& devices = view.resource<Devices>();
    const auto pair = [&](Key negative, Key positive) {
        return (devices.held(positive) ? 1.0F : 0.0F) - (devices.held(negative) ? 1.0F : 0.0F);
    };
    // The GUI keeps the presses that it takes from `Devices`, but not a stick's lean.
    const Vec2 walk = view.resource<Ui>().wants_navigation() ? Vec2{} : lean_of(devices, left_stick);
    const float lift = pull_of(devices, right_trigger) - pull_of(devices, left_trigger);
    const Vec3 push{pair(Key::A, Key::D) + walk.x, pair(Key::Q, Key::E) + lift, pair(Key::W, Key::S) + walk.y};
    return {.push = length(push) > 1 ? normalize(push) : push,
            .lean = lean_of(devices, view.resource<LookControls>().stick),
            .arrows = {pair(Key::Left, Key::Right), pair(Key::Up, Key::Down)},
            .motion = devices.motion(),
            .wheel = devices.wheel().y,
            .hurries =
                devices.held(Key::LeftShift) || devices.held(Key::RightShift) || devices.held(PadButton::LeftShoulder),
            .captured = view.resource<AppControl>().mouse_captured,
            .left_button = devices.held(MouseButton::Left),
            .middle_button = devices.held(MouseButton::Middle),
            .right_button = devices.held(MouseButton::Right)};
}

Vec2 counts_of(const Hands& hands, bool dragging) {
    if (hands.captured) return hands.motion;
    return dragging ? hands.motion * drag_gain : Vec2{};
}

void fly(FlyCamera& flier, Transform3& place, const World& view) {
    const Hands hands = flier.listens ? hands_in(view) : Hands{};
    const float dt = view.resource<FrameTime>().real_dt;
    const Vec2 turn = look_motion(view.resource<LookControls>(), counts_of(hands, hands.right_button), hands.lean, dt);
    if (turn != Vec2{}) {
        // The yaw is read from the right hand, which stays level even when it looks straight down.
        const Vec3 ahead = place.forward();
        FirstPerson head{.yaw = std::atan2(-place.right().z, place.right().x),
                         .pitch = std::atan2(ahead.y, std::hypot(ahead.x, ahead.z))};
        head.turn(turn);
        place.rotation = Quat::from_euler(head.yaw, head.pitch);
    }
    if (hands.wheel != 0) flier.speed = math::clamp(flier.speed * std::pow(zoom_per_notch, hands.wheel), 0.01F, 1e5F);

    const Vec3 along = rotate({hands.push.x, 0, hands.push.z}, place.rotation) + Vec3{0, hands.push.y, 0};
    const Vec3 wanted = along * (flier.speed * (hands.hurries ? flier.hurry : 1));
    // The exact solution, so that the way flown is the same at any frame rate.
    const float lag = std::max(flier.lag, 0.0F);
    const float closed = lag > 0 ? -std::expm1(-dt / lag) : 1;
    place.position += to_dvec3(wanted * dt + (flier.velocity - wanted) * (lag * closed));
    flier.velocity += (wanted - flier.velocity) * closed;
    if (length(flier.velocity - wanted) < 1e-4F) flier.velocity = wanted;
}

void zoom_orbit(OrbitCamera& orbit, Camera3& camera, float notches) {
    const float before = orbit.distance;
    orbit.distance =
        std::max(std::min(before * std::pow(zoom_per_notch, -notches), orbit.max_distance), orbit.min_distance);
    if (notches != 0 && before > 0 && orbit.distance > 0) camera.orthographic_height *= orbit.distance / before;
}

/// How much of the world a pixel of the window spans, at the point that is circled.
float span_of_pixel(const OrbitCamera& orbit, const Camera3& camera, const Canvas& canvas) {
    const float height = camera.orthographic_height > 0 ? camera.orthographic_height
                                                        : 2 * orbit.distance * std::tan(camera.field_of_view / 2);
    return height / std::max(static_cast<float>(canvas.letterbox().size.y) * camera.viewport.size.y, 1.0F);
}

void circle(OrbitCamera& orbit, Camera3& camera, const World& view) {
    const Hands hands = orbit.listens ? hands_in(view) : Hands{};
    const float dt = view.resource<FrameTime>().real_dt;
    const bool pans = hands.middle_button || hands.right_button;
    const Vec2 counts = pans ? Vec2{} : counts_of(hands, hands.left_button);
    const Vec2 turn =
        look_motion(view.resource<LookControls>(), counts, clamp_length(hands.lean + hands.arrows, 1), dt) *
        FirstPerson::radians_per_unit;
    if (turn.x != 0) orbit.yaw = math::wrap_angle(orbit.yaw - turn.x);
    orbit.pitch = std::max(std::min(orbit.pitch - turn.y, orbit.max_pitch), orbit.min_pitch);
    zoom_orbit(orbit, camera, hands.wheel + hands.push.y * notches_per_second * dt);

    const float pace = orbit.distance * (hands.hurries ? 2.0F : 0.7F);
    orbit.center += to_dvec3(rotate({hands.push.x, 0, hands.push.z}, Quat::from_euler(orbit.yaw, 0)) * (pace * dt));
    if (!pans) return;
    const Vec2 dragged = hands.motion * span_of_pixel(orbit, camera, view.resource<Canvas>());
    orbit.center += to_dvec3(rotate({-dragged.x, dragged.y, 0}, Quat::from_euler(orbit.yaw, orbit.pitch)));
}

void place_on_orbit(const OrbitCamera& orbit, Transform3& place, const World& simulation, const World& view) {
    DVec3 center = orbit.center;
    if (orbit.target) {
        const World& home = orbit.target.role() == Role::View ? view : simulation;
        const std::optional<Transform3> target = drawn_at3(view.resource<Interpolation>(), orbit.target, home);
        if (!target) return;
        center += target->position;
    }
    place.rotation = Quat::from_euler(orbit.yaw, orbit.pitch);
    place.position = center - to_dvec3(place.forward() * orbit.distance);
}

} // namespace

bool steer_camera(Entity camera, const World& simulation, World& view) {
    if (auto* orbit = view.try_get<OrbitCamera>(camera)) {
        circle(*orbit, view.get<Camera3>(camera), view);
        place_on_orbit(*orbit, view.get<Transform3>(camera), simulation, view);
        return true;
    }
    auto* flier = view.try_get<FlyCamera>(camera);
    if (flier != nullptr) fly(*flier, view.get<Transform3>(camera), view);
    return flier != nullptr;
}

} // namespace weft::detail
