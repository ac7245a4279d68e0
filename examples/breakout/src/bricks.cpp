#include "game.hpp"

#include <array>

using weft::App, weft::Box, weft::Collider, weft::Color, weft::Commands, weft::ContactBegan, weft::EventReader;
using weft::EventWriter, weft::Phase, weft::Query, weft::Shape, weft::Transform, weft::Vec2;

namespace {

constexpr Vec2 brick_size{60, 22};
constexpr Color armor = Color::from_hex(0xC8D0F0);

// A digit is the hits that a brick takes.
constexpr std::string_view cloud = R"(
..111111111..
.11111111111.
1112111112111
1111111111111
1111122211111
.11111111111.
..111...111..)";
constexpr std::string_view bow_tie = R"(
2.....2.....2
11...111...11
111.11211.111
1111122211111
111.11211.111
11...111...11
2.....2.....2)";
constexpr std::string_view keep = R"(
1111111111111
1.2.2.2.2.2.1
1111111111111
11..11111..11
11..12221..11
1111111111111
222.22222.222)";
constexpr std::array walls{cloud, bow_tie, keep};

Color color_at(Vec2 place) {
    return Color::from_hsv(0.4F + place.y / 260 + place.x / 9000, 0.68F, 0.95F);
}

void build_wall(Query<const Brick> bricks, Query<const Ball> balls, Progress& progress, Commands commands,
                EventWriter<LevelBegan> levels) {
    if (!bricks.empty()) return;
    for (auto [entity, ball] : balls) commands.destroy(entity);
    Vec2 place{0, 112};
    for (const char cell : walls[static_cast<std::size_t>(progress.level) % walls.size()]) {
        place = cell == '\n' ? Vec2{18, place.y + 28} : place + Vec2{66, 0};
        if (cell != '1' && cell != '2') continue;
        Shape shape = Shape::rectangle(brick_size, cell == '1' ? color_at(place) : armor);
        shape.corner_radius = 5;
        commands.spawn(Brick{.hits_left = cell == '1' ? 1 : 2}, Transform{.position = place}, shape,
                       Collider{.shape = Box{brick_size}});
    }
    ++progress.level;
    levels.send({});
}

void hit_bricks(EventReader<ContactBegan> contacts, Query<Brick, Shape, const Transform> bricks, Query<Ball> balls,
                Query<Paddle> paddles, Commands commands, EventWriter<BrickBroke> breaks) {
    for (const ContactBegan& began : contacts) {
        const auto contact = began.contact.seen_by(bricks);
        if (!contact || !balls.contains(contact->b)) continue;
        const Vec2 place = bricks.get<Transform>(contact->a).position;
        bricks.get<Shape>(contact->a).color = color_at(place);
        if (--bricks.get<Brick>(contact->a).hits_left != 0) continue;

        Ball& ball = balls.get<Ball>(contact->b);
        ++ball.streak;
        if (Paddle* paddle = paddles.try_get<Paddle>(ball.paddle)) paddle->score += 10 * ball.streak;
        breaks.send({.where = place, .color = color_at(place), .streak = ball.streak});
        commands.destroy(contact->a);
    }
}

} // namespace

void add_bricks(App& app) {
    app.add_system<build_wall>(Phase::Update);
    app.add_system<hit_bricks>(Phase::Late);
}
