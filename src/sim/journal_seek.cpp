// Reading a journal: running its ticks again, seeking, and making a replay.

#include "journal_data.hpp"

#include <weft/core/detail/quiet_log.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/system_spans.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/detail/replay_rules.hpp>

#include <bit>

namespace weft {
namespace detail {
namespace {

/// Following systems keeps them on this thread, where the log is quiet and nothing is timed.
class PassingThrough final : public TickListener {
public:
    [[nodiscard]] bool follows_systems() const override { return true; }
    bool pass_to_view(ConstValue /*event*/) override { return false; }
};

/// Inside `aside`: moves `on_the_way` towards the target.
Result<> approach(JournalData& journal, Tick target, FunctionRef<bool()> go_on) {
    World& world = journal.simulation->world();
    world.restore(journal.on_the_way->snapshot);
    PassingThrough listener;
    Tick reached = 0;
    do {
        if (Result<> ran = journal.run_again(listener); !ran) return ran;
        reached = journal.simulation->ticks();
        // With these, going back tick by tick through a gap of n runs O(n log n) ticks in all.
        if (std::has_single_bit(target - reached)) journal.keyframes.add(reached, world.snapshot());
    } while (reached < target && go_on());
    journal.on_the_way = Keyframe{reached, world.snapshot()};
    journal.keyframes.add(reached, journal.on_the_way->snapshot);
    return {};
}

} // namespace

Result<> aside(Simulation& simulation, FunctionRef<Result<>()> work) {
    Snapshot live;
    try {
        live = simulation.snapshot();
    } catch (const Error& error) {
        return error;
    }
    Result<> outcome;
    try {
        const QuietLog quiet;
        const SystemWatch no_trace;
        outcome = work();
    } catch (const std::exception& error) {
        outcome = Error(concat("tick ", simulation.ticks(), " failed when it was run again: ", error.what()));
    } catch (...) {
        outcome = Error(concat("tick ", simulation.ticks(), " failed when it was run again"));
    }
    simulation.world().restore(live);
    return outcome;
}

Result<> JournalData::run_again(TickListener& listener) const {
    const Tick tick = simulation->ticks();
    if (Result<> ticked = tick_aside(*simulation, inputs.at(tick), listener); !ticked) return ticked;
    const auto check = checks.find(tick + 1);
    if (check == checks.end() || check->second == static_cast<std::uint32_t>(simulation->world().hash())) return {};
    return Error(concat("the run does not repeat itself before tick ", tick + 1,
                        ": an asset has changed, the world was written between ticks, or a system is not "
                        "deterministic (try --check-determinism)"));
}

} // namespace detail

Result<> Journal::seek(Tick tick) {
    const Result<bool> arrived = seek(tick, [] { return true; });
    return arrived ? Result<>() : arrived.error();
}

Result<bool> Journal::seek(Tick tick, FunctionRef<bool()> go_on) {
    detail::JournalData& data = *data_;
    data.notice_jump();
    if (tick == data.present && !data.failed) return true;
    // So that coming back costs nothing.
    if (!data.on_the_way && data.present == data.last) mark();
    const auto refuse = [&](const auto&... cause) {
        data.on_the_way.reset();
        return Error(concat("cannot seek to tick ", tick, ": ", cause...));
    };
    if (const Result<> able = can_seek(); !able) return refuse(able.error().what());
    if (tick < first() || tick > last()) return refuse("the journal is from tick ", first(), " to ", last());

    const detail::Keyframe& nearest = data.keyframes.at_or_before(tick);
    if (!data.on_the_way || data.on_the_way->tick > tick || data.on_the_way->tick < nearest.tick)
        data.on_the_way = nearest;
    Result<> ran;
    if (data.on_the_way->tick < tick)
        ran = detail::aside(*data.simulation, [&] { return detail::approach(data, tick, go_on); });
    const bool arrived = data.on_the_way->tick == tick;
    if (arrived) {
        data.simulation->restore(data.on_the_way->snapshot);
        data.on_the_way.reset();
        follow_seek();
    }
    data.keep_to_budget();
    if (!ran) return refuse(ran.error().what());
    return arrived;
}

Result<Replay> Journal::replay(std::optional<Tick> end) const {
    data_->notice_jump();
    const detail::JournalData& data = *data_;
    Replay replay{.game = data.options.game,
                  .tick_rate = data.simulation->options().tick_rate,
                  .seed = data.simulation->options().seed,
                  .first_tick = data.logged_from};
    if (!data.options.new_game) {
        if (data.keyframes.count() == 0)
            return Error(concat("there is no world to begin from: ", data.why_no_snapshot));
        World start;
        start.restore(data.keyframes.first().snapshot);
        Result<std::vector<std::byte>> save = world_to_bytes(start);
        if (!save) return save.error();
        replay.save = *std::move(save);
        replay.first_tick = data.keyframes.first().tick;
    }
    const Tick until = end.value_or(data.failed ? data.present : data.last);
    if (until < replay.first_tick || until > data.last)
        return Error(concat("tick ", until, " is not in the journal, from ", replay.first_tick, " to ", data.last));

    for (Tick tick = replay.first_tick; tick < until; ++tick) replay.inputs.push_back(data.inputs.at(tick));
    replay.checks.resize(replay.inputs.size() + 1);
    for (const auto& [tick, check] : data.checks)
        if (tick >= replay.first_tick && tick <= until) replay.checks[tick - replay.first_tick] = check;
    if (data.failed && until == data.present) replay.inputs.push_back(*data.failed);
    for (const TickInput& input : replay.inputs) detail::describe_messages(*data.simulation, input, replay);
    detail::describe_rules(*data.simulation, replay);
    return replay;
}

} // namespace weft
