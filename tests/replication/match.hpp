#pragma once

// A small game, and a server and clients that play it over the in-process link.

#include <weft/net/players.hpp>
#include <weft/net/replication.hpp>
#include <weft/net/test_network.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/simulation.hpp>

#include <deque>
#include <functional>

namespace arena {

namespace net = weft::net;
using weft::Entity, weft::Transform, weft::Vec2, weft::Velocity, weft::World;

enum class Action { Move, Fire };
enum class Screen { Playing, Over };

/// The same on every machine, as a handle is not. A hero's is below zero.
struct Name {
    int number = 0;
};
struct Health {
    int points = 10;
};
struct Notes {
    std::string text;
    std::vector<int> numbers;
};
struct Target {
    Entity entity;
};
struct Stunned {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
};
struct Gun {
    int shots = 0;
    bool automatic = false; ///< It fires in every tenth tick.
};
struct Bullet {};
struct Score {
    int points = 0;
};
struct Bang {
    int player = 0;
    Vec2 where;
};
/// A message: hurts an entity.
struct Poke {
    Entity entity;
};
/// A message that the game reads, but that clients may not send.
struct Cheat {
    int points = 0;
};

void add_rules(weft::Simulation& simulation);
[[nodiscard]] net::Replication shared_rules();

[[nodiscard]] Entity named(const World& world, int number);
[[nodiscard]] Entity hero_of(const World& world, int player);
[[nodiscard]] weft::TickInput moving(Vec2 direction);
[[nodiscard]] weft::TickInput firing();

struct Machine {
    weft::Simulation simulation{{.confirm_ticks = false}};
    std::unique_ptr<net::Session> session;
    weft::TickInput input; ///< Its messages are sent once.
    std::vector<Bang> heard;
    std::string failure;
    int reruns = 0;
    double clock_speed = 1;

    [[nodiscard]] World& world() { return simulation.world(); }
    [[nodiscard]] const net::SessionStatus& status() const { return session->status(); }
    void run_frame(net::Instant now);
};

struct MatchOptions {
    net::Replication replication = shared_rules();
    net::ReplicationOptions server;
    std::function<void(weft::Simulation&)> more_rules;
};

class Match {
public:
    explicit Match(MatchOptions options = {});

    Machine& join(const net::Faults& faults = {});
    /// Joins, and runs until the client has its hero and has settled down.
    Machine& play(const net::Faults& faults = {});
    /// Frames of a sixtieth of a second.
    void run(int frames);
    /// Returns false if it did not come to hold.
    bool run_until(const std::function<bool()>& done, int most_frames = 1200);
    /// Stops all at one tick, and returns whether all finished.
    bool finish();

    [[nodiscard]] World& world() { return server.world(); }

    net::TestNetwork network;
    Machine server;
    std::deque<Machine> clients;
    net::Instant now{};

private:
    void set_up(Machine& machine) const;

    MatchOptions options_;
    std::int64_t frames_ = 0;
};

} // namespace arena
