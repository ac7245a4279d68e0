#include "game.hpp"

namespace math = weft::math;
using weft::App, weft::Body, weft::Canvas, weft::Circle, weft::Collider, weft::Commands, weft::ContactBegan;
using weft::EventReader, weft::EventWriter, weft::Input, weft::Interpolation, weft::Phase, weft::Query, weft::Random;
using weft::Shape, weft::Transform, weft::Vec2, weft::Velocity, weft::With, weft::add_physics, weft::normalize;

namespace {

constexpr float radius = 8;
constexpr Vec2 above_paddle{0, -18};

void serve(Query<Paddle, const Transform> paddles, Query<const Ball> balls, const Input& input, Random& random,
           Commands commands) {
    for (auto [entity, paddle, transform] : paddles) {
        if (balls.contains(paddle.ball) || !input.player(paddle.player).pressed(Action::Serve)) continue;
        paddle.ball = commands.spawn(Ball{.paddle = entity}, Transform{.position = transform.position + above_paddle},
                                     Velocity{.linear = {random.range(-200.0F, 200.0F), -400}}, Shape::circle(radius),
                                     Body{}, Collider{.shape = Circle{radius}, .friction = 0, .restitution = 1});
    }
}

// The further from its middle a paddle is hit, the wider the ball leaves it.
void rebound(EventReader<ContactBegan> contacts, Query<Ball, Velocity> balls,
             Query<const Transform, With<Paddle>> paddles, EventWriter<Bounced> bounces) {
    for (const ContactBegan& began : contacts) {
        const auto contact = began.contact.seen_by(balls);
        if (!contact) continue;
        const Transform* paddle = paddles.try_get<Transform>(contact->b);
        bounces.send({.where = contact->point, .off_paddle = paddle != nullptr});
        if (paddle == nullptr) continue;
        balls.get<Velocity>(contact->a).linear = {(contact->point.x - paddle->position.x) * 8, -400};
        balls.get<Ball>(contact->a).streak = 0;
    }
}

void keep_pace(Query<const Transform, Velocity, With<Ball>> balls, const Progress& progress, Commands commands,
               EventWriter<BallLost> losses) {
    const float speed = math::min(400 + 40 * static_cast<float>(progress.level), 720.0F);
    for (auto [entity, transform, velocity] : balls) {
        Vec2 heading = normalize(velocity.linear);
        if (math::abs(heading.y) < 0.3F) heading.y = heading.y < 0 ? -0.3F : 0.3F; // Never from wall to wall for ever.
        velocity.linear = normalize(heading) * speed;
        if (court.grown(radius).contains(transform.position)) continue;
        losses.send({transform.position});
        commands.destroy(entity);
    }
}

void draw_waiting_balls(Query<const Paddle, const Transform> paddles, Query<const Ball> balls,
                        const Interpolation& between_ticks, Canvas& canvas) {
    for (auto [entity, paddle, transform] : paddles) {
        const Vec2 where = between_ticks.of(entity, transform).position + above_paddle;
        if (!balls.contains(paddle.ball)) canvas.circle(where, radius);
    }
}

} // namespace

void add_balls(App& app) {
    add_physics(app, {.gravity = {0, 0}});
    app.add_system<serve>(Phase::Update);
    app.add_system<rebound>(Phase::Late);
    app.add_system<keep_pace>(Phase::Late);
    app.add_system<draw_waiting_balls>(Phase::Draw);
}
