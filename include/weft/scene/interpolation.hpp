#pragma once

#include <weft/scene/transform.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/sim/time.hpp>

#include <vector>

namespace weft {

struct FirstPerson;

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
    /// The same in 3D, after `add_3d`. It turns the short way, at a steady rate.
    [[nodiscard]] Transform3 of(Entity entity, const Transform3& now) const;
    /// The same for a head's yaw and pitch. O(heads).
    [[nodiscard]] FirstPerson of(Entity entity, const FirstPerson& now, const Transform3& body) const;

    /// How often the simulation has been loaded or rewound, but not corrected. What trails an entity then starts anew.
    [[nodiscard]] std::uint32_t snaps() const { return snaps_; }

    // The app makes these calls.

    /// Until this is called, nothing in 3D is remembered.
    void include_3d() { in_3d_ = true; }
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
    template <class Place>
    struct Track {
        struct Remembered {
            Entity entity;
            std::uint64_t round = 0;
            Place place;
        };

        struct Guess {
            Entity entity;
            Tick first_seen = 0;
            std::uint64_t round = 0;
            Place place;
            // How far from its place it is drawn, and for how many seconds more.
            decltype(Place::position) shift{};
            decltype(Place::rotation) turn{};
            float left = 0;
        };

        std::vector<Remembered> by_index;
        std::vector<Guess> guesses; ///< By index too. Empty offline.
    };

    struct Head {
        Entity entity;
        std::uint64_t round = 0;
        float yaw = 0;
        float pitch = 0;
        std::uint32_t teleports = 0;
    };

    template <class Place>
    [[nodiscard]] Place drawn(const Track<Place>& track, Entity entity, const Place& now) const;
    template <class Place>
    void remember(Track<Place>& track, const World& simulation);
    template <class Place>
    void expect_correction(Track<Place>& track, const World& simulation, float dt);
    template <class Place>
    void correct(Track<Place>& track, const World& simulation, Tick depth);

    Track<Transform> flat_;
    Track<Transform3> solid_;
    std::vector<Head> heads_;
    std::uint64_t guess_round_ = 0;
    std::uint32_t snaps_ = 0;
    std::uint64_t round_ = 1;
    Tick tick_ = 0;
    float alpha_ = 1;
    bool in_3d_ = false;
};

} // namespace weft
