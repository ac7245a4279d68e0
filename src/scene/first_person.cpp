#include <weft/scene/first_person.hpp>

#include <weft/scene/scene_stack.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

struct FirstPersonAdded {
    static constexpr bool view = true;
};

struct TurnHeads {
    ActionId look;

    void update(Query<FirstPerson, Transform3, Without<Paused>> heads, const Input& input) const {
        heads.each([&](FirstPerson& head, Transform3& body) {
            if (head.can_turn) head.turn(input.player(head.player).axis2(look));
            body.rotation = Quat::from_euler(head.yaw, 0);
        });
    }
};

} // namespace

Vec3 FirstPerson::look_direction() const {
    return forward() * math::cos(pitch) + Vec3{0, math::sin(pitch), 0};
}

Vec3 FirstPerson::forward() const {
    return {-math::sin(yaw), 0, -math::cos(yaw)};
}

Vec3 FirstPerson::right() const {
    return {math::cos(yaw), 0, -math::sin(yaw)};
}

Transform3 FirstPerson::eye_place(const Transform3& body) const {
    const Transform3 level{body.position, Quat::from_euler(yaw, 0), body.scale};
    return {level.apply(eye), Quat::from_euler(yaw, pitch), {1, 1, 1}, body.teleports};
}

void FirstPerson::turn(Vec2 motion) {
    if (motion.x != 0) yaw = math::wrap_angle(yaw - motion.x * radians_per_unit);
    const float limit = math::abs(max_pitch);
    pitch = math::clamp(pitch - motion.y * radians_per_unit, -limit, limit);
}

void add_first_person(Simulation& simulation, ActionId look) {
    if (simulation.view().try_resource<FirstPersonAdded>() != nullptr)
        throw Error("add_first_person has been called already; one action turns every head");
    simulation.view().insert_resource(FirstPersonAdded{});
    simulation.add_system(Phase::Input, TurnHeads{look}, {.priority = first_priority, .name = "weft::turn_heads"});
}

} // namespace weft
