// What is known is one stretch of ticks. It begins at the snapshot before the present and grows at both ends: forwards
// tick by tick, and backwards by the gap between two snapshots at a time, since ticks only run one way.

#include "field_watcher.hpp"
#include "journal_data.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/tables.hpp>

#include <algorithm>

namespace weft {
namespace {

/// Whether the handle has been given out, to an entity that is alive or is not.
bool was_issued(const World& world, Entity entity) {
    if (entity.index() >= detail::indices_used(world)) return false;
    for (const detail::TableView& table : detail::tables_of(world)) {
        const auto user = std::ranges::find(table.entities, entity.index(), &Entity::index);
        if (user == table.entities.end()) continue;
        return table.kind == detail::TableKind::Free ? entity.generation() < user->generation()
                                                     : entity.generation() <= user->generation();
    }
    return true;
}

/// Consecutive ticks that have been looked through.
struct Stretch {
    Tick first = 0;
    Tick last = 0;
    std::optional<FieldValue> initial; ///< At `first`.
    std::deque<FieldChange> changes;
    std::optional<detail::Keyframe> resume; ///< At `last`, or before it.
    bool full = false; ///< It has had too many changes, and so grows only as far as the present needs.
};

} // namespace

struct FieldHistory::Parts {
    detail::JournalData* journal = nullptr;
    FieldRef field;
    std::size_t max_changes = 0;
    std::uint64_t revision = 0;

    Stretch known;
    std::optional<Stretch> earlier; ///< On its way to the start of `known`.
    bool earlier_goes_first = false;

    Tick meant_at = 0;            ///< The handle means the entity that had it by this tick.
    std::optional<Tick> doubt_at; ///< Where the run was cut before that.
    bool entity_lost = false;

    std::optional<Error> problem;
    bool stuck_backwards = false;
    bool stuck_forwards = false;
    Tick stuck_at = 0;

    [[nodiscard]] Simulation& simulation() const { return *journal->simulation; }

    [[nodiscard]] Tick keyframe_before(Tick tick) const {
        return journal->keyframes.at_or_before(std::max(tick, journal->keyframes.first().tick)).tick;
    }

    void restart() {
        const Tick start = keyframe_before(std::min(journal->present, doubt_at.value_or(journal->present)));
        known = {start, start};
        earlier.reset();
        stuck_backwards = stuck_forwards = false;
        if (!entity_lost) problem.reset();
    }

    void follow_cut(Tick cut) {
        if (field.entity && cut < meant_at) meant_at = *(doubt_at = cut);
        if (cut <= known.first || stuck_forwards)
            restart();
        else if (cut <= known.last)
            forget_after(cut);
    }

    void forget_after(Tick tick) {
        while (!known.changes.empty() && known.changes.back().tick > tick) known.changes.pop_back();
        known.last = tick;
        known.resume.reset();
    }

    /// After a tick came out wrong: so may any since the last that was checked.
    void give_up_forwards() {
        stuck_at = known.last;
        const auto unchecked = journal->checks.upper_bound(known.last);
        const Tick sound = unchecked == journal->checks.begin() ? known.first : std::prev(unchecked)->first;
        forget_after(std::max(sound, known.first));
    }

    void follow_journal() {
        const std::uint64_t seen = std::exchange(revision, journal->revision);
        const auto cut = std::ranges::upper_bound(journal->cuts, seen, {}, &detail::JournalData::Cut::revision);
        if (seen < journal->begun_at_revision) {
            const bool meant_now = !field.entity || simulation().world().alive(field.entity);
            meant_at = meant_now ? journal->present : journal->last;
            doubt_at.reset();
            restart();
        } else if (cut != journal->cuts.end()) {
            follow_cut(cut->tick);
        }
        const Tick oldest = journal->keyframes.first().tick;
        if (earlier && earlier->last < oldest) earlier.reset();
        if (known.last < oldest || (known.full && journal->present < known.first)) restart();
        if (stuck_forwards && keyframe_before(journal->present) > stuck_at) {
            doubt_at.reset();
            restart();
        }
    }

    [[nodiscard]] Tick forward_goal() const {
        const Tick needed = std::max(journal->present, doubt_at.value_or(0));
        return known.full || (known.last < needed) || wants_earlier() ? needed : journal->last;
    }
    [[nodiscard]] bool wants_later() const {
        return !stuck_forwards && !entity_lost && (known.last < forward_goal() || !known.initial || doubt_at);
    }
    [[nodiscard]] bool wants_earlier() const {
        return !stuck_backwards && !entity_lost && !known.full && known.first > journal->keyframes.first().tick;
    }

    void settle_doubt() {
        if (!doubt_at || simulation().ticks() < *doubt_at) return;
        entity_lost = !was_issued(simulation().world(), field.entity);
        if (entity_lost)
            problem = Error(concat("entity ", to_string(field.entity), " was spawned after tick ", *doubt_at,
                                   ", in ticks that have been discarded; its handle may now be another's"));
        doubt_at.reset();
    }

    /// Inside `aside`. `go_on` turns false when the slice is over.
    Result<> extend(Stretch& stretch, Tick goal, FunctionRef<bool()> go_on) {
        const detail::Keyframe& nearest = journal->keyframes.at_or_before(stretch.last);
        if (!stretch.resume || stretch.resume->tick < nearest.tick) stretch.resume = nearest;
        World& world = simulation().world();
        world.restore(stretch.resume->snapshot);
        detail::FieldWatcher watcher(world, field);
        if (!stretch.initial) stretch.initial = watcher.value();
        std::deque<FieldChange> known_already;
        settle_doubt();
        for (bool more = true; more && simulation().ticks() < goal && !entity_lost; more = go_on()) {
            if (Result<> ran = journal->run_again(watcher); !ran) return ran;
            const Tick tick = simulation().ticks();
            watcher.end_tick(tick, tick > stretch.last ? stretch.changes : known_already);
            stretch.last = std::max(stretch.last, tick);
            keep_to_limit(stretch);
            settle_doubt();
            if (&stretch == &known && known.full && tick >= journal->present && !doubt_at) break;
        }
        stretch.resume = detail::Keyframe{simulation().ticks(), world.snapshot()};
        return {};
    }

    void keep_to_limit(Stretch& stretch) const {
        while (stretch.changes.size() > max_changes) {
            stretch.full = true;
            if (&stretch == &known && known.changes.front().tick > journal->present) return;
            stretch.first = stretch.changes.front().tick;
            for (; !stretch.changes.empty() && stretch.changes.front().tick == stretch.first;
                 stretch.changes.pop_front())
                stretch.initial = std::move(stretch.changes.front().after);
        }
    }

    Result<> learn_earlier(FunctionRef<bool()> go_on) {
        if (!earlier) earlier = Stretch{keyframe_before(known.first - 1), keyframe_before(known.first - 1)};
        if (Result<> ran = extend(*earlier, known.first, go_on); !ran || earlier->last < known.first) return ran;
        std::move(earlier->changes.rbegin(), earlier->changes.rend(), std::front_inserter(known.changes));
        known.first = earlier->first;
        known.initial = std::move(earlier->initial);
        known.full = earlier->full;
        earlier.reset();
        keep_to_limit(known);
        return {};
    }

    /// Inside `aside`. After a failure, `stuck` says in which direction.
    Result<> learn(FunctionRef<bool()> go_on, bool*& stuck) {
        bool more = true;
        const auto ask = [&] { return more = go_on(); };
        // In turns, so that a game which runs as fast as this does cannot keep the past from being reached.
        earlier_goes_first = !earlier_goes_first && known.initial && !doubt_at;
        while (more && (wants_later() || wants_earlier())) {
            const bool backwards = wants_earlier() && (earlier_goes_first || !wants_later());
            stuck = backwards ? &stuck_backwards : &stuck_forwards;
            if (Result<> ran = backwards ? learn_earlier(ask) : extend(known, forward_goal(), ask); !ran) return ran;
        }
        return {};
    }
};

FieldHistory::FieldHistory(Journal& journal, FieldRef field, std::size_t max_changes)
    : parts_(std::make_unique<Parts>()) {
    parts_->journal = journal.data_.get();
    parts_->field = std::move(field);
    parts_->max_changes = max_changes;
}

FieldHistory::FieldHistory(FieldHistory&& other) noexcept = default;
FieldHistory& FieldHistory::operator=(FieldHistory&& other) noexcept = default;
FieldHistory::~FieldHistory() = default;

Result<> FieldHistory::update() {
    return update([] { return true; });
}

Result<> FieldHistory::update(FunctionRef<bool()> go_on) {
    Parts& parts = *parts_;
    parts.journal->notice_jump();
    if (Result<> able = parts.journal->can_seek(); !able) return able;
    bool more = true;
    const auto ask = [&] { return more = go_on(); };
    for (parts.follow_journal(); more && !complete(); parts.follow_journal()) {
        bool* stuck = nullptr;
        const Result<> learnt = detail::aside(parts.simulation(), [&] { return parts.learn(ask, stuck); });
        if (learnt) break;
        if (stuck == nullptr) return learnt;
        *stuck = true;
        parts.problem = learnt.error();
        if (stuck == &parts.stuck_forwards) parts.give_up_forwards();
    }
    return parts.problem ? *parts.problem : Result<>();
}

bool FieldHistory::complete() const {
    return parts_->revision > 0 && parts_->journal->can_seek() && !parts_->wants_later() && !parts_->wants_earlier();
}

const FieldRef& FieldHistory::field() const {
    return parts_->field;
}

Tick FieldHistory::first() const {
    return parts_->known.first;
}

Tick FieldHistory::last() const {
    return parts_->known.last;
}

const FieldValue& FieldHistory::value_at(Tick tick) const {
    static const FieldValue unknown;
    if (const FieldChange* change = last_change(tick)) return change->after;
    return parts_->known.initial ? *parts_->known.initial : unknown;
}

const std::deque<FieldChange>& FieldHistory::changes() const {
    return parts_->known.changes;
}

const FieldChange* FieldHistory::last_change(Tick tick) const {
    const auto next = std::ranges::upper_bound(changes(), tick, {}, &FieldChange::tick);
    return next == changes().begin() ? nullptr : &*std::prev(next);
}

const FieldChange* FieldHistory::next_change(Tick tick) const {
    const auto next = std::ranges::upper_bound(changes(), tick, {}, &FieldChange::tick);
    return next == changes().end() ? nullptr : &*next;
}

} // namespace weft
