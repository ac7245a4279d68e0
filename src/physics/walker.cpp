#include "walker.hpp"

#include "ranges.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {
namespace {

std::string check_settings(const Character& character) {
    struct Range {
        const char* name;
        std::optional<float> value;
        float low = 0;
        float high = max_coordinate;
        const char* text = "from 0 to 1e9";
    };
    const Range ranges[] = {
        {"acceleration", character.acceleration},
        {"air_control", character.air_control},
        {"jump_height", character.jump_height},
        {"jump_release", character.jump_release, 0, 1, "from 0 to 1"},
        {"coyote_time", character.coyote_time},
        {"jump_buffer", character.jump_buffer},
        {"air_jumps", static_cast<float>(character.air_jumps), 0, math::infinity, "0 or more"},
        {"gravity_scale", character.gravity_scale, -1000, 1000, "from -1000 to 1000"},
        {"fall_gravity", character.fall_gravity, 0, 1000, "from 0 to 1000"},
        {"max_fall_speed", character.max_fall_speed},
        {"max_slope", character.max_slope, 0, 1.5F, "from 0 to 1.5 radians"},
        {"step_height", character.step_height},
        {"snap_distance", character.snap_distance},
        {"corner_slip", character.corner_slip},
        {"keep_ground_velocity", character.keep_ground_velocity, 0, 1, "from 0 to 1"},
        {"mass", character.mass},
        {"push_force", character.push_force, 0, math::infinity, "0 or more"},
    };
    for (const Range& range : ranges)
        if (range.value && !(*range.value >= range.low && *range.value <= range.high))
            return concat("its Character's ", range.name, " must be ", range.text);
    if (!in_range(character.move)) return "its Character's move must be finite, and no more than 1e9";
    return {};
}

bool is_sound(const CharacterState& state) {
    const CharacterMemory& memory = state.memory;
    return in_range(state.ground_velocity) && in_range(memory.foothold) &&
           in_range({memory.coyote_left, memory.buffer_left}) && math::is_finite(memory.jump_speed) &&
           length_squared(state.ground_normal) < 2 && length_squared(state.wall_normal) < 2 &&
           length_squared(memory.squeeze) < 2;
}

std::string check(const World& world, const Walker& walker) {
    if (world.has<Body>(walker.entity)) return "it has both a Character and a Body; remove one of them";
    if (!world.has<Transform>(walker.entity)) return "it has a Character but no Transform; add one";
    if (walker.limbs.empty()) return "its Character has no solid shape; give it a Collider that is not a trigger";
    for (const Limb& limb : walker.limbs)
        if (limb.form.is_terrain() || !(bulk_of(limb.form).area > 0))
            return "a Character's solid shapes must be circles, boxes, capsules or polygons";
    if (!is_finite(walker.velocity)) return "its Velocity is not finite";
    if (!is_sound(walker.state())) return "its Character's state is damaged; set it to {}";
    return check_settings(*walker.character);
}

Gait gait_of(const Step& step, const Walker& walker) {
    const Character& character = *walker.character;
    const float metre = step.tolerances.metre;
    Gait gait;

    const Vec2 pull = step.settings.gravity * character.gravity_scale;
    if (!character.top_down) {
        const Vec2 down = normalize(character.gravity_scale == 0 ? step.settings.gravity : pull);
        if (down != Vec2{}) gait.up = -down;
        gait.right = perpendicular(gait.up);
        gait.gravity = math::min(length(pull), max_coordinate);
    }
    gait.width = -walker.lowest(-gait.right) - walker.lowest(gait.right);
    gait.height = -walker.lowest(-gait.up) - walker.lowest(gait.up);

    float mass = 0;
    float thinnest = math::infinity;
    for (const Limb& limb : walker.limbs) {
        const Bulk bulk = bulk_of(limb.form);
        mass += bulk.area / (metre * metre) * limb.part->density;
        thinnest = math::min(thinnest, bulk.inner);
    }
    // Far from the origin, floats are too coarse for the usual skin.
    const float grain = math::max(math::abs(walker.center().x), math::abs(walker.center().y)) * 1e-6F;
    gait.skin = math::min(math::max(step.tolerances.slop / 2, grain), thinnest / 4);

    gait.acceleration = character.acceleration.value_or(100 * gait.height);
    gait.jump_height = character.jump_height.value_or(2.5F * gait.height);
    gait.max_fall_speed = character.max_fall_speed.value_or(25 * gait.height);
    gait.min_ground = math::cos(character.max_slope) - 1e-4F;
    gait.step_height = character.step_height.value_or(gait.height / 4);
    gait.snap_distance = character.snap_distance.value_or(gait.height / 4);
    gait.corner_slip = character.corner_slip.value_or(gait.width / 4);
    gait.mass = character.mass.value_or(mass);
    gait.push_force = character.push_force.value_or(5 * gait.mass * 9.8F * metre);
    return gait;
}

/// A polygon loses only its rounding, and stands off by the rest.
void shrink(Form& form, float skin) {
    const float from_radius = math::min(form.radius, skin);
    form.radius -= from_radius;
    if (form.kind == FormKind::Box) form.half -= Vec2{1, 1} * (skin - from_radius);
}

} // namespace

float lowest(const Form& form, Vec2 axis) {
    const Vec2 local = turned_back(axis, form.pose.turn);
    float least = -math::abs(local.x) * form.half.x - math::abs(local.y) * form.half.y;
    if (form.kind == FormKind::Polygon) {
        least = math::infinity;
        for (const Vec2 point : form.data->points) least = math::min(least, dot(point, local));
    }
    return dot(form.pose.position, axis) + least - form.radius;
}

float Walker::lowest(Vec2 axis) const {
    float least = math::infinity;
    for (const Limb& limb : limbs) least = math::min(least, physics::lowest(limb.form.moved(offset), axis));
    return least;
}

void read_walkers(const Step& step, const Layout& layout, std::vector<Walker>& walkers, std::vector<Limb>& limbs) {
    World& world = step.world;
    walkers.clear();
    limbs.clear();
    world.query<Character, Maybe<const Velocity>, Without<Paused>>().each(
        [&](Entity entity, Character& character, const Velocity* velocity) {
            walkers.push_back({.entity = entity, .character = &character});
            if (velocity != nullptr) walkers.back().velocity = velocity->linear;
        });
    if (walkers.empty()) return;
    std::ranges::sort(walkers, {}, [](const Walker& walker) { return walker.entity.index(); });

    const auto characters = world.query<With<Character>, Without<Paused>>();
    for (const Part& part : layout.parts())
        if (!part.trigger && characters.contains(part.owner)) limbs.push_back({part.form, &part});
    const auto owner_of = [](const Limb& limb) { return limb.part->owner.index(); };
    std::ranges::sort(limbs, {}, [&](const Limb& limb) { return std::tuple(owner_of(limb), limb.part); });

    for (Walker& walker : walkers) {
        const std::span<Limb> own = std::ranges::equal_range(limbs, walker.entity.index(), {}, owner_of);
        walker.limbs = own;
        // The layout has reported a shape that it left out.
        const bool reported = own.empty() && world.has<Collider>(walker.entity) &&
                              world.has<Transform>(walker.entity) && layout.parts_of(walker.entity).empty();
        if (std::string cause = check(world, walker); !cause.empty()) {
            if (!reported) step.faults.report(walker.entity, std::move(cause));
            walker.character = nullptr;
            continue;
        }
        walker.bounds = bounds_of(own.front().form);
        for (const Limb& limb : own) walker.bounds = walker.bounds.joined(bounds_of(limb.form));
        walker.gait = gait_of(step, walker);
        for (Limb& limb : own) shrink(limb.form, walker.gait.skin);
        walker.velocity = clamp_length(walker.velocity, step.tolerances.max_speed);
        walker.push_left = walker.gait.push_force * step.dt;
    }
    std::erase_if(walkers, [](const Walker& walker) { return walker.character == nullptr; });
}

} // namespace weft::detail::physics
