#include "game.hpp"

namespace math = weft::math;
using weft::App, weft::Box, weft::Canvas, weft::Chain, weft::Collider, weft::Color, weft::Commands, weft::Input;
using weft::Key, weft::PadButton, weft::Phase, weft::Query, weft::Rect, weft::Shape, weft::Time, weft::Transform;
using weft::Vec2, weft::arrow_keys, weft::left_stick, weft::wasd_keys;

namespace {

constexpr Vec2 paddle_size{120, 16};

void build_court(Commands commands) {
    const Vec2 top_left = court.position;
    const Vec2 bottom_right = court.position + court.size;
    const Chain sides{.points = {{top_left.x, bottom_right.y}, top_left, {bottom_right.x, top_left.y}, bottom_right}};
    commands.spawn(Transform{}, Collider{.shape = sides});
    spawn_paddle(commands, 0);
}

void move_paddles(Query<Transform, const Paddle> paddles, const Input& input, const Time& time) {
    const Rect reach = court.grown(-paddle_size.x / 2);
    for (auto [entity, transform, paddle] : paddles) {
        const float x = transform.position.x + input.player(paddle.player).axis(Action::Move) * 720 * time.dt;
        transform.position.x = math::clamp(x, reach.left(), reach.right());
    }
}

void draw_court(Canvas& canvas) {
    canvas.set_clear_color(Color::from_hex(0x070914));
    const Rect open_below{court.position, court.size + Vec2{0, 40}};
    canvas.rect(open_below, {.color = Color::from_hex(0x0E1330), .corner_radius = 8, .layer = -2});
    canvas.rect(open_below.grown(3),
                {.color = Color::from_hex(0x4C5BD4), .outline = 3, .corner_radius = 11, .layer = -2});
}

} // namespace

void spawn_paddle(Commands commands, int player) {
    Shape shape = Shape::rectangle(paddle_size, color_of(player));
    shape.corner_radius = 8;
    commands.spawn(Paddle{.player = player}, Transform{.position = {player == 0 ? 480.0F : 720.0F, 596}}, shape,
                   Collider{.shape = Box{.size = paddle_size, .rounding = 7}});
}

void add_court(App& app) {
    app.bind(Action::Move, arrow_keys, wasd_keys, left_stick);
    app.bind(Action::Serve, Key::Space, PadButton::South);
    app.world().insert_resource(Progress{});
    app.add_system<build_court>(Phase::Start);
    app.add_system<move_paddles>(Phase::Update);
    app.add_system<draw_court>(Phase::Draw);
}
