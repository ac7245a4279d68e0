#include "event_relay.hpp"

#include <weft/core/codec.hpp>

#include <algorithm>

namespace weft::detail {

std::vector<EventRelay::Awaited>::iterator EventRelay::find_awaited(const TypeInfo& type) {
    return std::ranges::find(awaited_, &type, &Awaited::type);
}

void EventRelay::await(const TypeInfo& type, Verdict verdict, SendVerdict sender) {
    auto found = find_awaited(type);
    if (found == awaited_.end()) found = awaited_.insert(found, {&type});
    (verdict == Verdict::Cancelled ? found->cancel : found->confirm) = sender;
}

void EventRelay::send(const Passed& event, Verdict verdict, Tick tick) {
    if (!event.value) return;
    const Awaited& awaited = *find_awaited(event.value->type());
    if (const SendVerdict sender = verdict == Verdict::Cancelled ? awaited.cancel : awaited.confirm)
        sender(*view_, event.value->get(), tick);
}

void EventRelay::begin_tick(Tick tick) {
    if (tick < first_ || tick > end()) start_afresh(tick);
    if (tick == end()) ticks_.emplace_back();
    running_ = tick;
    first_open_ = std::min(first_open_, tick);
    fresh_.clear();
    earlier_.clear();
    for (const Passed& event : events_of(tick)) earlier_.push_back({event.hash, true, earlier_.size()});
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
        fresh_.push_back(events_of(running_)[match->index]);
        return false;
    }
    fresh_.push_back({hash});
    if (find_awaited(type) != awaited_.end()) fresh_.back().value.emplace(event);
    return true;
}

void EventRelay::end_tick() {
    std::ranges::sort(earlier_, {}, &Earlier::index);
    for (const Earlier& event : earlier_)
        if (event.vanished) send(events_of(running_)[event.index], Verdict::Cancelled, running_);
    events_of(running_).swap(fresh_);

    for (; ticks_.size() > window_; ++first_) {
        confirm(first_ + 1);
        // The next tick takes over its memory.
        fresh_.swap(ticks_.front());
        ticks_.pop_front();
    }
}

void EventRelay::confirm(Tick count) {
    for (; first_open_ < std::min(count, end()); ++first_open_)
        for (Passed& event : events_of(first_open_))
            if (!std::exchange(event.confirmed, true)) send(event, Verdict::Confirmed, first_open_);
}

void EventRelay::start_afresh(Tick tick) {
    confirm(tick);
    for (Tick open = first_open_; open < end(); ++open)
        for (const Passed& event : events_of(open))
            if (!event.confirmed) send(event, Verdict::Cancelled, open);
    ticks_.clear();
    first_ = tick;
    first_open_ = tick;
}

} // namespace weft::detail
