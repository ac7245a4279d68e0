// The door: two players' actions and messages from a replay file, events that cross ticks, and states.

#include <determinism/scene.hpp>

#include <weft/sim/actions.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>

#include <array>

namespace match {
namespace {

using weft::Entity, weft::EventReader, weft::EventWriter, weft::Phase, weft::Query, weft::State, weft::Vec2;

constexpr int players = 2;

enum class Action : std::uint8_t { Run, Aim, Kick, Curl };
enum class Period : std::uint8_t { Warmup, Playing, Break };

struct Athlete {
    int player = 0;
    Vec2 position;
    int wind_up = 0;
};

struct Ball {
    Vec2 position;
    Vec2 velocity;
    float curl = 0;
    int kicker = 0;
};

struct Chant {
    std::string words;
    std::optional<float> volume;
};

struct Goal {
    Entity ball;
    int player = 0;
};

struct Board {
    std::array<std::string, players> teams{"Ash", "Yew"};
    std::array<int, players> goals{};
    std::string chants;
    float noise = 0;
    int breaks = 0;
};

/// It comes before the system that sends goals, so those are pending at the end of a tick.
void score(weft::Commands commands, EventReader<Goal> goals, Board& board) {
    for (const Goal& goal : goals) {
        ++board.goals.at(static_cast<std::size_t>(goal.player));
        commands.destroy(goal.ball);
    }
}

void line_up(weft::Commands commands, weft::Random& random) {
    for (int player = 0; player < players; ++player) commands.spawn(Athlete{player, random.in_circle(40)});
}

void leave(weft::Commands commands, Query<const Athlete> athletes, Board& board) {
    for (auto [entity, athlete] : athletes) commands.destroy(entity);
    ++board.breaks;
}

void steer(weft::Commands commands, Query<Athlete> athletes, const weft::Input& input, const weft::Time& time) {
    for (auto [entity, athlete] : athletes) {
        const weft::PlayerInput& hands = input.player(athlete.player);
        athlete.position += hands.axis2(Action::Run) * 130 * time.dt;
        athlete.wind_up += hands.held(Action::Kick) ? 1 : 0;
        if (!hands.pressed(Action::Kick) && !hands.released(Action::Kick)) continue;
        const auto speed = static_cast<float>(300 + 7 * std::exchange(athlete.wind_up, 0));
        commands.spawn(Ball{athlete.position, normalize(hands.axis2(Action::Aim) - athlete.position) * speed,
                            hands.axis(Action::Curl), athlete.player});
    }
}

void roll(Query<Ball> balls, const weft::Time& time, EventWriter<Goal> goals) {
    for (auto [entity, ball] : balls) {
        ball.velocity = rotate(ball.velocity, ball.curl * time.dt);
        ball.position += ball.velocity * time.dt;
        if (length(ball.position) > 150) goals.send({entity, ball.kicker});
    }
}

void hear(weft::MessageReader<Chant> chants, Board& board) {
    for (const auto& [player, chant] : chants) {
        board.chants += chant.words + std::to_string(player);
        board.noise = board.noise * 0.9F + chant.volume.value_or(0.1F);
    }
}

void referee(State<Period>& period) {
    if (period.current != Period::Playing && period.age >= 4) period.set(Period::Playing);
    if (period.current == Period::Playing && period.age >= 70) period.set(Period::Break);
}

void build(weft::Simulation& simulation) {
    simulation.world().insert_resource(Board{});
    simulation.add_state(Period::Warmup);
    simulation.add_system<score>(Phase::Input);
    simulation.add_system<line_up>(Phase::Input, {.when = weft::on_enter(Period::Playing)});
    simulation.add_system<leave>(Phase::Input, {.when = weft::on_exit(Period::Playing)});
    simulation.add_system<steer>(Phase::Update, {.when = weft::in_state(Period::Playing)});
    simulation.add_system<hear>(Phase::Update);
    simulation.add_system<roll>(Phase::Physics);
    simulation.add_system(Phase::Late, [](State<Period>& period) { referee(period); });
}

void play(weft::Simulation& simulation) {
    auto& actions = simulation.view().resource<weft::Actions>();
    auto dice = weft::Random::seeded(simulation.ticks());
    // Last player first, so that the messages need ordering.
    for (int player = players - 1; player >= 0; --player) {
        actions.declare(Action::Kick, weft::ActionKind::Button, player);
        actions.hold(Action::Kick, dice.chance(0.7F), player);
        if (dice.chance(0.2F)) actions.set(Action::Run, dice.in_circle(), player);
        if (dice.chance(0.2F)) actions.set(Action::Aim, dice.in_circle(500), player);
        if (dice.chance(0.1F)) actions.set(Action::Curl, {dice.range(-1.0F, 1.0F), 0}, player);
        if (!dice.chance(0.15F)) continue;
        Chant chant{.words = dice.chance(0.5F) ? "olé" : "go"};
        if (dice.chance(0.5F)) chant.volume = dice.unit();
        simulation.view().resource<weft::Messages>().send(chant, player);
    }
}

const determinism::Registration
    registration({.name = "match", .build = build, .play = play, .ticks = 240, .keeps_saves = true});

} // namespace
} // namespace match
