#pragma once

// The dungeon's rules on a server and on clients that are bots.

#include <dungeon/hero.hpp>
#include <dungeon/rules.hpp>

#include <weft/app/app.hpp>
#include <weft/assets/assets.hpp>
#include <weft/net/test_network.hpp>
#include <weft/sim/actions.hpp>

#include <algorithm>
#include <ctime>
#include <deque>
#include <functional>

namespace dungeon {

namespace net = weft::net;

struct Machine {
    explicit Machine(const std::string& room = {}) {
        simulation.assets().add_root(DUNGEON_ASSETS);
        add_rules(simulation, {.first_room = room});
    }

    void join(std::unique_ptr<net::Link> link) {
        session = net::join_replication(simulation, shared_with_clients(), std::move(link),
                                        {.session = {.game = {title, "1"}}});
    }

    void run_frame(net::Instant now) {
        for (int due = session->advance(now).value(); due > 0; --due) {
            if (roams) roam();
            simulation.take_input(input);
            session->tick(input).value();
            if (after_tick) after_tick();
        }
        session->flush();
    }

    /// Runs to and fro in a way of its own, and turns every third of a second.
    void roam() {
        const Tick leg = simulation.ticks() / 20;
        const Vec2 way = weft::direction(2.4F * static_cast<float>(player() + static_cast<int>(leg / 2 % 64)));
        actions.set(Action::Move, leg % 2 == 0 ? way : -way);
    }

    [[nodiscard]] int player() const { return session->status().local_player.value_or(-1); }

    [[nodiscard]] Entity hero_of(int player) const {
        for (auto [entity, hero] : world.query<const Hero>())
            if (hero.player == player) return entity;
        return {};
    }
    [[nodiscard]] Entity hero() const { return hero_of(player()); }
    [[nodiscard]] Vec2 place(Entity entity) const { return world.get<const Transform>(entity).position; }
    [[nodiscard]] Screen screen() const { return world.resource<State<Screen>>().current; }

    template <class Component>
    [[nodiscard]] std::size_t count() const {
        return world.query<With<Component>>().count();
    }

    /// It runs no frames. It is here for its tick systems, which the real program's handshake asks for.
    weft::App app{{.headless = true, .threads = 1}};
    Simulation& simulation = app.simulation();
    World& world = simulation.world();
    weft::Actions& actions = simulation.view().resource<weft::Actions>();
    std::unique_ptr<net::Session> session;
    weft::TickInput input;
    std::function<void()> after_tick;
    bool roams = false;
};

/// Begins once every client has its hero.
struct Expedition {
    Expedition(const std::string& room, int players, net::Faults faults) : server(room) {
        server.session = net::host_replication(server.simulation, shared_with_clients(), network.listen(),
                                               {.session = {.game = {title, "1"}, .wait_for = players}});
        server.after_tick = [this] {
            for (auto [entity, health] : server.world.query<Health, With<Hero>>()) health.safe_until = safe_until;
        };
        for (int player = 0; player < players; ++player, ++faults.seed)
            clients.emplace_back().join(network.dial(faults));
        run_until([&] { return std::ranges::all_of(clients, [](const Machine& client) { return !!client.hero(); }); });
    }

    void run(int frames = 1) {
        for (; frames > 0; --frames) {
            now += std::chrono::microseconds(16'667);
            const std::clock_t began = std::clock();
            server.run_frame(now);
            server_seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
            for (Machine& client : clients) client.run_frame(now);
        }
    }

    /// Throws after twenty seconds.
    void run_until(weft::FunctionRef<bool()> done) {
        for (int frames = 0; !done(); ++frames, run())
            if (frames > 1200) throw weft::Error("it did not happen in twenty seconds");
    }

    net::TestNetwork network;
    Machine server;
    std::deque<Machine> clients;
    net::Instant now{};
    Tick safe_until = 1'000'000; ///< No monster hurts a hero before then.
    double server_seconds = 0;   ///< Of the processor, in the last frame.
};

} // namespace dungeon
