#include "tile_solids.hpp"

#include "ranges.hpp"

#include <weft/core/text.hpp>

namespace weft::detail::physics {
namespace {

/// In cells. Every search of a grid looks as far as its largest shape reaches.
constexpr int farthest_overhang = 64;

/// Puts what all but touches the picture's border on it, so that it meets its neighbour exactly.
float snapped(float part) {
    if (math::abs(widen(part)) <= tile_tolerance) return 0;
    return math::abs(widen(part) - 1) <= tile_tolerance ? 1 : part;
}

Laying laying_of(const TileShape& shape, Tile tile, Vec2 cell_size) {
    Rect picture = shape.picture.value_or(Rect{{}, cell_size});
    if (!shape.picture && tile.sixths == 0) {
        picture.size = cell_size = {1, 1};
    } else if (!shape.picture && tile.transpose) {
        // That which fills the cell once it is transposed.
        picture = {{0, cell_size.y - cell_size.x}, {cell_size.y, cell_size.x}};
    }
    const LaidPicture laid = lay(tile, picture);
    const auto in_parts = [&](Vec2 v) {
        return Vec2d{widen(v.x) / widen(cell_size.x), widen(v.y) / widen(cell_size.y)};
    };
    Laying laying{in_parts(laid.origin), in_parts(laid.across), in_parts(laid.down)};
    laying.mirrored = cross(laying.across, laying.down) < 0;
    return laying;
}

/// Adds its pieces, or says what is wrong with it.
const char* cut_polygon(std::vector<Vec2> points, const Laying& upright, std::vector<ConvexPiece>& pieces) {
    for (Vec2& point : points) {
        point = {snapped(point.x), snapped(point.y)};
        const Vec2d place = upright.point(widen(point));
        const auto is_near = [](double part) { return part >= -farthest_overhang && part <= 1 + farthest_overhang; };
        if (!in_range(point) || !is_near(place.x) || !is_near(place.y))
            return "has a point that is NaN or more than 64 cells away; measure them from (0, 0) to (1, 1)";
    }
    const std::size_t before = pieces.size();
    if (!cut_into_convex(points, pieces)) return "crosses itself more than a thousand times; draw it again";
    return pieces.size() > before ? nullptr : "has no area; give it at least 3 points that are not on one line";
}

bool is_whole_cell(const ConvexPiece& piece, const Laying& laying) {
    return piece.size() == 4 && std::ranges::all_of(piece, [&](Vec2d corner) {
               const Vec2d part = laying.point(corner);
               return (part.x == 0 || part.x == 1) && (part.y == 0 || part.y == 1);
           });
}

void find_layings(const TileShape& shape, Vec2 cell_size, TileSolid& solid) {
    for (std::size_t index = 0; index < solid.layings.size(); ++index) {
        const Tile tile{1, (index & 1U) != 0, (index & 2U) != 0, (index & 4U) != 0,
                        static_cast<std::uint8_t>(index / 8)};
        Laying& laying = solid.layings[index] = laying_of(shape, tile, cell_size);
        CellArea& area = laying.area;
        area.low = area.high = laying.point(solid.pieces[0][0]);
        for (const ConvexPiece& piece : solid.pieces)
            for (const Vec2d corner : piece) area = area.joined({laying.point(corner), laying.point(corner)});
        laying.within =
            tile.sixths == 0 && math::min(area.low.x, area.low.y) >= 0 && math::max(area.high.x, area.high.y) <= 1;
        laying.full =
            laying.within && !solid.one_way &&
            std::ranges::any_of(solid.pieces, [&](const ConvexPiece& each) { return is_whole_cell(each, laying); });
    }
}

/// Leaves out the polygons that are not sound, and calls `refuse` with what is wrong with each.
std::vector<ConvexPiece> pieces_of(const TileShape& shape, Vec2 cell_size, FunctionRef<void(const char*)> refuse) {
    std::vector<ConvexPiece> pieces;
    const Laying upright = laying_of(shape, {}, cell_size);
    const auto sound_side = [](double part) { return part >= tile_tolerance && part <= 4 * farthest_overhang; };
    const bool sound_picture = sound_side(upright.across.x) && sound_side(upright.down.y);
    std::size_t points = 0;
    for (const std::vector<Vec2>& polygon : shape.polygons) {
        points += polygon.size();
        if (!sound_picture)
            refuse("is part of a picture whose size is NaN, not above 0, or over 256 cells");
        else if (points > max_drawn_points)
            refuse("takes the tile beyond 8192 points; draw it with fewer");
        else if (const char* fault = cut_polygon(polygon, upright, pieces))
            refuse(fault);
    }
    return pieces;
}

} // namespace

TileSolids::TileSolids(const TileGrid& grid) {
    std::size_t refused = 0;
    grid.each_shape([&](std::uint32_t id, const TileShape& shape) {
        TileSolid solid{.one_way = shape.one_way};
        solid.pieces = pieces_of(shape, grid.cell_size, [&](const char* fault) {
            if (refused++ == 0) problem = concat("a polygon of its tile ", id, ' ', fault);
        });
        if (solid.pieces.empty()) return;
        solid.edges = exposed_edges(solid.pieces, tile_tolerance);
        find_layings(shape, grid.cell_size, solid);

        if (solids.empty()) reach = solid.layings[0].area;
        for (const Laying& laying : solid.layings) reach = reach.joined(laying.area);
        any_overhang = any_overhang || !std::ranges::all_of(std::span(solid.layings).first(8), &Laying::within);
        any_one_way = any_one_way || solid.one_way;
        ids.push_back(id);
        solids.push_back(std::move(solid));
    });
    if (refused > 1) problem += concat(" (", refused, " polygons are left out in all)");
}

} // namespace weft::detail::physics
