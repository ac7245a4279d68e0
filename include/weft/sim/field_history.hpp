#pragma once

#include <weft/sim/edit.hpp>
#include <weft/sim/journal.hpp>

#include <deque>

namespace weft {

/// A field at one moment.
struct FieldValue {
    std::string text = "absent"; ///< As `to_string` gives it.
    bool present = false;
    /// What can be plotted: a number, bool or enum, the first four of those in a struct or array, or a container's
    /// size.
    std::vector<double> numbers;
};

struct FieldChange {
    enum class Kind : std::uint8_t { Written, Spawned, Destroyed, Added, Removed };

    /// The first tick at which the world shows it, as `Simulation::ticks` counts. `Time::tick` was one less meanwhile.
    Tick tick = 0;
    /// The system that made it, with its commands and the observers that those ran. An edit's is "inspector".
    std::string system;
    Kind kind = Kind::Written; ///< `Added` and `Removed` are of the whole component or resource.
    FieldValue before;
    FieldValue after;
    /// In a struct or container, the first few parts that differ, such as `items[2].count: 3 -> 4`.
    std::string part;
    bool undone = false; ///< By the end of its tick, the field was again what it had been before that tick.
};

/// `tick 412: take_damage changed it from 3 to 2`
[[nodiscard]] std::string to_string(const FieldChange& change);

/// Every change to one field during a run, and the system that made it. It runs the journal's ticks again and looks
/// after each system. The simulation is left as it was: it counts no jump, logs nothing and sends the view nothing.
///
///     weft::FieldHistory health(journal, {player, "Health", {"points"}});
///     health.update().value();
///     EXPECT_EQ(health.last_change(simulation.ticks())->system, "touch_spikes");
///
/// It follows the journal as the run goes on, is cut or begins afresh. Call it between ticks, and not from a system.
class FieldHistory {
public:
    /// The journal must outlive it. It knows nothing until it is updated. Of more than `max_changes`, it keeps about
    /// so many around the present.
    FieldHistory(Journal& journal, FieldRef field, std::size_t max_changes = 100'000);
    FieldHistory(FieldHistory&& other) noexcept;
    FieldHistory& operator=(FieldHistory&& other) noexcept;
    ~FieldHistory();

    /// Learns all that it does not know yet. Fails, and keeps what it knows, if the journal cannot seek, if part of the
    /// run does not repeat itself, or if the entity was spawned in ticks that have since been discarded.
    Result<> update();
    /// The same in slices, starting around the present: it asks `go_on` after each tick that it runs.
    Result<> update(FunctionRef<bool()> go_on);
    /// Whether the last update left nothing to do.
    [[nodiscard]] bool complete() const;

    [[nodiscard]] const FieldRef& field() const;
    /// The ticks at which it knows the value, both ends included.
    [[nodiscard]] Tick first() const;
    [[nodiscard]] Tick last() const;
    /// The value at `tick`, or at the nearest tick that it knows.
    [[nodiscard]] const FieldValue& value_at(Tick tick) const;

    /// In the order in which they were made. These three are valid until the next update.
    [[nodiscard]] const std::deque<FieldChange>& changes() const;
    /// The latest that the world shows at `tick`, or null. O(log n).
    [[nodiscard]] const FieldChange* last_change(Tick tick) const;
    /// The earliest that it does not show yet, or null.
    [[nodiscard]] const FieldChange* next_change(Tick tick) const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace weft
