#include "timeline.hpp"

#include <weft/sim/detail/replay_rules.hpp>

namespace weft::net::detail {
namespace {

constexpr int wrong_guesses_to_expect_more = 3;

} // namespace

void Timeline::begin(std::uint64_t seed, std::span<const std::byte> save) {
    const Hash hash = simulation_->world().hash();
    settled_ = simulation_->ticks();
    final_ = settled_;
    needed_from_ = settled_;
    wrong_in_a_row_ = 0;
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
    // One snapshot goes for each that comes, and first, so that the new one takes over its memory.
    moments_.forget_before(std::min(moments_.first() + 1, needed_from_));
    Moment& after = step(input, seen);
    after.world = simulation_->snapshot();
}

Moment& Timeline::step(const TickInput& input, bool seen) {
    const Tick tick = simulation_->ticks();
    moments_.place(tick).input = input;
    (seen ? simulation_->tick(input) : simulation_->tick_unseen(input)).value();
    Moment& after = moments_.place(tick + 1);
    after.hash = (tick + 1) % ticks_between_checks == 0 ? simulation_->world().hash() : 0;
    after.world = {};
    return after;
}

int Timeline::correct(MatchInputs& inputs) {
    const Tick now = simulation_->ticks();
    const Tick known = inputs.known();
    Tick wrong = settled_;
    while (wrong < now && inputs.compose(wrong) == moments_.at(wrong).input) ++wrong;
    if (wrong == now && known <= settled_) return 0;

    // While a stick moves, every guess is wrong and each rollback starts from the last settled tick, so snapshots of
    // guessed ticks would never be used. The price of leaving them out is one more rollback when the stick stops.
    const Tick first = wrong_in_a_row_ == wrong_guesses_to_expect_more ? settled_ : wrong;
    const bool wrong_at_once = wrong == settled_ && wrong < now;
    wrong_in_a_row_ = wrong_at_once ? std::min(wrong_in_a_row_ + 1, wrong_guesses_to_expect_more) : 0;
    if (first == now) return 0;

    simulation_->restore(moments_.at(first).world);
    for (Tick tick = first; tick < now; ++tick) {
        Moment& after = step(inputs.compose(tick), true);
        if (tick < known || wrong_in_a_row_ < wrong_guesses_to_expect_more) after.world = simulation_->snapshot();
    }
    return static_cast<int>(now - first);
}

void Timeline::settle(Tick known, Tick shared) {
    settled_ = std::min(known, simulation_->ticks());
    final_ = std::max(final_, std::min(settled_, shared));
    simulation_->confirm(final_);
    if (options_->record) record(recording_, final_);
}

void Timeline::forget(Tick agreed) {
    needed_from_ = std::clamp(agreed, final_ - std::min(final_, max_unchecked_ticks), final_);
    moments_.forget_before(needed_from_ - std::min(needed_from_, 2 * ticks_between_checks));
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
