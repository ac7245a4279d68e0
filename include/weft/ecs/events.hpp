#pragma once

#include <weft/ecs/commands.hpp>

#include <span>

namespace weft {

/// A system's way to send events. They go out as it returns.
template <class Event>
class EventWriter {
public:
    explicit EventWriter(detail::CommandQueue& outbox) : outbox_(&outbox) {}

    void send(Event event) const {
        detail::check_value<Event>();
        detail::record_values(*outbox_, detail::Verb::Send, {}, event);
    }

private:
    detail::CommandQueue* outbox_;
};

/// The events sent since this system's previous turn, in the order sent. A frame system gets those of every tick that
/// ran since, and those of other frame systems. A system whose condition keeps it from running misses that turn's.
template <class Event>
class EventReader {
public:
    EventReader() = default;
    explicit EventReader(std::span<const Event> events) : events_(events) {}

    [[nodiscard]] const Event* begin() const { return events_.data(); }
    [[nodiscard]] const Event* end() const { return events_.data() + events_.size(); }
    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] bool empty() const { return events_.empty(); }

private:
    std::span<const detail::Named<Event>> events_;
};

} // namespace weft
