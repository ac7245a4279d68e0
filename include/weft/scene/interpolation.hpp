#pragma once

#include <weft/scene/transform.hpp>
#include <weft/sim/time.hpp>

#include <vector>

namespace weft {

/// Where the simulation's entities are drawn, between their last two ticks: a resource of the view. Use it for what a
/// frame system draws beside an entity, such as a health bar.
class Interpolation {
public:
    static constexpr bool view = true;

    /// `now` is the entity's `WorldTransform` if it has one, and otherwise its `Transform`. One that has just been
    /// spawned, enabled, teleported, loaded or restored is at `now`, and so is any entity of the view. O(1).
    [[nodiscard]] Transform of(Entity entity, const Transform& now) const;

    // The app makes these calls.

    /// Before a frame's last tick. O(transforms).
    void remember(const World& simulation);
    /// After a load or a restore.
    void forget() { ++round_; }
    /// After a frame's ticks. Forgets unless exactly one has run since `remember`.
    void begin_frame(const World& simulation, float alpha);

private:
    struct Remembered {
        Entity entity;
        std::uint64_t round = 0;
        Transform transform;
    };

    std::vector<Remembered> by_index_;
    std::uint64_t round_ = 1;
    Tick tick_ = 0;
    float alpha_ = 1;
};

} // namespace weft
