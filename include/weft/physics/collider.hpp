#pragma once

#include <weft/core/error.hpp>
#include <weft/physics/shapes.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace weft {

/// A set of the 32 collision layers. In prefabs and saves it is text: "0 3 5", "all", "all but 2" or "none".
class Layers {
public:
    static constexpr const char* type_name = "weft::Layers";
    static constexpr bool stable_bytes = true; ///< A world's hash takes the bits, and never spells them out.

    static const Layers None, Default, All; // NOLINT(readability-identifier-naming): they read as enumerators.

    constexpr Layers() = default;
    constexpr explicit Layers(std::uint32_t bits) : bits_(bits) {}

    /// Bit `n` is layer `n`.
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

    [[nodiscard]] std::string to_text() const;
    /// Spaces or commas part the numbers. Throws for any other word.
    [[nodiscard]] static Layers from_text(std::string_view text);

    friend constexpr Layers operator|(Layers a, Layers b) { return Layers{a.bits_ | b.bits_}; }
    friend constexpr Layers operator&(Layers a, Layers b) { return Layers{a.bits_ & b.bits_}; }
    friend constexpr Layers operator~(Layers a) { return Layers{~a.bits_}; }
    friend constexpr bool operator==(Layers, Layers) = default;

private:
    std::uint32_t bits_ = 0;
};

inline constexpr Layers Layers::None{0};
inline constexpr Layers Layers::Default{1};
inline constexpr Layers Layers::All{0xffffffff};

/// The set of some layers, given by number or by an enum of yours: `layers(Layer::Ground, Layer::Enemy)`. Layer 0 is
/// `Layers::Default`. Throws for one that is not from 0 to 31.
template <class... Numbers>
[[nodiscard]] constexpr Layers layers(Numbers... numbers) {
    if ((... || (static_cast<std::uint64_t>(numbers) > 31))) throw Error("collision layers are numbered from 0 to 31");
    return (Layers::None | ... | Layers{1U << static_cast<std::uint32_t>(numbers)});
}

/// Gives an entity with a `Transform` a shape. It is part of the entity's `Body`, or else of its nearest ancestor's.
/// With no body it is a wall, or a trigger, wherever the game puts it. Two colliders meet only if each one's `mask`
/// holds a layer of the other.
struct Collider {
    static constexpr const char* type_name = "weft::Collider";

    Geometry shape;       ///< Left as it is, it is the entity's `Outline`.
    bool trigger = false; ///< Stops nothing and weighs nothing, but tells of what overlaps it.
    Layers layer = Layers::Default;
    Layers mask = Layers::All;
    float density = 1;     ///< Kilograms in a square metre.
    float friction = 0.6F; ///< A pair has the geometric mean of the two.
    float restitution = 0; ///< The part of its speed that a bounce keeps. A pair has the larger.
    bool one_way = false;  ///< Stops only what comes from above, which is its entity's -y.
    bool events = true;    ///< A pair sends `ContactBegan` and `ContactEnded` if both have this.
};

/// More colliders for one entity. An entity's parts are numbered from 0: its `Collider`, if it has one, and then these.
struct Compound {
    static constexpr const char* type_name = "weft::Compound";
    static constexpr int max_parts = 65'535;

    std::vector<Collider> parts;
};

} // namespace weft
