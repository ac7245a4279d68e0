#include "timeline.hpp"

#include <weft/sim/detail/replay_rules.hpp>

namespace weft::net::detail {

void Timeline::begin(std::uint64_t seed, std::span<const std::byte> save) {
    const Hash hash = simulation_->world().hash();
    settled_ = simulation_->ticks();
    final_ = settled_;
    moments_ = Moments(settled_, {simulation_->snapshot(), hash, {}});

    recording_ = {};
    recording_.game = options_->session.game;
    recording_.tick_rate = simulation_->options().tick_rate;
    recording_.seed = seed;
    recording_.first_tick = settled_;
    recording_.checks = {static_cast<std::uint32_t>(hash)};
    if (options_->record) recording_.save.assign(save.begin(), save.end());
}

void Timeline::abandon() {
    if (recording_.checks.empty()) return;
    // A load confirms the events before its tick, and cancels the rest.
    simulation_->load(moments_.at(final_).world);
}

void Timeline::run(const TickInput& input, bool seen) {
    const Tick tick = simulation_->ticks();
    moments_.place(tick).input = input;
    (seen ? simulation_->tick(input) : simulation_->tick_unseen(input)).value();
    Moment& after = moments_.place(tick + 1);
    after.hash = (tick + 1) % ticks_between_checks == 0 ? simulation_->world().hash() : 0;
    // Dropped first, so that the new snapshot takes over its memory.
    after.world = {};
    after.world = simulation_->snapshot();
}

int Timeline::correct(MatchInputs& inputs) {
    const Tick now = simulation_->ticks();
    Tick wrong = settled_;
    while (wrong < now && inputs.compose(wrong) == moments_.at(wrong).input) ++wrong;
    if (wrong == now) return 0;

    const auto tell_view = [&](Correction moment) {
        if (options_->on_correction) options_->on_correction(moment);
    };
    tell_view(Correction::Begins);
    simulation_->restore(moments_.at(wrong).world);
    for (Tick tick = wrong; tick < now; ++tick) {
        if (tick + 1 == now) tell_view(Correction::LastTick);
        run(inputs.compose(tick));
    }
    tell_view(Correction::Ends);
    return static_cast<int>(now - wrong);
}

void Timeline::settle(Tick known, Tick shared) {
    settled_ = std::min(known, simulation_->ticks());
    final_ = std::max(final_, std::min(settled_, shared));
    simulation_->confirm(final_);
    if (options_->record) record(recording_, final_);
}

void Timeline::forget(Tick agreed) {
    moments_.forget_before(std::clamp(agreed, final_ - std::min(final_, max_unchecked_ticks), final_));
}

void Timeline::record(Replay& replay, Tick until) const {
    for (Tick tick = replay.first_tick + replay.inputs.size(); tick < until; ++tick) {
        replay.inputs.push_back(moments_.at(tick).input);
        replay.checks.push_back(static_cast<std::uint32_t>(moments_.at(tick + 1).hash));
        weft::detail::describe_messages(*simulation_, replay.inputs.back(), replay);
    }
}

Result<Replay> Timeline::replay() const {
    if (!options_->record) return Error("the match is not being recorded; set RollbackOptions::record");
    if (recording_.checks.empty()) return Error("there is no match to record, since the host's world never came");
    Replay replay = recording_;
    if (replay.checks.back() == 0) replay.checks.back() = static_cast<std::uint32_t>(moments_.world_at(final_).hash());
    weft::detail::describe_rules(*simulation_, replay);
    return replay;
}

Replay Timeline::replay_of_desync() {
    const Tick oldest = moments_.first();
    moments_.hash_between(oldest, settled_);
    Replay replay = recording_;
    if (!options_->record) {
        replay.first_tick = oldest;
        replay.save = moments_.save_at(oldest);
    }
    record(replay, settled_);
    for (Tick tick = oldest; tick <= settled_; ++tick)
        replay.checks[tick - replay.first_tick] = static_cast<std::uint32_t>(moments_.at(tick).hash);
    weft::detail::describe_rules(*simulation_, replay);
    return replay;
}

} // namespace weft::net::detail
