#pragma once

#include <weft/ecs/schedule.hpp>
#include <weft/sim/detail/services.hpp>

#include <deque>
#include <optional>

namespace weft::detail {

/// Remembers which events the view has had from recent ticks, so that a tick that is run again passes on only new ones.
class EventRelay final : public TickListener {
public:
    EventRelay(World& view, Tick window) : view_(&view), window_(window) {}

    void await(const TypeInfo& type, Verdict verdict, SendVerdict sender);

    void begin_tick(Tick tick);
    bool pass_to_view(ConstValue event) override;
    void end_tick();

    void confirm(Tick count);
    /// Forgets every tick. What was still open is confirmed if it came before `tick`, and otherwise cancelled.
    void start_afresh(Tick tick);

private:
    struct Awaited {
        const TypeInfo* type = nullptr;
        SendVerdict cancel = nullptr;
        SendVerdict confirm = nullptr;
    };

    struct Passed {
        Hash hash = 0;                   ///< Of its type and value.
        std::optional<OwnedValue> value; ///< Only where a verdict is awaited.
        bool confirmed = false;
    };

    /// An event of the running tick's last run.
    struct Earlier {
        Hash hash = 0;
        bool vanished = true; ///< So far.
        std::size_t index = 0;

        auto operator<=>(const Earlier&) const = default;
    };

    [[nodiscard]] std::vector<Awaited>::iterator find_awaited(const TypeInfo& type);
    void send(const Passed& event, Verdict verdict, Tick tick);
    [[nodiscard]] Tick end() const { return first_ + ticks_.size(); }
    [[nodiscard]] std::vector<Passed>& events_of(Tick tick) { return ticks_[tick - first_]; }

    World* view_;
    Tick window_;
    std::vector<Awaited> awaited_;
    std::deque<std::vector<Passed>> ticks_;
    Tick first_ = 0;
    Tick first_open_ = 0;
    Tick running_ = 0;
    std::vector<Passed> fresh_;
    std::vector<Earlier> earlier_;
};

} // namespace weft::detail
