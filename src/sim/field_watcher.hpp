#pragma once

#include <weft/sim/field_history.hpp>

namespace weft::detail {

/// Looks at one field after each system, and notes how it has changed.
class FieldWatcher final : public TickListener {
public:
    /// Takes its first look. Both must outlive it.
    FieldWatcher(const World& world, const FieldRef& field);

    [[nodiscard]] bool follows_systems() const override { return true; }
    void system_finished(std::string_view name) override;
    bool pass_to_view(ConstValue /*event*/) override { return false; }

    [[nodiscard]] const FieldValue& value() const { return value_; }
    /// Appends the changes of the tick that has just brought the world to `tick`.
    void end_tick(Tick tick, std::deque<FieldChange>& changes);

private:
    /// Enough to tell whether anything has changed, without making any text.
    struct Glimpse {
        bool alive = false;
        bool has_whole = false;
        std::optional<Hash> hash;

        friend bool operator==(const Glimpse&, const Glimpse&) = default;
    };

    [[nodiscard]] Glimpse glimpse() const;
    void keep_value();

    const World* world_;
    const FieldRef* field_;
    FieldRef whole_;
    Glimpse seen_;
    Glimpse before_tick_;
    FieldValue value_;
    std::optional<OwnedValue> copy_;
    std::vector<FieldChange> this_tick_;
};

} // namespace weft::detail
