#include "event_inbox.hpp"

#include "wire.hpp"

#include <weft/core/codec.hpp>

namespace weft::net::detail::replica {
namespace {

constexpr std::size_t most_waiting_event_bytes = std::size_t{16} << 20U;
constexpr Tick remembered_seconds = 10;

} // namespace

void EventInbox::read(BitReader& reader) {
    const Tick now = reader.number_below(tick_end, 16);
    while (reader.bit()) {
        Waiting event;
        event.tick = now - reader.number_below(now + 1, 1);
        event.type = reader.number_below(schema_->events.size(), 2);
        reader.append_bytes(event.bytes, reader.number(4));
        waiting_bytes_ += sizeof event + event.bytes.size();
        if (waiting_bytes_ > most_waiting_event_bytes) throw Error("it has sent more than 16 MiB of events at once");
        waiting_.push_back(std::move(event));
    }
}

void EventInbox::clear() {
    waiting_.clear();
    waiting_bytes_ = 0;
    predicted_.clear();
}

void EventInbox::note_predicted(Tick tick, std::span<const EventPrint> events) {
    predicted_.erase(tick);
    for (const EventPrint& event : events) predicted_.emplace(tick, event);
    predicted_.erase(predicted_.begin(),
                     predicted_.lower_bound(tick - std::min(tick, remembered_seconds * tick_rate_)));
}

bool EventInbox::use_up_prediction(Tick tick, Tick margin, FunctionRef<bool(const EventPrint&)> matches) {
    const auto end = predicted_.upper_bound(tick + margin);
    const auto found = std::find_if(predicted_.lower_bound(tick - std::min(tick, margin)), end,
                                    [&](const auto& predicted) { return matches(predicted.second); });
    if (found == end) return false;
    predicted_.erase(found);
    return true;
}

Bytes EventInbox::take_due(double tick, Handles& handles) {
    struct Due {
        Tick tick;
        EventPrint print;
        OwnedValue value;
    };
    std::vector<Due> due;
    for (; !waiting_.empty() && static_cast<double>(waiting_.front().tick) < tick; waiting_.pop_front()) {
        const Waiting& event = waiting_.front();
        waiting_bytes_ -= sizeof event + event.bytes.size();
        OwnedValue value(*schema_->events[event.type].type);
        ByteReader reader(event.bytes);
        // A reader's allowance suits a file. This leaves 4 KiB, and 256 bytes for each of the event's own.
        reader.allow(16'383, std::size_t{4} << 10U);
        decode(value.get(), reader);
        handles.make_local(value.get());
        const EventPrint print{event.type, hash_value(value.get())};
        due.push_back({event.tick, print, std::move(value)});
    }

    // Best matches first: the very event, then one whose input came late, then one that was a little wrong.
    for (const Tick margin : {Tick{0}, tick_rate_ / 6}) {
        std::erase_if(due, [&](const Due& event) {
            return use_up_prediction(event.tick, margin, [&](const EventPrint& own) { return own == event.print; });
        });
    }
    ByteWriter writer;
    for (const Due& event : due) {
        if (use_up_prediction(event.tick, 0, [&](const EventPrint& own) { return own.type == event.print.type; }))
            continue;
        writer.write_varint(event.print.type);
        encode(event.value.get(), writer);
    }
    return std::move(writer).take();
}

} // namespace weft::net::detail::replica
