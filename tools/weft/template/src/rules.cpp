// The rules run 60 times a second. Each system is a function whose parameters say what it reads and writes.
#include "game.hpp"

#include <algorithm>

namespace game {
namespace {

using weft::Commands, weft::Phase, weft::Query, weft::Transform, weft::Vec2, weft::Velocity, weft::With;

constexpr float player_speed = 340;
constexpr float mine_speed = 130;

Vec2 place_away_from(Vec2 avoided, weft::Random& random) {
    const weft::Rect area = field.grown(-40);
    while (true) {
        const float x = random.range(area.left(), area.right());
        const float y = random.range(area.top(), area.bottom());
        if (weft::distance({x, y}, avoided) > 200) return {x, y};
    }
}

void wait_for_start(const weft::Input& input, weft::State<Screen>& screen) {
    if (screen.current != Screen::Playing && input.pressed(Action::Start)) screen.set(Screen::Playing);
}

void begin_round(Query<const Transform> leftovers, Commands commands, Score& score, weft::Random& random) {
    for (auto [entity, transform] : leftovers) commands.destroy(entity);
    score.stars = 0;
    commands.spawn(Transform{.position = field.center()}, Velocity{}, Player{});
    commands.spawn(Transform{.position = place_away_from(field.center(), random)}, Star{});
}

void steer(Query<Velocity, Player> players, const weft::Input& input, const weft::Time& time) {
    for (auto [entity, velocity, player] : players) {
        const Vec2 wanted = input.axis2(Action::Move) * player_speed;
        velocity.linear = weft::move_towards(velocity.linear, wanted, 7 * player_speed * time.dt);
        player.shield = std::max(player.shield - time.dt, 0.0F);
    }
}

void burn_fuses(Query<Mine> mines, const weft::Time& time) {
    for (auto [entity, mine] : mines) mine.fuse = std::max(mine.fuse - time.dt, 0.0F);
}

void bounce_off_walls(Query<Transform, Velocity> movers) {
    for (auto [entity, transform, velocity] : movers) {
        const Vec2 inside = field.grown(-player_radius).clamp(transform.position);
        if (inside.x != transform.position.x) velocity.linear.x *= -1;
        if (inside.y != transform.position.y) velocity.linear.y *= -1;
        transform.position = inside;
    }
}

void catch_stars(Query<const Transform, With<Player>> players, Query<const Transform, With<Star>> stars,
                 Commands commands, Score& score, weft::Random& random, weft::EventWriter<Caught> caught) {
    for (auto [player, at] : players) {
        for (auto [star, star_at] : stars) {
            if (weft::distance(at.position, star_at.position) > player_radius + star_radius) continue;
            ++score.stars;
            score.best = std::max(score.best, score.stars);
            caught.send({star_at.position});
            commands.destroy(star);
            commands.spawn(Transform{.position = place_away_from(at.position, random)}, Star{});

            // One random call to a statement, since compilers evaluate arguments in different orders.
            const Vec2 heading = random.direction();
            commands.spawn(Transform{.position = place_away_from(at.position, random)},
                           Velocity{.linear = heading * mine_speed, .angular = 2}, Mine{});
        }
    }
}

void hit_mines(Query<const Transform, Player> players, Query<const Transform, const Mine> mines, Commands commands,
               weft::State<Screen>& screen, weft::EventWriter<Hurt> hurt) {
    for (auto [entity, at, player] : players) {
        for (auto [mine_entity, mine_at, mine] : mines) {
            const bool touching = weft::distance(at.position, mine_at.position) < player_radius + mine_radius;
            if (!touching || mine.fuse > 0 || player.shield > 0) continue;
            --player.lives;
            player.shield = 1.5F;
            hurt.send({at.position});
            commands.destroy(mine_entity);
        }
        if (player.lives > 0) continue;
        commands.destroy(entity);
        screen.set(Screen::Over);
    }
}

} // namespace

void add_rules(weft::App& app) {
    app.bind(Action::Move, weft::arrow_keys, weft::wasd_keys, weft::left_stick);
    app.bind(Action::Start, weft::Key::Space, weft::PadButton::South);
    app.world().insert_resource(Score{});
    app.add_state(Screen::Title);

    app.add_system<wait_for_start>(Phase::Input);
    app.add_system<begin_round>(Phase::Input, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<steer>(Phase::Update);
    app.add_system<burn_fuses>(Phase::Update);
    // Between Update and Late, the engine moves everything by its Velocity.
    app.add_system<bounce_off_walls>(Phase::Late);
    app.add_system<catch_stars>(Phase::Late);
    app.add_system<hit_mines>(Phase::Late);
}

} // namespace game
