#include "game.hpp"

namespace math = weft::math;
using weft::Align, weft::App, weft::Canvas, weft::Commands, weft::EventReader, weft::Input, weft::MessageReader;
using weft::Phase, weft::Query, weft::Space, weft::State, weft::World, weft::concat, weft::in_state, weft::on_enter;

namespace {

void start_when_asked(MessageReader<NewGame> requests, const Input& input, State<Stage>& stage) {
    if (!requests.empty() || (stage.current != Stage::Playing && input.pressed(Action::Serve)))
        stage.set(Stage::Playing);
}

void reset(World& world) {
    world.insert_resource(Progress{});
    for (auto [entity, brick] : world.query<const Brick>()) world.destroy(entity);
    for (auto [entity, paddle] : world.query<Paddle>()) paddle.score = 0;
}

void remove_balls(Query<const Ball> balls, Commands commands) {
    for (auto [entity, ball] : balls) commands.destroy(entity);
}

void count_lives(EventReader<BallLost> losses, Progress& progress, State<Stage>& stage) {
    progress.lives = math::max(0, progress.lives - static_cast<int>(losses.size()));
    if (progress.lives == 0) stage.set(Stage::Over);
}

void draw_scores(Query<const Paddle> paddles, const Progress& progress, Canvas& canvas) {
    for (auto [entity, paddle] : paddles) {
        const bool left = paddle.player == 0;
        canvas.text(concat(paddle.score), {left ? 28.0F : 932.0F, 12},
                    {.color = color_of(paddle.player),
                     .size = 36,
                     .bold = true,
                     .align = left ? Align::Start : Align::End,
                     .space = Space::Screen});
    }
    canvas.text(concat("LEVEL ", progress.level), {480, 12},
                {.size = 18, .align = Align::Center, .space = Space::Screen});
    for (int life = 0; life < 3; ++life)
        canvas.circle({460 + 20 * static_cast<float>(life), 48}, 6,
                      {.outline = life < progress.lives ? 0.0F : 1.0F, .space = Space::Screen});
}

} // namespace

void add_rules(App& app) {
    app.add_state(Stage::Title);
    app.add_system<start_when_asked>(Phase::Input);
    app.add_system<reset>(Phase::Input, {.when = on_enter(Stage::Playing)});
    app.add_system<remove_balls>(Phase::Input, {.when = on_enter(Stage::Playing)});
    app.add_system<remove_balls>(Phase::Input, {.when = on_enter(Stage::Over)});
    app.add_system<count_lives>(Phase::Late, {.when = in_state(Stage::Playing)});
    app.add_system<draw_scores>(Phase::Draw);
}
