// Seeded matches in which everything happens at once.

#include "match.hpp"

#include <support/captured_warnings.hpp>

#include <weft/core/random.hpp>

#include <cstdlib>
#include <map>

namespace duel {
namespace {

/// `WEFT_STORMS` asks for more.
std::uint64_t storm_count() {
    const char* asked = std::getenv("WEFT_STORMS");
    return asked == nullptr ? 3 : std::strtoull(asked, nullptr, 10);
}

/// A host and three guests, each with a line and options of its own, who hang and are cut off at random. With an odd
/// seed the host has no seat.
class Storm : public Match {
public:
    explicit Storm(std::uint64_t seed) : random(weft::Random::seeded(seed)) {
        options.local_player = seed % 2 == 0;
        options.session.wait_for = options.local_player ? 4 : 3;
        options.reconnect_for = 120;
        choose_options();
        give_script(host());
        for (int guest = 0; guest < 3; ++guest) add_guest();
        for (int frame = 0; frame < 3600 && machines.front().simulation.ticks() == 0; ++frame) run(1);
    }

    void add_guest() {
        choose_options();
        give_script(join({.lag = random.pick(std::array{0.0F, 0.05F, 0.2F}),
                          .jitter = random.pick(std::array{0.0F, 0.03F}),
                          .loss = random.pick(std::array{0.0F, 0.2F}),
                          .duplication = 0.05F,
                          .reordering = 0.05F,
                          .seed = random.next() >> 8U}));
    }

    Machine& any_guest() { return *std::next(machines.begin(), random.range(1, 3)); }

    /// Breaks overlap, and each is followed by at least `rest` frames without one for that machine.
    void rage(int frames, int longest_break, int rest, const std::function<void()>& each_frame = {}) {
        std::map<std::size_t, int> ends; // By line.
        for (int frame = 0; frame < frames; ++frame) {
            Machine& victim = any_guest();
            if (random.chance(0.02F) && (!ends.contains(victim.line) || frame > ends[victim.line] + rest)) {
                ends[victim.line] = frame + random.range(1, longest_break);
                victim.hung = random.chance(0.5F);
                if (!victim.hung) network.cut(victim.line);
            }
            for (Machine& guest : guests())
                if (ends.contains(guest.line) && ends[guest.line] == frame) calm(guest);
            if (each_frame) each_frame();
            run(1);
        }
        for (Machine& guest : guests()) calm(guest);
    }

    weft::Random random;
    bool ordering = true;
    std::map<const Machine*, int> orders;

private:
    std::ranges::subrange<std::list<Machine>::iterator> guests() { return {++machines.begin(), machines.end()}; }

    void calm(Machine& guest) {
        guest.hung = false;
        network.mend(guest.line);
    }

    void choose_options() {
        options.input_delay = random.pick(std::array{0, 2, 9});
        options.max_rollback = random.pick(std::array{8, 20, 60});
    }

    void give_script(Machine& machine) {
        machine.script = [this, &machine, moves = restless(random.next() >> 40U, 3)](Tick tick) {
            weft::TickInput input{.actions = moves(tick).actions};
            if (ordering && random.chance(0.2F)) input.messages.push_back(buy(1, random.chance(0.03F) ? 3000 : 0));
            orders[&machine] += static_cast<int>(input.messages.size());
            return input;
        };
    }
};

TEST(Storms, OfBreaksWithinTheTimeoutLoseAndDoubleNoMessageAndNoEvent) {
    for (std::uint64_t seed = 0; seed < storm_count(); ++seed) {
        SCOPED_TRACE(seed);
        Storm storm(seed);
        storm.rage(700, 200, 90);
        storm.ordering = false;
        const Machine& host = storm.machines.front();
        ASSERT_TRUE(storm.ends_alike_at(host.simulation.ticks() + 400));
        ASSERT_EQ(host.tally().arrivals.size(), storm.options.session.wait_for);
        for (const Machine& machine : storm.machines) {
            if (&machine == &host && !storm.options.local_player) continue;
            const auto player = static_cast<std::size_t>(machine.session->status().local_player.value());
            ASSERT_EQ(host.tally().bought[player], storm.orders[&machine]);
            ASSERT_EQ(machine.witness.confirmed[player], host.witness.confirmed[player]);
            for (std::size_t other = 0; other < 4; ++other)
                ASSERT_EQ(machine.witness.shots[other] - machine.witness.canceled[other],
                          machine.witness.confirmed[other]);
        }
    }
}

TEST(Storms, OfBreaksBeyondTheTimeoutLoseAndDoubleNoMessage) {
    for (std::uint64_t seed = 0; seed < storm_count(); ++seed) {
        SCOPED_TRACE(seed);
        const support::CapturedWarnings warnings;
        Storm storm(seed);
        storm.rage(900, 500, 90);
        storm.ordering = false;
        const Machine& host = storm.machines.front();
        ASSERT_TRUE(storm.ends_alike_at(host.simulation.ticks() + 600));
        for (const Machine& machine : storm.machines) {
            if (&machine == &host && !storm.options.local_player) continue;
            const auto player = static_cast<std::size_t>(machine.session->status().local_player.value());
            ASSERT_EQ(host.tally().bought[player], storm.orders[&machine]);
        }
    }
}

TEST(Storms, OfJoinsLeavesAndReconnectsUpToTheLastTickEndAlike) {
    for (std::uint64_t seed = 0; seed < storm_count(); ++seed) {
        SCOPED_TRACE(seed);
        support::CapturedWarnings warnings;
        Storm storm(seed);
        const Tick last = 900;
        storm.rage(storm.random.range(600, 1200), 450, 90, [&] {
            Machine& guest = storm.any_guest();
            // One that has no seat yet is not meant to outlast a break.
            const bool gave_up = !guest.error.empty() && !guest.session->status().local_player;
            if (gave_up || storm.random.chance(0.002F)) {
                storm.remove(guest);
                storm.add_guest();
            }
            for (Machine& machine : storm.machines) machine.session->stop_at(last);
        });
        storm.run(400);
        storm.machines.remove_if([](const Machine& machine) { return !machine.simulation.started(); });
        ASSERT_TRUE(storm.ends_alike_at(last));
        for (const Machine& machine : storm.machines)
            for (std::size_t player = 0; player < 8; ++player)
                ASSERT_EQ(machine.witness.shots[player] - machine.witness.canceled[player],
                          machine.witness.confirmed[player]);
        for (const std::string& warning : warnings.take())
            ASSERT_THAT(warning, testing::HasSubstr("a guest was not admitted"));
    }
}

} // namespace
} // namespace duel
