#include "event_relay.hpp"

#include <weft/core/codec.hpp>

#include <algorithm>
#include <iterator>

namespace weft::detail {

std::vector<EventRelay::Awaited>::iterator EventRelay::find_awaited(const TypeInfo& type) {
    return std::ranges::find(awaited_, &type, &Awaited::type);
}

void EventRelay::await(const TypeInfo& type, Verdict verdict, SendVerdict sender) {
    auto found = find_awaited(type);
    if (found == awaited_.end()) found = awaited_.insert(found, {&type});
    (verdict == Verdict::Canceled ? found->cancel : found->confirm) = sender;
}

void EventRelay::send(const Passed& event, Verdict verdict) {
    if (!event.value) return;
    const Awaited& awaited = *find_awaited(event.value->type());
    if (const SendVerdict sender = verdict == Verdict::Canceled ? awaited.cancel : awaited.confirm)
        sender(*view_, event.value->get(), event.tick);
}

std::vector<EventRelay::Passed>::iterator EventRelay::start_of(Tick tick) {
    return std::ranges::lower_bound(passed_, tick, {}, &Passed::tick);
}

void EventRelay::begin_tick(Tick tick) {
    if (tick < first_ || tick > end_) start_afresh(tick);
    if (tick == end_) ++end_;
    running_ = tick;
    first_open_ = std::min(first_open_, tick);
    fresh_.clear();
    earlier_.clear();
    for (auto event = start_of(tick); event != passed_.end() && event->tick == tick; ++event)
        earlier_.push_back({event->hash, true, static_cast<std::size_t>(event - passed_.begin())});
    std::ranges::sort(earlier_);
}

bool EventRelay::pass_to_view(ConstValue event) {
    const TypeInfo& type = event.type();
    // Without its fields there is no telling it from another.
    if (!type.reflected) return true;
    const Hash hash = hash_combine(static_cast<Hash>(type.id), hash_value(event));

    // Equal events are matched first to last, which keeps the list sorted.
    const auto match = std::ranges::lower_bound(earlier_, Earlier{hash, true, 0});
    if (match != earlier_.end() && match->hash == hash) {
        match->vanished = false;
        fresh_.push_back(passed_[match->index]);
        return false;
    }
    fresh_.push_back({running_, hash});
    if (find_awaited(type) != awaited_.end()) fresh_.back().value.emplace(event);
    return true;
}

/// In place of the events of the tick's last run. Those of later ticks move only if the count has changed.
void EventRelay::keep_fresh() {
    const auto start = start_of(running_);
    const auto rest = fresh_.begin() + std::min(std::ssize(fresh_), std::ssize(earlier_));
    const auto place = passed_.erase(std::move(fresh_.begin(), rest, start), start + std::ssize(earlier_));
    passed_.insert(place, std::make_move_iterator(rest), std::make_move_iterator(fresh_.end()));
}

void EventRelay::end_tick() {
    std::ranges::sort(earlier_, {}, &Earlier::index);
    for (const Earlier& event : earlier_)
        if (event.vanished) send(passed_[event.index], Verdict::Canceled);
    keep_fresh();

    if (end_ - first_ <= window_) return;
    first_ = end_ - window_;
    confirm(first_);
    // In bulk, so that each event is moved once on average.
    if (const auto kept = start_of(first_); kept - passed_.begin() >= passed_.end() - kept)
        passed_.erase(passed_.begin(), kept);
}

void EventRelay::confirm(Tick count) {
    count = std::min(count, end_);
    for (auto event = start_of(first_open_); event != passed_.end() && event->tick < count; ++event)
        if (!std::exchange(event->confirmed, true)) send(*event, Verdict::Confirmed);
    first_open_ = std::max(first_open_, count);
}

void EventRelay::start_afresh(Tick tick) {
    confirm(tick);
    for (auto event = start_of(first_open_); event != passed_.end(); ++event)
        if (!event->confirmed) send(*event, Verdict::Canceled);
    passed_.clear();
    first_ = tick;
    first_open_ = tick;
    end_ = tick;
}

} // namespace weft::detail
