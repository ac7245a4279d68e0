#pragma once

#include <weft/ecs/schedule.hpp>
#include <weft/sim/detail/services.hpp>

#include <optional>
#include <vector>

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
        Tick tick = 0;
        Hash hash = 0;                   ///< Of its type and value.
        std::optional<OwnedValue> value; ///< Only where a verdict is awaited.
        bool confirmed = false;
    };

    /// An event of the running tick's last run.
    struct Earlier {
        Hash hash = 0;
        bool vanished = true;  ///< So far.
        std::size_t index = 0; ///< In `passed_`.

        auto operator<=>(const Earlier&) const = default;
    };

    [[nodiscard]] std::vector<Awaited>::iterator find_awaited(const TypeInfo& type);
    void send(const Passed& event, Verdict verdict);
    /// Where the events of that tick begin in `passed_`.
    [[nodiscard]] std::vector<Passed>::iterator start_of(Tick tick);
    void keep_fresh();

    World* view_;
    Tick window_;
    std::vector<Awaited> awaited_;
    std::vector<Passed> passed_; ///< By tick. One list for all, so that ticks of any size reuse its memory.
    Tick first_ = 0;
    Tick end_ = 0;
    Tick first_open_ = 0;
    Tick running_ = 0;
    std::vector<Passed> fresh_;
    std::vector<Earlier> earlier_;
};

} // namespace weft::detail
