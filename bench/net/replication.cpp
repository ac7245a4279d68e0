// What an authoritative server pays for moving and for idle entities, in bytes and in time.

#include "sections.hpp"

#include "harness/contest.hpp"

#include <weft/core/log.hpp>
#include <weft/core/random.hpp>
#include <weft/net.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/systems.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/simulation.hpp>

#include <cmath>
#include <deque>
#include <iostream>

namespace bench {
namespace {

namespace net = weft::net;

enum class RealmAction { Walk };

constexpr float realm_side = 8000;
constexpr float realm_speed = 120;

weft::Transform anywhere(weft::Random& random) {
    const float x = random.range(0.0F, realm_side);
    return {.position = {x, random.range(0.0F, realm_side)}};
}

void welcome(weft::EventReader<net::PlayerJoined> joined, weft::Random& random, weft::Commands commands) {
    for (const auto& [player] : joined)
        commands.spawn(net::Owner{player}, anywhere(random), weft::Velocity{}, weft::Sprite{.image = "hero.png"});
}

void walk(weft::Query<const net::Owner, weft::Velocity> heroes, const weft::Input& input) {
    for (auto [entity, owner, velocity] : heroes)
        velocity.linear = input.player(owner.player).axis2(RealmAction::Walk) * realm_speed;
}

struct RealmShape {
    int clients = 1;
    int movers = 0;
    int idlers = 0;
    float reach = 0; ///< Of an area. With one, the heroes walk.
};

/// A server and its clients at a round trip of 100 ms. Movers and idlers lie mixed, all over the map.
class Realm {
public:
    explicit Realm(const RealmShape& shape) : walking_(shape.reach > 0) {
        net::Replication shared;
        shared.appearance().owner_components<weft::Velocity>().authority_only<welcome>();
        if (shape.reach > 0) shared.area(shape.reach);
        weft::Simulation& server = add_machine();
        weft::Random movers = weft::Random::seeded(1);
        weft::Random idlers = weft::Random::seeded(2);
        for (int made = 0, idle = 0; made < shape.movers || idle < shape.idlers; ++made) {
            if (made < shape.movers) {
                const weft::Velocity velocity{weft::rotate({realm_speed, 0}, movers.range(0.0F, 6.28F))};
                server.world().spawn(anywhere(movers), velocity, weft::Sprite{.image = "bat.png"});
            }
            for (; idle < shape.idlers && idle * std::int64_t{shape.movers} <= made * std::int64_t{shape.idlers};
                 ++idle)
                server.world().spawn(anywhere(idlers), weft::Sprite{.image = "tree.png"});
        }
        sessions_.push_back(net::host_replication(server, shared, network_.listen()));
        for (int client = 0; client < shape.clients; ++client)
            sessions_.push_back(net::join_replication(add_machine(), shared, network_.dial({.lag = 0.1F})));
        for (int frames = 0; !all_play(); ++frames, run(1))
            if (frames == 3600) throw weft::Error("the benchmark's clients did not come to play");
        run(60);
    }

    /// Gives the seconds that the server took.
    double run(int ticks) {
        double seconds = 0;
        for (; ticks > 0; --ticks, ++frame_) {
            seconds += seconds_for([&] { run_frame(0); });
            for (std::size_t client = 1; client < sessions_.size(); ++client) run_frame(client);
        }
        return seconds;
    }

    /// With headers, to the first client, at 30 updates a second.
    double bytes_an_update() {
        const std::uint64_t before = sessions_[0]->status().peers.at(0).bytes_sent;
        run(120);
        return static_cast<double>(sessions_[0]->status().peers.at(0).bytes_sent - before) / 60;
    }

private:
    weft::Simulation& add_machine() {
        weft::Simulation& simulation = simulations_.emplace_back();
        weft::add_scene_systems(simulation);
        weft::add_players(simulation);
        simulation.add_system<welcome>(weft::Phase::Input);
        simulation.add_system<walk>(weft::Phase::Update);
        return simulation;
    }

    [[nodiscard]] bool all_play() const {
        return std::ranges::all_of(sessions_,
                                   [](const auto& one) { return one->status().stage == net::Stage::Playing; });
    }

    void run_frame(std::size_t machine) {
        const float heading = static_cast<float>(machine) + static_cast<float>(frame_) / 600;
        weft::TickInput input;
        if (walking_) input.actions.push_back({.steps = weft::quantize(weft::rotate({1, 0}, heading))});
        net::Session& session = *sessions_[machine];
        for (int due = session.advance(net::Instant((frame_ * 1'000'000 + 59) / 60)).value(); due > 0; --due)
            session.tick(input).value();
        session.flush();
    }

    bool walking_;
    net::TestNetwork network_;
    std::deque<weft::Simulation> simulations_;
    std::vector<std::unique_ptr<net::Session>> sessions_;
    std::int64_t frame_ = 0;
};

} // namespace

void measure_replication(const Options& options, Scorecard& scorecard) {
    if (!options.wants("replication")) return;
    weft::log::set_level(weft::log::Level::Warning);
    const std::vector<std::size_t> widths{66, 12, 16};
    std::cout << '\n';
    print_heading({"Replication", "Measured", "Result (target)"}, widths);

    const double empty = Realm({}).bytes_an_update();
    const double idle = Realm({.idlers = 2000}).bytes_an_update();
    const double moving = Realm({.movers = 200, .idlers = 2000}).bytes_an_update();
    print_row({"an update with no news, bytes with IP's and UDP's headers", figure(empty), ""}, widths);
    print_row({"200 moving entities among 2,000 idle, bytes an update; for each", figure(moving),
               scorecard.at_most("bytes for a moving entity", (moving - idle) / 200, 8)},
              widths);
    // The header's own numbers grow by a few bits as ticks pass, which whole bytes leave out.
    print_row({"2,000 idle entities, bytes an update; for all of them", figure(idle),
               scorecard.at_most("bytes for idle entities", std::trunc(std::max(idle - empty, 0.0)), 0)},
              widths);

    Realm few({.clients = 32, .movers = 2000, .idlers = 10'000, .reach = 400});
    Realm many({.clients = 32, .movers = 2000, .idlers = 100'000, .reach = 400});
    const auto trial = [](Realm& realm) { return [&realm] { return Sample{realm.run(30) / 30}; }; };
    const auto best = best_seconds("a server's tick", {trial(few), trial(many)}, options.rounds);
    print_row({"a tick with 32 walking clients, 2,000 moving and 10,000 idle, ms", figure(*best[0] * 1000), ""},
              widths);
    print_row({"the same with 100,000 idle on the same map, ms; times as long", figure(*best[1] * 1000),
               scorecard.ratio_at_most("a server's tick at 10 times the idle entities", *best[1] / *best[0], 1.5)},
              widths);
}

} // namespace bench
