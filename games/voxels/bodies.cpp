#include "bodies.hpp"

namespace voxels {
namespace {

constexpr float fastest_fall = 55;
constexpr float hard_landing = 10;
constexpr float splashing_speed = 4;
/// Of the space around the blocks in which a body may be.
constexpr double margin = 64;

float immersion_of(const Voxels& land, const Body& body, DVec3 feet) {
    const double top = raised(feet, body.size.y).y;
    double depth = 0;
    for (IVec3 cell = weft::floor_to_int(feet); cell.y < top; ++cell.y)
        if (is_water(land.type_at(cell)))
            depth += math::min<double>(top, cell.y + 1) - math::max<double>(feet.y, cell.y);
    return static_cast<float>(depth) / body.size.y;
}

void keep_in_the_world(const Voxels& land, Transform3& place) {
    constexpr double edge = voxel::max_cell - margin;
    DVec3& feet = place.position;
    feet = {math::clamp(feet.x, -edge, edge), math::min(feet.y, land.terrain().height + margin),
            math::clamp(feet.z, -edge, edge)};
    if (feet.y >= -margin) return;
    const IVec3 cell = weft::floor_to_int(feet);
    place.teleport(foot_of({cell.x, land.height_at({cell.x, cell.z}), cell.z}));
}

void move_bodies(Query<Body, Transform3> bodies, const Voxels& land, const Time& time,
                 EventWriter<Happening> happenings) {
    for (auto [entity, body, place] : bodies) {
        if (!body.flying && !body.swimming())
            body.velocity.y = math::max(body.velocity.y - gravity * time.dt, -fastest_fall);
        const float fall = -body.velocity.y;

        const voxel::Moved moved = voxel::move_box(land, body.box_at(place.position), body.velocity * time.dt);
        place.position = raised(moved.center, -body.size.y / 2);
        keep_in_the_world(land, place);
        if (moved.blocked.x != 0) body.velocity.x = 0;
        if (moved.blocked.y != 0) body.velocity.y = 0;
        if (moved.blocked.z != 0) body.velocity.z = 0;
        body.grounded = moved.blocked.y < 0;
        body.at_wall = moved.blocked.x != 0 || moved.blocked.z != 0;
        if (body.grounded && fall > hard_landing)
            happenings.send({What::Land, place.position, block_under(land, place.position)});

        const bool was_dry = std::exchange(body.immersion, immersion_of(land, body, place.position)) == 0;
        if (was_dry && body.immersion > 0 && fall > splashing_speed) happenings.send({What::Splash, place.position});
    }
}

} // namespace

void drive(Body& body, Vec3 wanted, float acceleration, const Time& time) {
    body.velocity += weft::clamp_length(level(wanted - body.velocity), acceleration * time.dt);
}

bool fits_ahead(const Voxels& land, const Body& body, DVec3 feet, Vec3 way, int height) {
    const DVec3 there = DVec3{feet.x, static_cast<double>(height), feet.z} + weft::to_dvec3(way * 0.5F);
    return !voxel::overlaps(land, body.box_at(there));
}

Block block_under(const Voxels& land, DVec3 feet) {
    return land.get(weft::floor_to_int(raised(feet, -0.5F)));
}

void add_bodies(Simulation& simulation) {
    simulation.add_system<move_bodies>(Phase::Physics);
}

} // namespace voxels
