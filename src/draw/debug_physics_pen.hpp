#pragma once

#include "debug_view.hpp"

#include <weft/draw/debug_physics.hpp>
#include <weft/physics/shapes.hpp>
#include <weft/scene/outline.hpp>
#include <weft/scene/tile_grid.hpp>

namespace weft::detail {

/// Where an entity is drawn. Physics knows no scale.
struct DrawnPlace {
    Vec2 position;
    float rotation = 0;
    Vec2 turn = direction(rotation);

    [[nodiscard]] Vec2 apply(Vec2 point) const { return position + turn * point.x + perpendicular(turn) * point.y; }
};

/// Draws in one view. It takes places in the world, and passes over whatever is out of view or not a number.
class PhysicsPen {
public:
    PhysicsPen(Canvas& canvas, const DebugView& view, const debug::PhysicsOptions& options);

    void shape(const Circle& circle, const DrawnPlace& place, Color color);
    void shape(const Box& box, const DrawnPlace& place, Color color);
    void shape(const Capsule& capsule, const DrawnPlace& place, Color color);
    void shape(const Polygon& polygon, const DrawnPlace& place, Color color);
    void shape(const Segment& segment, const DrawnPlace& place, Color color);
    void shape(const Chain& chain, const DrawnPlace& place, Color color);
    void shape(const Figure& figure, const DrawnPlace& place, Color color);
    void tiles(const TileGrid& grid, const DrawnPlace& place, Color color, Color one_way_color);

    // Sizes here are in line widths.
    void line(Vec2 from, Vec2 to, Color color, float width = 1);
    void dot(Vec2 at, Color color, float radius);
    void ring(Vec2 at, Color color, float radius);
    void stroke(Vec2 from, Vec2 heading, Color color, float length);
    void coil(Vec2 from, Vec2 to, Color color);
    /// Draws nothing if it would be too short to show a direction.
    void arrow(Vec2 from, Vec2 to, Color color);

private:
    [[nodiscard]] Vec2 on_screen(Vec2 point) const { return eye_.apply((point - center_) * zoom_); }
    [[nodiscard]] bool shows(std::span<const Vec2> points, float margin = 0) const;

    /// Returns whether it shows.
    bool rounded_box(Vec2 center, Vec2 size, float rotation, float rounding, Color color);
    /// Of `points_`, which are on the screen.
    void outline(Color color);
    void round_corners(float radius);
    void sampled_tiles(const TileGrid& grid, const DrawnPlace& place, IVec2 first, IVec2 last, Color color);

    Canvas* canvas_;
    const debug::PhysicsOptions* options_;
    Rect viewport_;
    Rect seen_; ///< Of the world.
    Vec2 center_;
    float zoom_;
    DrawnPlace eye_; ///< Where `center_` is on the screen, and how the world is turned there.
    std::vector<Vec2> points_;
    std::vector<Vec2> corners_;
};

} // namespace weft::detail
