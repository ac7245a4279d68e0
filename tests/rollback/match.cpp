#include "match.hpp"

#include <weft/core/random.hpp>
#include <weft/ecs/events.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/rerun_events.hpp>

#include <algorithm>

namespace duel {

/// They come and go at random, so the hash depends on row order and on the free list.
struct Bullet {
    int ticks_left = 0;
};

namespace {

using weft::EventReader, weft::Phase, weft::World;

std::size_t index_of(int player) {
    return static_cast<std::size_t>(player);
}

void begin(World& world) {
    world.insert_resource(Tally{.starts = 1});
}

void seat(World& world, EventReader<weft::net::PlayerJoined> joined, EventReader<weft::net::PlayerLeft> left) {
    std::vector<Arrival>& arrivals = world.resource<Tally>().arrivals;
    const Tick tick = world.resource<weft::Time>().tick;
    for (const weft::net::PlayerJoined& event : joined) {
        arrivals.push_back({tick, event.player, true});
        world.spawn(Ship{event.player});
    }
    for (const weft::net::PlayerLeft& event : left) {
        arrivals.push_back({tick, event.player, false});
        world.query<const Ship>().each([&](weft::Entity entity, const Ship& ship) {
            if (ship.player == event.player) world.destroy(entity);
        });
    }
    while (arrivals.size() > 16) arrivals.erase(arrivals.begin());
}

/// It runs before `steer`, so shots are pending between ticks.
void fly(World& world, EventReader<Shot> shots) {
    world.query<Bullet>().each([&](weft::Entity entity, Bullet& bullet) {
        if (--bullet.ticks_left == 0) world.destroy(entity);
    });
    for (const Shot& shot : shots) {
        ++world.resource<Tally>().shots[index_of(shot.player)];
        world.spawn(Bullet{world.resource<weft::Random>().range(1, 30)});
    }
}

struct Steer {
    const Witness* witness;

    void update(World& world, weft::MessageReader<Buy> orders) const {
        Tally& tally = world.resource<Tally>();
        world.query<Ship>().each([&](Ship& ship) {
            const weft::PlayerInput& input = world.resource<weft::Input>().player(ship.player);
            ship.position += weft::quantize(input.axis2(Action::Move));
            tally.looked[index_of(ship.player)] += weft::quantize(input.axis2(Action::Look)).x;
            if (input.pressed(Action::Fire)) world.send(Shot{ship.player});
            if (ship.player == 0 && world.resource<weft::Time>().tick == witness->corrupt_at) --ship.health;
        });
        for (const auto& [player, order] : orders) tally.bought[index_of(player)] += order.amount;
        if (witness->on_tick) witness->on_tick(world);
    }
};

struct Listen {
    Witness* witness;

    void update(EventReader<Shot> shots, EventReader<weft::Canceled<Shot>> canceled,
                EventReader<weft::Confirmed<Shot>> confirmed) const {
        for (const Shot& shot : shots) ++witness->shots[index_of(shot.player)];
        for (const auto& shot : canceled) ++witness->canceled[index_of(shot.event.player)];
        for (const auto& shot : confirmed) ++witness->confirmed[index_of(shot.event.player)];
    }
};

} // namespace

void build(weft::Simulation& simulation, Witness& witness) {
    weft::add_players(simulation);
    simulation.view().resource<weft::Actions>().declare(Action::Look, weft::ActionKind::Motion);
    simulation.add_system<begin>(Phase::Start);
    simulation.add_system<seat>(Phase::Input);
    simulation.add_system<fly>(Phase::Update);
    simulation.add_system(Phase::Update, Steer{&witness});
    simulation.add_system(Phase::Frame, Listen{&witness});
}

weft::ActionValue action(Action which, weft::IVec2 steps, bool held) {
    return {.action = static_cast<std::uint8_t>(which), .held = held, .steps = steps};
}

weft::Message buy(int amount, std::size_t wrapping) {
    const Buy order{amount, std::vector<std::uint8_t>(wrapping)};
    return weft::Message::from(weft::value_of(order));
}

Script restless(std::uint64_t seed, Tick period) {
    return [=](Tick tick) {
        const Tick own_tick = tick + seed * 7;
        weft::Random random = weft::Random::seeded(seed << 32U | own_tick / period);
        weft::TickInput input;
        const int x = random.range(-1024, 1024);
        input.actions.push_back(action(Action::Move, {x, random.range(-1024, 1024)}));
        if (random.chance(0.5F)) input.actions.push_back(action(Action::Fire, {1024, 0}, true));
        if (own_tick % period == 0 && random.chance(0.1F)) input.messages.push_back(buy(1));
        return input;
    };
}

Machine::Machine(std::uint64_t seed) : simulation({.seed = seed, .confirm_ticks = false}) {
    build(simulation, witness);
}

void Machine::frame(weft::net::Instant now) {
    if (hung || !error.empty()) return;
    const weft::Result<int> due = session->advance(std::chrono::duration_cast<weft::net::Instant>(now * clock_speed));
    if (!due) error = due.error().what();
    for (int tick = 0; error.empty() && tick < *due; ++tick)
        if (const weft::Result<> ran = session->tick(script(simulation.ticks())); !ran) error = ran.error().what();
    session->flush();
    if (stage() != weft::net::Stage::Connecting) simulation.schedule().run_frame();

    frames_playing += stage() == weft::net::Stage::Playing ? 1 : 0;
    frames_stalled += stage() == weft::net::Stage::Stalled ? 1 : 0;
    deepest_rollback = std::max(deepest_rollback, session->status().rollback_depth);
    most_due = std::max(most_due, due ? *due : 0);
}

Match::Match() {
    options.session.game.name = "Duel";
    options.desync_folder.clear();
}

Machine& Match::host(const std::function<void(Machine&)>& prepare) {
    Machine& machine = machines.emplace_back(7);
    if (prepare) prepare(machine);
    machine.session = weft::net::host_rollback(machine.simulation, network.listen(), options);
    return machine;
}

std::unique_ptr<weft::net::Link> Match::dial(weft::net::Faults faults) {
    faults.seed += ++lines_;
    return network.dial(faults);
}

Machine& Match::join(weft::net::Faults faults) {
    Machine& machine = machines.emplace_back(100 + lines_);
    machine.line = lines_;
    machine.session = weft::net::join_rollback(machine.simulation, dial(faults), options);
    return machine;
}

void Match::remove(const Machine& machine) {
    machines.remove_if([&](const Machine& other) { return &other == &machine; });
}

void Match::run(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        ++frames_;
        for (Machine& machine : machines) machine.frame(now());
    }
}

testing::AssertionResult Match::ends_alike_at(Tick ticks) {
    const auto finished = [](const Machine& machine) { return !machine.error.empty() || machine.session->finished(); };
    for (Machine& machine : machines) machine.session->stop_at(ticks);
    for (Tick frame = 0; frame < 4 * ticks + 1200 && !std::ranges::all_of(machines, finished); ++frame) run(1);

    for (const Machine& machine : machines) {
        const int player = machine.session->status().local_player.value_or(-1);
        if (!machine.error.empty()) return testing::AssertionFailure() << "player " << player << ": " << machine.error;
        if (!machine.session->finished() || machine.simulation.ticks() != ticks)
            return testing::AssertionFailure()
                   << "player " << player << " is unfinished at " << machine.simulation.ticks();
        if (machine.simulation.world().hash() != machines.front().simulation.world().hash())
            return testing::AssertionFailure() << "player " << player << " has another hash";
    }
    return testing::AssertionSuccess();
}

} // namespace duel
