#include <weft/sim/history.hpp>

#include "input_log.hpp"
#include "keyframes.hpp"

#include <weft/core/text.hpp>
#include <weft/sim/recording.hpp>

#include <bit>

namespace weft {
namespace {

/// Thinning looks at each one, in every tick.
constexpr std::size_t max_keyframes = 1024;

} // namespace

struct History::Parts {
    Simulation* simulation;
    std::size_t budget;
    detail::Keyframes keyframes;
    detail::InputLog inputs;
    std::size_t snapshot_bytes = 0; ///< Of the last one that did not fit.

    const ReplayPlayer* player = nullptr;
    Tick replayed_until = 0; ///< The input of earlier ticks is the player's.
    Tick verified_until = 0;

    Tick present = 0;
    Tick last = 0;
    std::uint64_t jumps = 0;
    bool mid_tick = false; ///< Stays set after a throw, which leaves a world that no input leads to.

    [[nodiscard]] std::size_t bytes() const { return keyframes.bytes() + inputs.bytes(); }
    [[nodiscard]] bool empty() const { return keyframes.count() == 0; }

    [[nodiscard]] const TickInput& input_of(Tick tick) const {
        if (tick >= replayed_until) return inputs.at(tick);
        return player->replay().inputs[tick - player->replay().first_tick];
    }

    void begin_here() {
        simulation->start();
        keyframes = {};
        inputs = {};
        replayed_until = 0;
        present = last = simulation->ticks();
        jumps = simulation->jumps();
        keep_present();
    }

    Result<> tick(const TickInput& input, FunctionRef<Result<>()> run) {
        if (mid_tick || jumps != simulation->jumps() || present != simulation->ticks()) begin_here();
        mid_tick = true;
        Result<> outcome = run();
        mid_tick = false;
        if (simulation->ticks() == present) return outcome;

        if (present >= replayed_until || input != input_of(present)) branch(input);
        ++present;
        keep_present();
        return outcome;
    }

    void branch(const TickInput& input) {
        replayed_until = std::min(replayed_until, present);
        keyframes.forget_after(present);
        inputs.forget_from(present);
        inputs.append(present, input);
        last = present + 1;
    }

    void keep_present() {
        keyframes.add(present, simulation->snapshot());
        // Only input that the history holds itself can make it forget, and that ends at the present.
        while (keyframes.first().tick < present &&
               (inputs.bytes() > budget / 2 || keyframes.first().bytes + inputs.bytes() > budget)) {
            keyframes.drop_first();
            inputs.forget_before(keyframes.first().tick);
        }
        if (keyframes.first().tick == last) inputs = {};
        snapshot_bytes = keyframes.first().bytes;
        if (snapshot_bytes > budget)
            keyframes = {};
        else
            thin();
    }

    void thin() {
        while (bytes() > budget || keyframes.count() > max_keyframes) keyframes.thin(present, last);
    }

    Result<> run_to(Tick target) {
        const detail::Keyframe& start = keyframes.at_or_before(target);
        simulation->restore(start.snapshot);
        jumps = simulation->jumps();
        present = start.tick;
        mid_tick = true;
        while (present < target) {
            if (Result<> ticked = simulation->tick_unseen(input_of(present)); !ticked) return ticked;
            ++present;
            if (present > verified_until && present <= replayed_until) {
                if (Result<> verified = player->verify(); !verified) return verified;
                verified_until = present;
            }
            // With these, going back tick by tick through a gap of n runs O(n log n) ticks in all.
            if (present == target || std::has_single_bit(target - present)) {
                keyframes.add(present, simulation->snapshot());
                thin();
            }
        }
        mid_tick = false;
        return {};
    }
};

History::History(Simulation& simulation, const HistoryOptions& options)
    : parts_(std::make_unique<Parts>(Parts{&simulation, options.budget})) {
    parts_->begin_here();
}

History::History(Simulation& simulation, const ReplayPlayer& player, const HistoryOptions& options)
    : History(simulation, options) {
    if (player.finished()) return;
    parts_->player = &player;
    parts_->replayed_until = parts_->last = player.replay().first_tick + player.replay().inputs.size();
}

History::History(History&& other) noexcept = default;
History& History::operator=(History&& other) noexcept = default;
History::~History() = default;

Result<> History::tick(const TickInput& input) {
    return parts_->tick(input, [&] { return parts_->simulation->tick(input); });
}

Result<> History::tick(const TickInput& input, ReplayRecorder& recorder) {
    return parts_->tick(input, [&] { return recorder.tick(input); });
}

namespace {

Result<> check_reach(const History& history, Tick tick) {
    if (const Result<> fit = history.can_seek(); !fit)
        return Error(concat("cannot seek to tick ", tick, ": ", fit.error().what()));
    if (tick < history.first() || tick > history.last())
        return Error(concat("cannot seek to tick ", tick, ": the history is from tick ", history.first(), " to ",
                            history.last()));
    return {};
}

} // namespace

Result<> History::seek(Tick tick) {
    if (Result<> reached = check_reach(*this, tick); !reached) return reached;
    return parts_->run_to(tick);
}

Tick History::seek_cost(Tick tick) const {
    check_reach(*this, tick).value();
    return tick - parts_->keyframes.at_or_before(tick).tick;
}

Tick History::first() const {
    return parts_->empty() ? parts_->present : parts_->keyframes.first().tick;
}

Tick History::last() const {
    return parts_->empty() ? parts_->present : parts_->last;
}

std::size_t History::bytes() const {
    return parts_->bytes();
}

Result<> History::can_seek() const {
    if (!parts_->empty()) return {};
    return Error(concat("a snapshot of the world takes ", parts_->snapshot_bytes,
                        " bytes, and the budget for rewinding is ", parts_->budget));
}

} // namespace weft
