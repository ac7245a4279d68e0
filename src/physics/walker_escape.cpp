// How a character gets out of what it overlaps.

#include "crowd.hpp"

#include <tuple>

namespace weft::detail::physics {
namespace {

constexpr int max_nudges = 6;
constexpr int escape_directions = 16;
constexpr float farthest_escape = 64; ///< In the character's own sizes.

/// The overlap that most needs undoing, with that need as its distance.
std::optional<Obstacle> worst_overlap(const Crowd& crowd, const Walker& walker, Crowd::Pieces pieces) {
    const float skin = walker.gait.skin;
    std::optional<Obstacle> worst;
    crowd.overlaps(walker, walker.offset, skin, pieces, [&](Obstacle found) {
        const Part& part = *found.part;
        const bool is_ground = part.entity == walker.state().ground;
        if (found.one_way && (!is_ground || walker.character->drop || dot(found.normal, part.up) < one_way_cosine ||
                              found.distance < -skin - walker.ground_tilt))
            return;
        // The solver lets bodies sink in a little, and they would nudge it along for ever.
        const float wanted = !is_ground && is_dynamic(crowd.step.world, part) ? -crowd.step.tolerances.margin : skin;
        found.distance = wanted - found.distance;
        const auto rank = [](const Obstacle& o) {
            return std::tuple(-o.distance, o.part, o.limb, o.normal.x, o.normal.y);
        };
        if (found.distance > skin / 4 && (!worst || rank(found) < rank(*worst))) worst = found;
    });
    return worst;
}

/// How deep it would be in what will not get out of its way.
float depth_at(const Crowd& crowd, const Walker& walker, Vec2 offset) {
    float depth = 0;
    crowd.overlaps(walker, offset, walker.gait.skin, Crowd::Pieces::All, [&](const Obstacle& found) {
        if (!found.one_way && !is_dynamic(crowd.step.world, *found.part))
            depth = math::max(depth, walker.gait.skin - found.distance);
    });
    return depth;
}

bool is_buried(const Crowd& crowd, const Walker& walker) {
    Limb core = walker.limbs.front();
    core.form = {.pose = {.position = core.form.pose.position + bulk_of(core.form).center}, .radius = walker.gait.skin};
    Walker speck = walker;
    speck.limbs = {&core, 1};
    return depth_at(crowd, speck, walker.offset) > walker.gait.skin;
}

/// Looks in widening rings, from straight up round to straight down.
std::optional<Vec2> nearest_free_offset(const Crowd& crowd, const Walker& walker) {
    const Gait& gait = walker.gait;
    const auto is_free = [&](Vec2 offset) { return depth_at(crowd, walker, offset) < gait.skin / 4; };
    const float stride = math::min(gait.width, gait.height) / 4;
    const float limit = farthest_escape * math::max(gait.width, gait.height);
    for (float inner = 0; inner < limit;) {
        float outer = inner + math::max(stride, inner / 8);
        if (!(outer > inner)) break;
        for (int index = 0; index < escape_directions; ++index) {
            const int turns = index % 2 == 0 ? index / -2 : (index + 1) / 2;
            const Vec2 way = rotate(gait.up, math::tau * static_cast<float>(turns) / escape_directions);
            if (!is_free(walker.offset + way * outer)) continue;
            for (int halving = 0; halving < 10; ++halving) {
                const float middle = (inner + outer) / 2;
                (is_free(walker.offset + way * middle) ? outer : inner) = middle;
            }
            return walker.offset + way * outer;
        }
        inner = outer;
    }
    return {};
}

void nudge_out(Crowd& crowd, Walker& walker) {
    const Gait& gait = walker.gait;
    for (int nudge = 0; nudge < max_nudges; ++nudge) {
        const auto worst = worst_overlap(crowd, walker, Crowd::Pieces::Exposed);
        if (!worst) return;
        if (worst->part->entity == walker.memory().crusher && dot(worst->normal, walker.memory().squeeze) < 0) return;
        // Straight up out of the ground, or it would creep downhill.
        const bool lifts = !walker.character->top_down && gait.is_ground(worst->normal);
        const Vec2 before = walker.offset;
        force(crowd, walker, (lifts ? gait.up / dot(worst->normal, gait.up) : worst->normal) * worst->distance, {});
        if (distance(before, walker.offset) < gait.skin / 16) return;
    }
}

} // namespace

void get_clear(Crowd& crowd, Walker& walker) {
    CharacterState& state = walker.state();
    const Gait& gait = walker.gait;
    float depth = 0;
    if (worst_overlap(crowd, walker, Crowd::Pieces::All)) {
        nudge_out(crowd, walker);
        depth = depth_at(crowd, walker, walker.offset);
    }
    if (depth <= 2 * gait.skin) {
        if (!state.crushed) state.memory.crusher = {};
        return;
    }
    // This is the one move that is not swept, so it is only for a character that has no right side to be on.
    if (!state.memory.crusher && (walker.just_placed || (!walker.was_crushed && is_buried(crowd, walker)))) {
        if (const auto offset = nearest_free_offset(crowd, walker)) {
            crowd.place(walker, *offset);
            walker.just_placed = true;
            walker.escaped = true;
            return;
        }
    }
    state.crushed |= !walker.held_by_body || depth > math::min(gait.width, gait.height) / 2;
}

} // namespace weft::detail::physics
