#pragma once

// What a level is furnished with. A property of an object in Tiled fills the field of the same name.

#include "common.hpp"

namespace platformer {

/// A polyline or a polygon that was drawn in the map, as a line through the world.
class Route {
public:
    Route(const weft::Outline& outline, const Transform& transform);

    [[nodiscard]] bool loops() const { return loops_; }
    [[nodiscard]] float length() const { return length_; }
    [[nodiscard]] Vec2 at(float distance) const;

private:
    std::vector<Vec2> points_;
    float length_ = 0;
    bool loops_ = false;
};

/// Goes to and fro along a polyline, or round a polygon.
struct Mover {
    Entity route;
    float pace = 40;   ///< Pixels a second, on average.
    float rest = 0.5F; ///< Seconds at each end of a polyline.
    float lap = 0;     ///< How far through a round trip it is, from 0 to 1.
    float heading = 0; ///< Its last step to the right.
};

struct Spring {
    float height = 104;
};

/// One that is lost down a pit comes back, since the way on may need it.
struct Crate {
    std::optional<Vec2> home;
};

enum class Gift { Coin, Gem, Heart };

struct Pickup {
    Gift gift = Gift::Coin;
};

/// Read while the hero stands by it.
struct Sign {
    std::string text;
};

/// A tile layer of false walls, which fades while the hero is behind it.
struct Veil {
    float opacity = 1;
};

void add_props(weft::App& app);

} // namespace platformer
