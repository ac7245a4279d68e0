#pragma once

// A frame system's `EventReader<T>` gets each event as soon as its tick has run. If that tick is run again, it gets
// only those that are new, by tick, type and value. These two tell it the rest.

#include <weft/sim/detail/services.hpp>

namespace weft {

/// Read with `EventReader<Canceled<T>>`: an event that arrived, but was not sent when its tick was run again.
template <class Event>
struct Canceled {
    Event event;
    Tick tick = 0;
};

/// Read with `EventReader<Confirmed<T>>`: an event whose tick is final. For what cannot be taken back.
template <class Event>
struct Confirmed {
    Event event;
    Tick tick = 0;
};

namespace detail {

template <class Wrapper, class Event, Verdict Kind>
class VerdictParam {
public:
    explicit VerdictParam(SystemSetup& setup) : setup_(setup) {
        await_verdict(setup, type_of<Event>(), Kind,
                      [](World& view, ConstValue event, Tick tick) { view.send(Wrapper{event.as<Event>(), tick}); });
        setup.use_events(type_of<Wrapper>(), Access::Read);
    }

    EventReader<Wrapper>& get() {
        const EventSpan due = setup_.events_due(type_of<Wrapper>());
        return reader_ = EventReader<Wrapper>({reinterpret_cast<const Wrapper*>(due.first), due.count});
    }

private:
    SystemSetup setup_;
    EventReader<Wrapper> reader_;
};

} // namespace detail

template <class Event>
class SystemParam<EventReader<Canceled<Event>>>
    : public detail::VerdictParam<Canceled<Event>, Event, detail::Verdict::Canceled> {
public:
    using detail::VerdictParam<Canceled<Event>, Event, detail::Verdict::Canceled>::VerdictParam;
};

template <class Event>
class SystemParam<EventReader<Confirmed<Event>>>
    : public detail::VerdictParam<Confirmed<Event>, Event, detail::Verdict::Confirmed> {
public:
    using detail::VerdictParam<Confirmed<Event>, Event, detail::Verdict::Confirmed>::VerdictParam;
};

} // namespace weft
