#pragma once

// Ropes and cloth: particles that links hold at their distances. They are pushed by colliders, and push nothing back.

#include <weft/ecs/entity.hpp>
#include <weft/physics/collider.hpp>

#include <optional>

namespace weft {

struct VerletParticle {
    static constexpr const char* type_name = "weft::VerletParticle";

    Vec2 position; ///< In the world.
    Vec2 velocity;
    float mass = 1; ///< Only its ratio to the others' matters.
};

struct VerletLink {
    static constexpr const char* type_name = "weft::VerletLink";

    std::uint32_t a = 0; ///< Places in `Verlet::particles`.
    std::uint32_t b = 0;
    float length = 0;
};

/// Holds a particle at a point, which the game may move.
struct VerletPin {
    static constexpr const char* type_name = "weft::VerletPin";

    std::uint32_t particle = 0;
    Vec2 point; ///< Measured from the `Transform` of `entity`, scale included, or in the world if there is none.
    Entity entity;
};

/// A rope, a cloth or any other web. Change any of it at any time. A step costs O(particles + links) for each pass.
struct Verlet {
    static constexpr const char* type_name = "weft::Verlet";
    static constexpr int max_pass_rate = 20'000;

    std::vector<VerletParticle> particles;
    std::vector<VerletLink> links;
    std::vector<VerletPin> pins;
    /// The particles are measured from this entity's `Transform`, as suits a prefab. The next step puts them in the
    /// world, with the pins that have no entity, and clears this.
    bool local = false;

    float gravity_scale = 1;
    Vec2 acceleration;    ///< Besides gravity.
    Vec2 wind;            ///< The velocity of the air.
    float damping = 0.5F; ///< Speed through the air falls by a factor of e in 1 / damping seconds.

    float hertz = 0; ///< How fast one particle would bounce on one link. 0 is as stiff as `pass_rate` allows.
    int pass_rate =
        960; ///< Passes over the links in a second, at any tick rate. Twice as many stretch a quarter as far.
    float tear_ratio = 0; ///< A link tears after a whole tick at this many times its length. 0 is never.

    Layers mask = Layers::All; ///< The colliders that stop the particles. Triggers and this entity's own never do.
    float radius = 0;          ///< Of a particle. It acts as at least a hundredth of a metre.
    float friction = 0.6F;     ///< Against a collider it is the geometric mean of the two.

    /// Links two particles at their present distance. Throws if either is not there.
    void link(std::uint32_t a, std::uint32_t b);
    /// Pins a particle where it now is. Throws if it is not there.
    void pin(std::uint32_t particle);
    /// Moves every particle, and the pins that have no entity, without a jerk: for when what it hangs from teleports.
    void move_by(Vec2 offset);
};

/// An event: this link has just been removed from the entity's `Verlet`.
struct VerletTore {
    static constexpr const char* type_name = "weft::VerletTore";

    Entity entity;
    VerletLink link;
};

struct RopeOptions {
    Vec2 from;
    Vec2 to;
    int links = 16;
    std::optional<float> length; ///< Unset, it is the distance between the ends. A longer rope starts with a sag.
    bool pin_from = true;
    bool pin_to = false;
};

/// Its particles are in order from `from` to `to`. Throws unless there are from 1 to a million links, and a length.
[[nodiscard]] Verlet make_rope(const RopeOptions& options);

struct ClothOptions {
    Vec2 top_left;
    Vec2 size;
    int columns = 16; ///< Of particles.
    int rows = 16;
    int pin_every = 1;   ///< Pins both top corners, and the top of every so many columns. 0 pins nothing.
    bool braced = false; ///< Links the diagonals too, so that it keeps its shape like a jelly.
};

/// Its particles are row by row. Throws unless it has a size, at least two columns and rows, and at most a million
/// particles.
[[nodiscard]] Verlet make_cloth(const ClothOptions& options);

} // namespace weft
