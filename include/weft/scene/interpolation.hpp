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
    /// In how long what a correction from the network has moved comes to be drawn where it is.
    static constexpr float correction_seconds = 0.1F;

    /// `now` is the entity's `WorldTransform` if it has one, and otherwise its `Transform`. One that has just been
    /// spawned, enabled, teleported, loaded or restored is at `now`, and so is any entity of the view. O(1).
    [[nodiscard]] Transform of(Entity entity, const Transform& now) const;

    /// How often the simulation has been loaded or rewound, but not corrected. What trails an entity then starts anew.
    [[nodiscard]] std::uint32_t snaps() const { return snaps_; }

    // The app makes these calls.

    /// Before a frame's last tick. O(transforms).
    void remember(const World& simulation);
    /// Draws everything where it is, until the next tick.
    void forget() { ++round_; }
    /// After a load or a rewind.
    void snap();
    /// After a frame's ticks. Forgets unless exactly one has run since `remember`.
    void begin_frame(const World& simulation, float alpha);
    /// Online, in each frame before the network is heard. Fades earlier errors by `dt` seconds. O(transforms).
    void expect_correction(const World& simulation, float dt);
    /// After it, if the last `depth` ticks were run again. Keeps each entity where it was drawn, for now.
    void correct(const World& simulation, Tick depth);

private:
    struct Remembered {
        Entity entity;
        std::uint64_t round = 0;
        Transform transform;
    };

    struct Guess {
        Entity entity;
        Tick first_seen = 0;
        std::uint64_t round = 0;
        Transform transform;
        // How far from its place it is drawn, and for how many seconds more.
        Vec2 shift;
        float turn = 0;
        float left = 0;
    };

    [[nodiscard]] Transform between_ticks(Entity entity, const Transform& now) const;

    std::vector<Remembered> by_index_;
    std::vector<Guess> guesses_; ///< By index too. Empty offline.
    std::uint64_t guess_round_ = 0;
    std::uint32_t snaps_ = 0;
    std::uint64_t round_ = 1;
    Tick tick_ = 0;
    float alpha_ = 1;
};

} // namespace weft
