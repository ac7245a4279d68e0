// What a rollback costs in time, and a match in bytes. Both are measured on real sessions.

#include "sections.hpp"

#include "harness/contest.hpp"

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/net/rollback.hpp>
#include <weft/net/test_network.hpp>
#include <weft/sim/simulation.hpp>

#include <array>
#include <cstring>

namespace bench {
namespace rolling {

using weft::net::Instant;

struct Position {
    float x = 0, y = 0, z = 0;
};

struct Velocity {
    float x = 0, y = 0, z = 0;
};

constexpr std::size_t entities = 10'000;
constexpr int depth = 8;

Instant time_of(int frame) {
    return Instant(std::int64_t{frame} * 1'000'000 / 60);
}

struct Peer {
    Peer() : simulation({.confirm_ticks = false}) {}

    [[nodiscard]] int advance(int frame) const { return session->advance(time_of(frame)).value(); }
    void frame(int number, const weft::TickInput& input) const { run(advance(number), input); }
    void run(int due, const weft::TickInput& input) const {
        for (; due > 0; --due) session->tick(input).value();
        session->flush();
    }

    weft::Simulation simulation;
    std::unique_ptr<weft::net::Session> session;
};

/// The game's share of a tick, which it times itself.
struct Move {
    double* seconds;

    void update(weft::Query<Position, const Velocity> moving) const {
        *seconds += seconds_for([&] {
            moving.each([](Position& position, const Velocity& velocity) {
                position = {position.x + velocity.x, position.y + velocity.y, position.z + velocity.z};
            });
        });
    }
};

/// Notes when its last packet has been heard, which is where an `advance` turns to the rollback.
class WatchedLink final : public weft::net::Link {
public:
    WatchedLink(std::unique_ptr<Link> inner, std::chrono::steady_clock::time_point& heard_all)
        : inner_(std::move(inner)), heard_all_(&heard_all) {}

    std::optional<weft::net::LinkEvent> receive(Instant now) override {
        std::optional<weft::net::LinkEvent> event = inner_->receive(now);
        *heard_all_ = std::chrono::steady_clock::now();
        return event;
    }
    void send(weft::net::PeerId peer, weft::net::Delivery delivery, std::span<const std::byte> bytes) override {
        inner_->send(peer, delivery, bytes);
    }
    void flush() override { inner_->flush(); }
    void disconnect(weft::net::PeerId peer) override { inner_->disconnect(peer); }
    void redial() override { inner_->redial(); }
    [[nodiscard]] std::size_t backlog(weft::net::PeerId peer) const override { return inner_->backlog(peer); }

private:
    std::unique_ptr<Link> inner_;
    std::chrono::steady_clock::time_point* heard_all_;
};

/// Two players, of whom the host runs eight ticks again whenever the guest's input changes.
class WrongGuesses {
public:
    WrongGuesses() {
        weft::net::RollbackOptions options{.session = {.wait_for = 2}, .input_delay = 0, .max_rollback = depth};
        options.bytes_per_second = 100'000;
        for (Peer* peer : {&host_, &guest_}) peer->simulation.add_system(weft::Phase::Update, Move{&moving_});
        for (std::size_t index = 0; index < entities; ++index)
            host_.simulation.world().spawn(Position{}, Velocity{static_cast<float>(index + 1), 2, 3});

        auto link = std::make_unique<WatchedLink>(network_.listen(), heard_all_);
        guest_.session = weft::net::join_rollback(guest_.simulation, network_.dial({.lag = 0.25F}), options);
        host_.session = weft::net::host_rollback(host_.simulation, std::move(link), options);
    }

    /// The mean of all that a rollback takes, apart from the game's system, with a change every `period` ticks.
    Sample measure(int period) {
        constexpr int wanted = 100;
        double seconds = 0;
        int found = 0;
        for (const int last = frame_ + 100 * wanted; found < wanted; ++frame_) {
            if (frame_ == last) throw weft::Error("the host does not roll back by eight ticks");
            guest_.frame(frame_, {.actions = {{.steps = {frame_ / period, 0}}}});
            moving_ = 0;
            const int due = host_.advance(frame_);
            const double engine =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - heard_all_).count() - moving_;
            host_.run(due, {});
            if (host_.session->status().rollback_depth != depth) continue;
            seconds += engine;
            ++found;
        }
        return {seconds / wanted};
    }

private:
    weft::net::TestNetwork network_;
    Peer host_;
    Peer guest_;
    int frame_ = 0;
    double moving_ = 0;
    std::chrono::steady_clock::time_point heard_all_;
};

/// Each of the eight ticks changes every position, so that is eight copies of them, each to a place of its own.
Sample copy_changed_bytes() {
    const std::vector<Position> positions(entities, {1, 2, 3});
    std::vector<Position> copies(entities * depth);
    return {steady_seconds_for(20, [&] {
        for (std::size_t tick = 0; tick < depth; ++tick)
            std::memcpy(&copies[tick * entities], positions.data(), entities * sizeof(Position));
        asm volatile("" : : "r"(copies.data()) : "memory");
    })};
}

/// A thumb that swings to a new place about four times a second and is never still, and two buttons that are pressed
/// six times a second between them.
class BusyHuman {
public:
    explicit BusyHuman(std::uint64_t seed) : random_(weft::Random::seeded(seed)) {}

    weft::TickInput next() {
        if (random_.chance(4.0F / 60)) aim_ = random_.direction();
        speed_ += (aim_ - stick_) * 0.12F - speed_ * 0.6F;
        stick_ += speed_;
        weft::TickInput input{.actions = {{.held = true, .steps = weft::quantize(stick_ + random_.in_circle(0.005F))}}};
        for (std::size_t button = 0; button < held_.size(); ++button) {
            if (random_.chance(6.0F / 60)) held_[button] = !held_[button];
            if (held_[button])
                input.actions.push_back({0, static_cast<std::uint8_t>(button + 1), true, false, {1024, 0}});
        }
        return input;
    }

private:
    weft::Random random_;
    weft::Vec2 aim_;
    weft::Vec2 stick_;
    weft::Vec2 speed_;
    std::array<bool, 2> held_{};
};

struct Traffic {
    double down = 0; ///< Bytes a second from the host, on the busiest link.
    double up = 0;
    double stalled = 0; ///< The part of all frames.
};

/// A minute of four players with a key. What is sent counts even if it is lost, with the headers of IP, UDP and ENet.
Traffic play_a_minute(weft::net::Faults faults) {
    constexpr int warm_up = 600;
    constexpr int frames = 3600;
    const weft::net::RollbackOptions options{.session = {.key = "a match key", .wait_for = 4}};
    weft::net::TestNetwork network;
    std::array<Peer, 4> peers;
    std::array humans{BusyHuman(0), BusyHuman(1), BusyHuman(2), BusyHuman(3)};
    peers[0].session = weft::net::host_rollback(peers[0].simulation, network.listen(), options);
    for (Peer& guest : std::span(peers).subspan(1)) {
        ++faults.seed;
        guest.session = weft::net::join_rollback(guest.simulation, network.dial(faults), options);
    }

    const auto sent = [&](std::size_t peer, std::size_t link) {
        return static_cast<double>(peers[peer].session->status().peers.at(link).bytes_sent) * 60 / frames;
    };
    Traffic traffic;
    std::array<Traffic, 3> before;
    for (int frame = 0; frame < warm_up + frames; ++frame) {
        for (std::size_t index = 0; index < peers.size(); ++index) {
            peers[index].frame(frame, humans[index].next());
            if (frame >= warm_up && peers[index].session->status().stage != weft::net::Stage::Playing)
                traffic.stalled += 1.0 / (frames * 4);
        }
        if (frame + 1 != warm_up) continue;
        for (std::size_t link = 0; link < 3; ++link) before[link] = {sent(0, link), sent(link + 1, 0)};
    }
    for (std::size_t link = 0; link < 3; ++link) {
        traffic.down = std::max(traffic.down, sent(0, link) - before[link].down);
        traffic.up = std::max(traffic.up, sent(link + 1, 0) - before[link].up);
    }
    return traffic;
}

} // namespace rolling

void measure_rollback_time(const Options& options, Scorecard& scorecard) {
    const std::string row = "roll back 8 ticks, 10,000 moving entities";
    if (!options.wants(row)) return;
    rolling::WrongGuesses match;
    const auto seconds = best_seconds(
        row, {[&] { return match.measure(1); }, rolling::copy_changed_bytes, [&] { return match.measure(2); }},
        options.rounds);
    const std::vector<std::size_t> widths{42, 18, 11, 16};
    print_heading({"Workload", "Engine's share, us", "memcpy, us", "Ratio (target)"}, widths);
    print_row({row, figure(*seconds[0] * 1e6), figure(*seconds[1] * 1e6),
               scorecard.ratio_at_most(row, *seconds[0] / *seconds[1], 3)},
              widths);
    print_row({"the same, with a snapshot of every tick", figure(*seconds[2] * 1e6), figure(*seconds[1] * 1e6),
               scorecard.ratio_at_most(row + ", with every snapshot", *seconds[2] / *seconds[1], 3)},
              widths);
}

void measure_rollback_traffic(const Options& options, Scorecard& scorecard) {
    const std::string name = "rollback traffic, four players";
    if (!options.wants(name)) return;
    const std::vector<std::size_t> widths{50, 20, 18, 17};
    print_heading({"Workload", "From the host, kB/s", "To the host, kB/s", "Frames stalled, %"}, widths);
    for (const auto& [lag, loss] : {std::pair(30, 0), std::pair(100, 10), std::pair(200, 20)}) {
        const std::string row = weft::concat(name, ", ", lag, " ms, ", loss, "% loss");
        const rolling::Traffic traffic =
            rolling::play_a_minute({.lag = static_cast<float>(lag) / 1000, .loss = static_cast<float>(loss) / 100});
        print_row({row, scorecard.at_most(row + ", from the host", traffic.down / 1000, 4),
                   scorecard.at_most(row + ", to the host", traffic.up / 1000, 4),
                   // The budget alone would meet the target, by sending too little to play on.
                   scorecard.at_most(row + ", frames stalled", traffic.stalled * 100, loss < 20 ? 1 : 10)},
                  widths);
    }
}

} // namespace bench
