#pragma once

#include <weft/ecs/snapshot.hpp>
#include <weft/sim/edit.hpp>

namespace weft::detail {

/// The edits that wait for the simulation's next tick, and a way to see them sooner.
class EditQueue {
public:
    explicit EditQueue(Simulation& simulation) : simulation_(&simulation) {}

    /// A value that is set again, as by a drag, replaces the last.
    void push(Edit edit);
    void discard() { waiting_.clear(); }
    [[nodiscard]] std::span<const Edit> waiting() const { return waiting_; }
    /// Hands them to the view's `Messages`.
    void send();

    /// A copy of a component or a resource with the values that wait for it, or nothing if none does.
    [[nodiscard]] std::optional<OwnedValue> amended(Entity entity, ConstValue whole) const;

    /// Makes the edits in the world until `end_preview`, unless it could not be put back.
    void begin_preview();
    void end_preview();

private:
    Simulation* simulation_;
    std::vector<Edit> waiting_;
    std::optional<Snapshot> unedited_;
    std::uint64_t jumps_ = 0; ///< When that was taken.
};

} // namespace weft::detail
