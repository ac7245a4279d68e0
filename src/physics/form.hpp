#pragma once

// A shape as the algorithms want it: checked, placed in the world, and holding nothing of the ECS.

#include "bounds_tree.hpp"
#include "lattice.hpp"
#include "pose.hpp"
#include "tile_solids.hpp"
#include "tolerances.hpp"

#include <weft/physics/shapes.hpp>
#include <weft/scene/tile_grid.hpp>

#include <string>

namespace weft::detail::physics {

/// The last three are terrain, which is made of many pieces. The rest are convex.
enum class FormKind : std::uint8_t { Circle, Capsule, Box, Polygon, Chain, Tiles, Region };

struct Region;

/// The rest of a polygon or of terrain, measured from its form's pose.
struct FormData {
    /// A polygon's go clockwise on screen, and normal `i` points out of the edge from point `i` to the next.
    std::vector<Vec2> points;
    std::vector<Vec2> normals;
    std::vector<Vec2> given; ///< A polygon's points as the game wrote them. Empty for terrain.
    Bounds bounds;
    bool loop = false;
    BoundsTree tree;   ///< Of a chain's segments.
    Chain given_chain; ///< As the game wrote it.
    TileGrid grid;
    Lattice lattice;
    TileSolids solids;
    const Region* region = nullptr;
};

/// Everything within `radius` of a core. That of a circle, a capsule or a box is the rectangle `half` about the pose:
/// a capsule's has no height, and a circle's is a point. A segment is a capsule with no radius.
struct Form {
    Pose pose;
    Vec2 half;
    float radius = 0;
    FormKind kind = FormKind::Circle;
    const FormData* data = nullptr; ///< Only for a polygon or terrain.

    [[nodiscard]] constexpr bool is_terrain() const { return kind >= FormKind::Chain; }
    [[nodiscard]] constexpr bool is_filled_terrain() const { return kind >= FormKind::Tiles; }
    [[nodiscard]] constexpr Form moved(Vec2 offset) const {
        Form form = *this;
        form.pose.position += offset;
        return form;
    }
};

[[nodiscard]] inline bool needs_data(const Geometry& shape) {
    return std::holds_alternative<Polygon>(shape) || std::holds_alternative<Chain>(shape) ||
           std::holds_alternative<Tiles>(shape);
}

/// Places `shape` on an entity at `pose`. Returns what is wrong with it, such as "its box has no size", or nothing.
/// `data` is given if the shape needs one. It may hold that of any earlier shape, whose work is reused where the
/// two are equal. `grid` is the entity's, if it has one.
[[nodiscard]] std::string make_form(const Geometry& shape, const Pose& pose, const TileGrid* grid, FormData* data,
                                    Form& form);

/// Anything smaller counts as nothing, since its inertia would vanish in a float.
inline constexpr float least_size = 1e-6F;

/// A few roundings of the largest coordinate. Points that are nearer than this are the same.
[[nodiscard]] double rounding_of(std::span<const Vec2> points);

/// A short cut to `make_form`, for a sound circle or sharp box that is centred on its entity. False for any other.
[[nodiscard]] inline bool make_plain_form(const Geometry& shape, const Pose& pose, Form& form) {
    const auto sound = [](float size) { return size >= least_size && size <= max_coordinate; };
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        if (!sound(circle->radius) || circle->center != Vec2{}) return false;
        form = {.pose = pose, .radius = circle->radius};
        return true;
    }
    const auto* box = std::get_if<Box>(&shape);
    if (box == nullptr || !sound(box->size.x) || !sound(box->size.y)) return false;
    if (box->center != Vec2{} || box->rotation != 0 || box->rounding != 0) return false;
    form = {.pose = pose, .half = box->size / 2, .kind = FormKind::Box};
    return true;
}

[[nodiscard]] Bounds bounds_from_data(const Form& form);

[[nodiscard]] inline Bounds bounds_of(const Form& form) {
    if (form.data != nullptr) return bounds_from_data(form);
    const Vec2 turn{math::abs(form.pose.turn.x), math::abs(form.pose.turn.y)};
    return Bounds::around(form.pose.position, {turn.x * form.half.x + turn.y * form.half.y + form.radius,
                                               turn.y * form.half.x + turn.x * form.half.y + form.radius});
}

/// How a convex form's area lies.
struct Bulk {
    float area = 0;
    Vec2 center;      ///< From the form's position, along the world's axes.
    float moment = 0; ///< The inertia about that centre at a density of 1.
    float inner = 0;  ///< From that centre to the nearest point of its edge.
    float outer = 0;  ///< And to the farthest.
};

[[nodiscard]] Bulk bulk_of(const Form& form);

} // namespace weft::detail::physics
