#include "match.hpp"

#include <weft/core/log.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/messages.hpp>

#include <algorithm>

namespace arena {
namespace {

using weft::Commands, weft::Phase, weft::Query;

void muster(weft::EventReader<net::PlayerJoined> joined, weft::EventReader<net::PlayerLeft> left,
            Query<const net::Owner> owned, Commands commands) {
    for (const auto& [player] : joined)
        commands.spawn(Name{-1 - player}, net::Owner{player}, Transform{}, Velocity{}, Gun{}, Health{});
    for (const auto& [player] : left)
        for (const auto [entity, owner] : owned)
            if (owner.player == player) commands.destroy(entity);
}

void steer(Query<const net::Owner, Velocity, Gun, const Transform> heroes, const weft::Input& input,
           const weft::Time& time, weft::EventWriter<Bang> bangs, Commands commands) {
    for (auto [entity, owner, velocity, gun, transform] : heroes) {
        const weft::PlayerInput& player = input.player(owner.player);
        velocity.linear = weft::move_towards(velocity.linear, player.axis2(Action::Move) * 123, 777 * time.dt);
        if (!player.pressed(Action::Fire) && !(gun.automatic && time.tick % 10 == 0)) continue;
        ++gun.shots;
        bangs.send({owner.player, transform.position});
        commands.spawn(Bullet{}, owner, transform, Velocity{.linear = {300, 0}}, weft::Lifetime{1});
    }
}

void obey(weft::MessageReader<Poke> pokes, weft::MessageReader<Cheat> cheats, World& world) {
    for (const auto& [player, poke] : pokes)
        if (auto* health = world.try_get<Health>(poke.entity)) health->points -= 1 + player;
    for (const auto& [player, cheat] : cheats) world.resource<Score>().points = cheat.points;
}

} // namespace

void add_rules(weft::Simulation& simulation) {
    weft::add_scene_systems(simulation);
    weft::add_players(simulation);
    simulation.add_state(Screen::Playing);
    simulation.world().insert_resource(Score{});
    simulation.add_system<muster>(Phase::Input);
    simulation.add_system<steer>(Phase::Update);
    simulation.add_system<obey>(Phase::Update);
}

net::Replication shared_rules() {
    net::Replication shared;
    shared.appearance().components<Name, Health, Notes, Target, Stunned, Bullet>();
    shared.owner_components<Velocity, Gun, weft::Lifetime>();
    shared.resources<Score>().event_at<Bang>("where").messages<Poke>().authority_only<muster, obey>();
    return shared;
}

Entity named(const World& world, int number) {
    for (const auto [entity, name, disabled] : world.query<const Name, weft::Maybe<const weft::Disabled>>())
        if (name.number == number) return entity;
    return {};
}

Entity hero_of(const World& world, int player) {
    return named(world, -1 - player);
}

weft::TickInput moving(Vec2 direction) {
    return {.actions = {{.action = static_cast<std::uint8_t>(Action::Move), .steps = weft::quantize(direction)}}};
}

weft::TickInput firing() {
    return {.actions = {{.action = static_cast<std::uint8_t>(Action::Fire), .held = true}}};
}

void Machine::run_frame(net::Instant now) {
    if (session == nullptr || !failure.empty()) return;
    const weft::Result<int> due = session->advance(std::chrono::duration_cast<net::Instant>(now * clock_speed));
    if (!due) failure = due.error().what();
    reruns += status().rollback_depth;
    for (int left = due ? *due : 0; left > 0 && failure.empty(); --left) {
        if (const weft::Result<> ran = session->tick(input); !ran) failure = ran.error().what();
        input.messages.clear();
    }
    session->flush();
    simulation.schedule().run_frame();
}

Match::Match(MatchOptions options) : options_(std::move(options)) {
    weft::log::set_level(weft::log::Level::Warning);
    set_up(server);
    server.session = net::host_replication(server.simulation, options_.replication, network.listen(), options_.server);
}

void Match::set_up(Machine& machine) const {
    add_rules(machine.simulation);
    if (options_.more_rules) options_.more_rules(machine.simulation);
    machine.simulation.add_system(Phase::Frame, [&machine](weft::EventReader<Bang> bangs) {
        machine.heard.insert(machine.heard.end(), bangs.begin(), bangs.end());
    });
}

Machine& Match::join(const net::Faults& faults) {
    Machine& client = clients.emplace_back();
    set_up(client);
    client.session =
        net::join_replication(client.simulation, options_.replication, network.dial(faults), options_.server);
    return client;
}

Machine& Match::play(const net::Faults& faults) {
    Machine& client = join(faults);
    if (!run_until([&] { return client.status().stage == net::Stage::Playing; }))
        throw weft::Error("the client did not come to play: " + client.failure);
    run(60);
    return client;
}

void Match::run(int frames) {
    for (; frames > 0; --frames) {
        now = net::Instant((frames_++ * 1'000'000 + 59) / 60);
        server.run_frame(now);
        for (Machine& client : clients) client.run_frame(now);
    }
}

bool Match::run_until(const std::function<bool()>& done, int most_frames) {
    for (; most_frames > 0 && !done(); --most_frames) run(1);
    return done();
}

bool Match::finish() {
    const weft::Tick last = server.simulation.ticks() + 60;
    server.session->stop_at(last);
    for (Machine& client : clients) client.session->stop_at(last);
    return run_until([&] {
        return server.session->finished() &&
               std::ranges::all_of(clients, [](const Machine& client) { return client.session->finished(); });
    });
}

} // namespace arena
