#include "player.hpp"

#include "bodies.hpp"
#include "building.hpp"
#include "hotbar.hpp"

#include <weft/scene/camera3.hpp>

namespace voxels {
namespace {

constexpr float standing_eye = 1.625F;
constexpr float crouching_eye = 1.375F;

// In blocks a second.
constexpr float creeping_speed = 1.5F;
constexpr float walking_speed = 4.5F;
constexpr float sprinting_speed = 7;
constexpr float swimming_speed = 3;
constexpr float flying_speed = 12;
constexpr float racing_speed = 36;

/// What the player asks of the body in this tick.
struct Wish {
    Vec3 way; ///< Level, and no longer than 1.
    float forward = 0;
    bool up = false;
    bool down = false;

    [[nodiscard]] float rise() const { return static_cast<float>(static_cast<int>(up) - static_cast<int>(down)); }
};

void fly(Body& body, const Player& player, const Wish& wish, const Time& time) {
    const float speed = player.sprinting ? racing_speed : flying_speed;
    drive(body, wish.way * speed, 5 * math::max(speed, weft::length(body.velocity)), time);
    body.velocity.y = math::move_towards(body.velocity.y, wish.rise() * 10, 70 * time.dt);
}

void swim(Body& body, const Player& player, const FirstPerson& head, const Wish& wish, const Time& time) {
    constexpr float afloat = 0.65F;
    const float speed = swimming_speed * (player.sprinting ? 1.6F : 1);
    drive(body, wish.way * speed, 14, time);

    // Left alone it drifts up until the head is out. Under water, it goes where it looks.
    const float lift = math::clamp((body.immersion - afloat) * 10, -1, 1);
    const bool steers = wish.forward > 0 && (body.immersion > 0.95F || head.pitch < -0.7F);
    float rise = steers ? head.look_direction().y * wish.forward * speed : 0.6F * lift;
    if (wish.up != wish.down) rise = swimming_speed * (wish.up ? lift : -1);
    body.velocity.y = math::move_towards(body.velocity.y, rise, (12 + 6 * math::abs(body.velocity.y)) * time.dt);
}

/// Onto a bank that is level with the water, or with Jump, one block higher.
void climb_out(Body& body, DVec3 feet, const Wish& wish, const Voxels& land) {
    if (!body.at_wall || body.immersion == 0 || body.immersion > 0.9F || wish.way == Vec3{}) return;
    const int surface = math::round_to_int(raised(feet, body.immersion * body.size.y).y);
    if (fits_ahead(land, body, feet, wish.way, surface))
        body.velocity.y = math::max(body.velocity.y, 4.0F);
    else if (wish.up && fits_ahead(land, body, feet, wish.way, surface + 1))
        body.velocity.y = jump_speed;
}

void keep_from_edges(Body& body, DVec3 feet, const Voxels& land, const Time& time) {
    const auto would_fall = [&](Vec3 velocity) {
        return !voxel::overlaps(land, body.box_at(raised(feet, -0.25F) + weft::to_dvec3(velocity * 2 * time.dt)));
    };
    if (would_fall({body.velocity.x, 0, 0})) body.velocity.x = 0;
    if (would_fall(level(body.velocity))) body.velocity.z = 0;
}

void walk(Body& body, Player& player, const Wish& wish, const Time& time) {
    const float speed = wish.down ? creeping_speed : player.sprinting ? sprinting_speed : walking_speed;
    drive(body, wish.way * speed, body.grounded ? 50 : 16, time);

    if (body.grounded) player.can_jump = tick_after(0.1F, time);
    if (time.tick < player.can_jump && (wish.up || time.tick < player.wants_jump)) {
        body.velocity.y = jump_speed;
        player.can_jump = player.wants_jump = 0;
    }
}

void take_off_or_land(Body& body, Player& player, const Input& input, const Time& time) {
    const bool jumps = input.pressed(Action::Jump);
    const bool twice = jumps && time.tick < player.second_press;
    if (jumps) {
        player.wants_jump = tick_after(0.12F, time);
        player.second_press = twice ? 0 : tick_after(0.28F, time);
    }
    if (twice || input.pressed(Action::Fly)) {
        body.flying = !body.flying;
        if (body.flying && body.grounded) body.velocity.y = 7;
    } else if (body.grounded) {
        body.flying = false;
    }
}

void steer_player(Query<Player, Body, FirstPerson, const Transform3> players, const Input& actions,
                  const State<Screen>& screen, const Voxels& land, const Time& time) {
    const Input at_rest;
    const bool playing = screen.current == Screen::Playing;
    const Input& input = playing ? actions : at_rest;
    for (auto [entity, player, body, head, place] : players) {
        const Vec2 push = input.axis2(Action::Move);
        const Wish wish{head.right() * push.x - head.forward() * push.y, -push.y, input.held(Action::Jump),
                        input.held(Action::Crouch)};
        head.can_turn = playing;
        player.sprinting = wish.forward > 0.3F && (player.sprinting || input.held(Action::Sprint));
        take_off_or_land(body, player, input, time);

        if (body.flying)
            fly(body, player, wish, time);
        else if (body.swimming())
            swim(body, player, head, wish, time);
        else
            walk(body, player, wish, time);
        if (!body.flying) climb_out(body, place.position, wish, land);

        const bool crouching = wish.down && body.grounded && !body.swimming();
        if (crouching) keep_from_edges(body, place.position, land, time);
        head.eye.y = math::move_towards(head.eye.y, crouching ? crouching_eye : standing_eye, 2.5F * time.dt);
    }
}

void count_steps(Query<Player, const Body, const Transform3> players, const Voxels& land, const Time& time,
                 EventWriter<Happening> happenings) {
    for (auto [entity, player, body, place] : players) {
        if (!body.grounded) continue;
        const float stride = player.stride + weft::length(level(body.velocity)) * time.dt / Player::step;
        if (math::floor(stride) > math::floor(player.stride))
            happenings.send({What::Step, place.position, block_under(land, place.position)});
        player.stride = math::mod(stride, 2);
    }
}

} // namespace

void spawn_player(const Commands& commands, const Outlook& outlook) {
    commands.spawn(Transform3{outlook.feet}, Body{.size = Player::size}, Player{}, Builder{}, Hotbar::for_a_new_world(),
                   voxel::Explorer{.radius = 3},
                   FirstPerson{.yaw = outlook.yaw, .pitch = outlook.pitch, .eye = {0, standing_eye, 0}},
                   weft::Camera3{.field_of_view = 1.2F});
}

void add_player(Simulation& simulation) {
    simulation.add_system<steer_player>(Phase::Update);
    simulation.add_system<count_steps>(Phase::Late);
}

} // namespace voxels
