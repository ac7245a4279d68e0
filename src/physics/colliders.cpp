#include "layout.hpp"
#include "ranges.hpp"
#include "terrain.hpp"
#include "tolerances.hpp"

#include <weft/core/text.hpp>
#include <weft/physics/body.hpp>
#include <weft/physics/character.hpp>
#include <weft/physics/colliders.hpp>
#include <weft/physics/settings.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>
#include <tuple>

namespace weft {

using namespace detail::physics;

namespace {

/// A one-way collider stops a cast only where it faces upwards by more than this cosine.
constexpr float least_upward = 0.01F;

void require_in_range(Vec2 point, std::string_view query) {
    if (in_range(point)) return;
    throw Error(concat("Colliders::", query, " was given the point (", point.x, ", ", point.y,
                       "), but coordinates must be numbers within a billion of 0"));
}

Form point_at(Vec2 point, std::string_view query) {
    require_in_range(point, query);
    return {.pose = {point}};
}

/// The result points into `data`.
Form form_at(const Geometry& shape, float rotation, Vec2 position, FormData& data, std::string_view query) {
    require_in_range(position, query);
    if (std::holds_alternative<Chain>(shape) || std::holds_alternative<Tiles>(shape))
        throw Error(concat("Colliders::", query, " takes only convex shapes, not a Chain or Tiles"));
    Form form;
    const std::string problem = make_form(shape, {position, turn_of(rotation)}, nullptr, &data, form);
    if (!problem.empty()) throw Error(concat("Colliders::", query, " cannot use this shape: ", problem));
    return form;
}

bool passes(const ColliderFilter& filter, const Part& part) {
    return (filter.triggers || !part.trigger) && part.entity != filter.ignore && part.owner != filter.ignore;
}

std::optional<IVec2> cell_of(const Part& part, const Piece& piece) {
    return part.form.kind == FormKind::Tiles ? std::optional(piece.cell) : std::nullopt;
}

/// Whether solid tiles lie all round a point. On a seam between two, it is deep in neither.
bool is_buried(const Form& tiles, Vec2 point, float slop) {
    return std::ranges::all_of(std::array<Vec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}, [&](Vec2 aside) {
        bool solid = false;
        overlap_pieces(tiles, {.pose = {point + turned(aside, tiles.pose.turn) * slop}}, 0,
                       [&](const Piece& piece, const Manifold&) { solid = solid || !piece.one_way; });
        return solid;
    });
}

/// What a form overlaps of one part before it moves.
struct Start {
    std::optional<PieceHit> inside; ///< The piece that it is deepest in, if that is solid and more than touched.
    bool within_one_way = false;
};

Start start_of(const Part& part, const Form& mover, float slop) {
    Start start;
    float least_gap = math::infinity;
    overlap_pieces(part.form, mover, 0, [&](const Piece& piece, const Manifold& manifold) {
        const float gap = manifold.gaps[manifold.deepest()];
        if (part.one_way || piece.one_way) {
            start.within_one_way = start.within_one_way || gap < -slop;
        } else if (!start.inside || std::tie(gap, piece.id) < std::tie(least_gap, start.inside->piece.id)) {
            least_gap = gap;
            start.inside = {{0, manifold.points[manifold.deepest()], manifold.normal}, piece};
        }
    });
    const auto buried = [&] {
        return part.form.kind == FormKind::Tiles &&
               is_buried(part.form, mover.pose.position + bulk_of(mover).center, slop);
    };
    if (start.inside && least_gap >= -slop && !buried()) start.inside.reset();
    return start;
}

bool is_point(const Form& form) {
    return form.kind == FormKind::Circle && form.radius == 0;
}

std::optional<RayHit> cast_at(const Part& part, const Form& mover, Vec2 motion, float slop) {
    const Start start = bounds_of(part.form).overlaps(bounds_of(mover)) ? start_of(part, mover, slop) : Start{};
    const auto stops = [&](const Piece& piece, const Hit& hit) {
        if (!part.one_way && !piece.one_way) return true;
        return dot(hit.normal, part.up) > least_upward && !(start.within_one_way && hit.fraction == 0);
    };
    std::optional<PieceHit> found = start.inside;
    if (!found && motion != Vec2{}) found = sweep_pieces(part.form, mover, motion, 0, stops);
    if (!found) return {};
    const auto& [hit, piece] = *found;
    const Vec2 point = is_point(mover) && hit.fraction == 0 ? mover.pose.position : hit.point;
    return RayHit{part.entity,         part.owner, part.number, point, hit.normal, hit.fraction * length(motion),
                  cell_of(part, piece)};
}

bool is_nearer(const RayHit& a, const RayHit& b) {
    return std::tuple(a.distance, a.entity.index(), a.part) < std::tuple(b.distance, b.entity.index(), b.part);
}

} // namespace

struct Colliders::State {
    Layout layout;
    Faults faults; ///< Only the step tells of them.
    float slop = 0;

    void cast(const Form& mover, Vec2 motion, const ColliderFilter& filter,
              FunctionRef<void(const RayHit&)> visit) const {
        layout.search_along(bounds_of(mover).grown(slop), motion, filter.mask, [&](PartIndex index) {
            const Part& part = layout.parts()[index];
            if (!passes(filter, part)) return;
            if (const std::optional<RayHit> hit = cast_at(part, mover, motion, slop)) visit(*hit);
        });
    }

    [[nodiscard]] std::optional<RayHit> nearest(const Form& mover, Vec2 motion, const ColliderFilter& filter) const {
        std::optional<RayHit> best;
        cast(mover, motion, filter, [&](const RayHit& hit) {
            if (!best || is_nearer(hit, *best)) best = hit;
        });
        return best;
    }

    [[nodiscard]] std::vector<Overlap> overlaps(const Form& form, const ColliderFilter& filter) const {
        std::vector<Overlap> found;
        layout.search(bounds_of(form), filter.mask, [&](PartIndex index) {
            const Part& part = layout.parts()[index];
            if (!passes(filter, part)) return;
            overlap_pieces(part.form, form, 0, [&](const Piece& piece, const Manifold& manifold) {
                const float gap = manifold.gaps[manifold.deepest()];
                if (gap == 0 && !is_point(form)) return;
                const Vec2 point = is_point(form) ? form.pose.position : manifold.points[manifold.deepest()];
                found.push_back({part.entity, part.owner, part.number, point, manifold.normal, math::abs(gap),
                                 cell_of(part, piece)});
            });
        });
        // Of the segments of a chain, or the pieces of a region or of one tile, only the deepest is kept.
        const auto place = [](const Overlap& overlap) {
            const IVec2 cell = overlap.cell.value_or(IVec2{});
            return std::tuple(overlap.entity.index(), overlap.part, cell.y, cell.x);
        };
        std::ranges::sort(found, {}, [&](const Overlap& o) {
            return std::tuple(place(o), -o.depth, o.point.x, o.point.y, o.normal.x, o.normal.y);
        });
        found.erase(std::ranges::unique(found, {}, place).begin(), found.end());
        return found;
    }
};

Colliders::Colliders() : state_(std::make_unique<State>()) {}
Colliders::Colliders(Colliders&&) noexcept = default;
Colliders& Colliders::operator=(Colliders&&) noexcept = default;
Colliders::~Colliders() = default;

Colliders::Colliders(const World& world) : Colliders() {
    update(world);
}

void Colliders::update(const World& world) {
    const auto* settings = world.try_resource<PhysicsSettings>();
    // It is for the step to refuse a scale that is out of range.
    const bool scaled = settings != nullptr && settings->length_scale > 0 && settings->length_scale <= max_coordinate;
    state_->slop = Tolerances{scaled ? settings->length_scale : PhysicsSettings{}.length_scale}.slop;
    state_->faults.clear();
    state_->layout.read(world, state_->faults);
    state_->layout.prepare_searches();
}

std::optional<RayHit> Colliders::cast_ray(Vec2 from, Vec2 to, const ColliderFilter& filter) const {
    require_in_range(to, "cast_ray");
    return state_->nearest(point_at(from, "cast_ray"), to - from, filter);
}

std::vector<RayHit> Colliders::cast_ray_all(Vec2 from, Vec2 to, const ColliderFilter& filter) const {
    require_in_range(to, "cast_ray_all");
    std::vector<RayHit> hits;
    state_->cast(point_at(from, "cast_ray_all"), to - from, filter, [&](const RayHit& hit) { hits.push_back(hit); });
    std::ranges::sort(hits, is_nearer);
    return hits;
}

std::optional<RayHit> Colliders::cast_shape(const Geometry& shape, Vec2 from, Vec2 to,
                                            const ColliderFilter& filter) const {
    return cast_shape(shape, 0, from, to, filter);
}

std::optional<RayHit> Colliders::cast_shape(const Geometry& shape, float rotation, Vec2 from, Vec2 to,
                                            const ColliderFilter& filter) const {
    require_in_range(to, "cast_shape");
    FormData data;
    return state_->nearest(form_at(shape, rotation, from, data, "cast_shape"), to - from, filter);
}

std::vector<Overlap> Colliders::at(Vec2 point, const ColliderFilter& filter) const {
    return state_->overlaps(point_at(point, "at"), filter);
}

std::vector<Overlap> Colliders::overlapping(const Rect& area, const ColliderFilter& filter) const {
    require_in_range(area.position, "overlapping");
    require_in_range(area.bottom_right(), "overlapping");
    const Vec2 half = area.size / 2;
    if (half.x <= 0 || half.y <= 0) return {};
    return state_->overlaps({.pose = {area.center()}, .half = half, .kind = FormKind::Box}, filter);
}

std::vector<Overlap> Colliders::overlapping(const Geometry& shape, Vec2 position, const ColliderFilter& filter) const {
    return overlapping(shape, 0, position, filter);
}

std::vector<Overlap> Colliders::overlapping(const Geometry& shape, float rotation, Vec2 position,
                                            const ColliderFilter& filter) const {
    FormData data;
    return state_->overlaps(form_at(shape, rotation, position, data, "overlapping"), filter);
}

SystemParam<Colliders>::SystemParam(SystemSetup& setup) : world_(&setup.world(Role::Simulation)) {
    // All that a layout reads, of any entity: a collider's ancestors may be disabled.
    using Reads = detail::QueryOf<Maybe<const Transform>, Maybe<const Collider>, Maybe<const Compound>,
                                  Maybe<const TileGrid>, Maybe<const Outline>, Maybe<const Body>,
                                  Maybe<const Character>, Maybe<const Parent>, Maybe<const Disabled>>;
    setup.use_query(Role::Simulation, Reads::shape);
    setup.use_resource(type_of<PhysicsSettings>(), SystemSetup::Access::Read);
    // This makes the layout's own queries, which cannot be done once systems run side by side.
    colliders_.update(*world_);
}

const Colliders& SystemParam<Colliders>::get() {
    colliders_.update(*world_);
    return colliders_;
}

} // namespace weft
