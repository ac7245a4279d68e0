#include "solid_terrain.hpp"

#include "region.hpp"
#include "seams.hpp"
#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

/// How many cells away a buried form looks for a way out. From deeper than that it goes up.
constexpr int escape_cells = 8;

Vec2d grain_of(const Form& terrain) {
    const Region* region = terrain.data->region;
    return region != nullptr ? Vec2d{region->grain, region->grain} : widen(terrain.data->grid.cell_size);
}

std::optional<Piece> piece_holding(const FormData& data, Vec2d point) {
    if (data.region == nullptr) return tile_holding(data, point);
    return data.region->holds(point) ? std::optional(Piece{.id = ~0U}) : std::nullopt;
}

double distance_to(const Face& face, Vec2d point) {
    const double along = math::clamp(dot(point - face.from, face.tangent), 0, dot(face.to - face.from, face.tangent));
    return length(point - (face.from + face.tangent * along));
}

/// Rises from -2, for the most concave joint, to 2 for the most convex.
double bend(Vec2d tangent, Vec2d next) {
    return (1 - dot(tangent, next)) * (cross(tangent, next) < 0 ? -1 : 1);
}

} // namespace

std::optional<Neighbors> neighbors_in_solid(const Form& terrain, const Face& face,
                                            FunctionRef<bool(const Face& platform)> stands_on) {
    const Vec2d slack = grain_of(terrain) * (2 * tile_tolerance);
    const double tolerance = math::max(slack.x, slack.y);
    bool hidden = false;
    // `way` is 1 at the face's end, and -1 at its start.
    const auto neighbor_at = [&](Vec2d joint, Vec2d other_end, double way) {
        Vec2d tangent{};
        double least_bend = 3;
        each_face(terrain, {joint - slack, joint + slack}, [&](const Face& other) {
            if (distance_to(other, joint) > tolerance) return;
            const bool platform = other.piece.one_way && !face.piece.one_way;
            if (platform && !stands_on(other)) return;
            if (way * dot((way > 0 ? other.to : other.from) - joint, other.tangent) <= tolerance) {
                hidden = hidden || (platform && dot(other_end - joint, other.normal()) < -tolerance);
                return;
            }
            // Where tiles touch only at a corner two faces lead on, and the more concave one shuts the gap.
            const double turn = way > 0 ? bend(face.tangent, other.tangent) : bend(other.tangent, face.tangent);
            if (turn >= least_bend) return;
            least_bend = turn;
            tangent = other.tangent;
        });
        return tangent;
    };
    const Neighbors neighbors{neighbor_at(face.from, face.to, -1), neighbor_at(face.to, face.from, 1)};
    if (hidden) return {};
    return neighbors;
}

std::optional<Face> way_out_of(const Form& terrain, Vec2d point) {
    const std::optional<Piece> home = terrain.is_filled_terrain() ? piece_holding(*terrain.data, point) : std::nullopt;
    if (!home) return {};

    const Vec2d size = grain_of(terrain);
    const int most_cells = terrain.kind == FormKind::Tiles ? escape_cells : 2 * Region::grains;
    const double tolerance = tile_tolerance * math::min(size.x, size.y);
    const auto depth_in = [&](const Face& face) { return dot(face.from - point, face.normal()); };
    std::optional<Face> best;
    double nearest = widen(math::infinity);
    for (int cells = 1; cells <= most_cells && nearest > cells / 2.0 * math::min(size.x, size.y); cells *= 2) {
        each_face(terrain, {point - size * cells, point + size * cells}, [&](const Face& face) {
            const double apart = distance_to(face, point);
            if (face.piece.one_way || apart > nearest + tolerance) return;
            if (best && apart >= nearest - tolerance) {
                // Of two that are equally near, the one that it lies more squarely behind, and then the upper.
                const double deeper = depth_in(face) - depth_in(*best);
                if (deeper < -tolerance || (deeper <= tolerance && face.normal().y >= best->normal().y)) return;
            }
            nearest = math::min(nearest, apart);
            best = face;
        });
    }
    if (!best) {
        const Vec2d above = point - Vec2d{0, size.y * escape_cells};
        return Face(above, above + Vec2d{size.x, 0}, *home);
    }
    if (depth_in(*best) <= 0) return {};
    best->piece = *home;
    return best;
}

} // namespace weft::detail::physics
