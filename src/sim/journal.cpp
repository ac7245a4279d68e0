// Keeping a journal. Reading one is in journal_seek.cpp.

#include "journal_data.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/tables.hpp>

namespace weft {
namespace detail {
namespace {

constexpr Tick rare_interval = 120;
constexpr Tick frequent_interval = 15;
/// A larger world waits longer, so that its snapshots take no larger a share of the time.
constexpr std::size_t bytes_per_interval = std::size_t{4} << 20U;
constexpr std::size_t max_rare_keyframes = 128;
constexpr std::size_t max_frequent_keyframes = 1024;

std::size_t bytes_in_tables(const World& world) {
    std::size_t bytes = 0;
    for (const TableView& table : tables_of(world)) {
        bytes += table.entities.size_bytes();
        for (const ConstValue column : table.columns) bytes += column.type().tag ? 0 : column.type().size * table.rows;
    }
    return bytes;
}

std::string too_large(std::size_t bytes, std::size_t budget) {
    return concat("a snapshot of the world takes ", bytes, " bytes, which is over half the budget of ", budget);
}

} // namespace

void JournalData::begin_here() {
    inputs = {};
    keyframes = {};
    checks.clear();
    cuts.clear();
    on_the_way.reset();
    failed.reset();
    logged_from = present = last = simulation->ticks();
    replayed_until = 0;
    jumps = simulation->jumps();
    begun_at_revision = ++revision;
    mark(options.pace != JournalPace::InputOnly || !options.new_game);
}

void JournalData::notice_jump() {
    if (jumps == simulation->jumps() && present == simulation->ticks()) return;
    options.new_game = false;
    begin_here();
}

void JournalData::cut_here() {
    inputs.forget_from(present);
    keyframes.forget_after(present);
    checks.erase(checks.upper_bound(present), checks.end());
    on_the_way.reset();
    replayed_until = 0;
    last = present;
    while (!cuts.empty() && cuts.back().tick >= present) cuts.pop_back();
    cuts.push_back({++revision, present});
}

void JournalData::mark(bool with_snapshot) {
    since_mark = 0;
    try {
        table_bytes = bytes_in_tables(simulation->world());
        if (table_bytes > options.budget / 2) {
            why_no_snapshot = too_large(table_bytes, options.budget);
            return;
        }
        checks[present] = static_cast<std::uint32_t>(simulation->world().hash());
        if (with_snapshot) keyframes.add(present, simulation->snapshot());
        why_no_snapshot.clear();
    } catch (const Error& error) {
        why_no_snapshot = error.what();
    }
    keep_to_budget();
}

std::size_t JournalData::log_bytes() const {
    constexpr std::size_t bytes_per_check = 64;
    return inputs.bytes() + checks.size() * bytes_per_check + cuts.size() * sizeof(Cut);
}

Result<> JournalData::can_seek() const {
    if (!why_no_snapshot.empty()) return Error(why_no_snapshot);
    if (keyframes.count() == 0) return Error("no snapshot has been taken");
    return {};
}

void JournalData::keep_to_budget() {
    // What components keep on the heap shows only once the snapshot is taken.
    while (keyframes.count() > 0 && keyframes.first().bytes > options.budget / 2) {
        why_no_snapshot = too_large(keyframes.first().bytes, options.budget);
        keyframes.drop_first();
    }
    const bool frequent = options.pace == JournalPace::Frequent;
    const auto over = [&] {
        if (keyframes.bytes() + log_bytes() > options.budget) return true;
        if (frequent) return keyframes.count() > max_frequent_keyframes;
        return keyframes.count() > max_rare_keyframes + 1 ||
               keyframes.bytes() - keyframes.first().bytes > options.budget / 8;
    };
    while (keyframes.count() > 1 && over()) keyframes.thin(present, last);
}

namespace {

/// Forgets the oldest ticks, a snapshot's worth at a time.
void shorten_log(JournalData& journal) {
    Keyframes& keyframes = journal.keyframes;
    journal.options.new_game = false;
    while (journal.log_bytes() > journal.options.budget / 2) {
        if (keyframes.count() > 0 && keyframes.first().tick == journal.logged_from) keyframes.drop_first();
        if (keyframes.count() == 0 || keyframes.first().tick > journal.present) {
            journal.begin_here();
            return;
        }
        journal.logged_from = keyframes.first().tick;
        journal.inputs.forget_before(journal.logged_from);
        journal.checks.erase(journal.checks.begin(), journal.checks.lower_bound(journal.logged_from));
    }
}

Tick mark_interval(const JournalData& journal) {
    const Tick least = journal.options.pace == JournalPace::Frequent ? frequent_interval : rare_interval;
    return least * (1 + journal.table_bytes / bytes_per_interval);
}

} // namespace
} // namespace detail

Journal::Journal(Simulation& simulation, const JournalOptions& options)
    : data_(std::make_unique<detail::JournalData>()) {
    data_->simulation = &simulation;
    data_->options = options;
    data_->options.new_game |= !simulation.started();
    simulation.start();
    data_->begin_here();
}

Journal::Journal(Journal&& other) noexcept = default;
Journal& Journal::operator=(Journal&& other) noexcept = default;
Journal::~Journal() = default;

Result<> Journal::tick(const TickInput& input) {
    return tick(input, [&] { return data_->simulation->tick(input); });
}

Result<> Journal::tick(const TickInput& input, FunctionRef<Result<>()> run) {
    detail::JournalData& data = *data_;
    data.notice_jump();
    if (data.failed) {
        data.options.new_game = false;
        data.begin_here();
    }
    Result<> outcome;
    try {
        outcome = run();
    } catch (...) {
        data.failed = input;
        throw;
    }
    if (data.simulation->ticks() == data.present) return outcome;
    if (data.options.budget == 0) {
        data.options.new_game = false;
        data.logged_from = data.last = ++data.present;
        return outcome;
    }

    if (data.present >= data.replayed_until || input != data.inputs.at(data.present)) {
        if (data.present < data.last) data.cut_here();
        data.inputs.append(data.present, input);
        ++data.last;
    }
    ++data.present;
    if (++data.since_mark >= detail::mark_interval(data)) data.mark(data.options.pace != JournalPace::InputOnly);
    if (data.log_bytes() > data.options.budget / 2) detail::shorten_log(data);
    if (bytes() > data.options.budget) data.keep_to_budget();
    return outcome;
}

void Journal::foresee(const Replay& replay) {
    detail::JournalData& data = *data_;
    data.notice_jump();
    const Tick end = replay.first_tick + std::min(replay.inputs.size() + 1, replay.checks.size()) - 1;
    if (data.options.budget == 0 || replay.checks.empty() || data.present < replay.first_tick || data.present >= end)
        return;
    if (data.present < data.last) data.cut_here();
    // Enough to notice that it diverges, without hashing in every tick that is passed through.
    Tick checked = data.present;
    for (Tick tick = data.present; tick < end; ++tick) {
        data.inputs.append(tick, replay.inputs[tick - replay.first_tick]);
        const std::uint32_t check = replay.checks[tick + 1 - replay.first_tick];
        if (check == 0 || (tick + 1 - checked < detail::frequent_interval && tick + 1 < end)) continue;
        checked = tick + 1;
        data.checks[checked] = check;
    }
    data.replayed_until = data.last = end;
}

void Journal::follow_seek() {
    detail::JournalData& data = *data_;
    const Tick now = data.simulation->ticks();
    if (now >= data.logged_from && now <= data.last) {
        data.present = now;
        data.jumps = data.simulation->jumps();
        data.failed.reset();
    }
    data.notice_jump();
}

void Journal::mark() {
    data_->notice_jump();
    if (!data_->failed) data_->mark(true);
}

void Journal::set_pace(JournalPace pace) {
    data_->notice_jump();
    if (std::exchange(data_->options.pace, pace) == pace) return;
    if (pace == JournalPace::Frequent)
        mark();
    else
        data_->keep_to_budget();
}

Tick Journal::first() const {
    return data_->keyframes.count() > 0 ? data_->keyframes.first().tick : data_->present;
}

Tick Journal::last() const {
    return data_->last;
}

Result<> Journal::can_seek() const {
    return data_->can_seek();
}

std::size_t Journal::bytes() const {
    return data_->keyframes.bytes() + data_->log_bytes();
}

} // namespace weft
