#include "building.hpp"

#include "bodies.hpp"
#include "hotbar.hpp"
#include "water.hpp"

namespace voxels {
namespace {

constexpr double arm_reach = 6;
constexpr float seconds_between_repeats = 0.25F;

using Bodies = Query<const Body, const Transform3>;

bool acts_now(Action action, Tick& next, const Input& input, const Time& time) {
    if (!input.pressed(action) && !(input.held(action) && time.tick >= next)) return false;
    next = tick_after(seconds_between_repeats, time);
    return true;
}

bool gives_way(const BlockType& type) {
    return !type.block || type.has_tag("replaceable");
}

/// Takes whatever needed its support with it.
void break_block(IVec3 cell, Voxels& land, Flow& flow, EventWriter<Happening>& happenings) {
    if (land.type_at(cell).has_tag("unbreakable")) return;
    do {
        happenings.send({What::Break, raised(foot_of(cell), 0.5F), land.get(cell)});
        land.set(cell, voxel::air);
        flow.leaks.push_back({cell});
        cell += above;
    } while (land.type_at(cell).has_tag("needs_support"));
}

bool has_room(const BlockType& type, IVec3 cell, const Voxels& land, const Bodies& bodies) {
    const BlockType& present = land.type_at(cell);
    if (!land.contains(cell) || !gives_way(present) || present.block == type.block) return false;
    if (type.has_tag("needs_support") && (!land.type_at(cell - above).solid || is_water(present))) return false;
    for (auto [entity, body, place] : bodies)
        if (type.solid && voxel::overlaps(body.box_at(place.position), cell)) return false;
    return true;
}

void place_block(Block block, const voxel::BlockHit& against, Voxels& land, const Bodies& bodies,
                 EventWriter<Happening>& happenings) {
    const IVec3 cell = gives_way(land.types()[against.block]) ? against.cell : against.cell + against.normal;
    if (!can_be_held(land, block) || !has_room(land.types()[block], cell, land, bodies)) return;
    land.set(cell, block);
    happenings.send({What::Place, raised(foot_of(cell), 0.5F), block});
}

void build(Query<Builder, Hotbar, const FirstPerson, const Transform3> builders, Bodies bodies, Voxels& land,
           Flow& flow, const Input& input, const Time& time, EventWriter<Happening> happenings) {
    for (auto [entity, builder, hotbar, head, place] : builders) {
        const bool breaks = acts_now(Action::Break, builder.next_break, input, time);
        const bool places = acts_now(Action::Place, builder.next_place, input, time);
        const bool picks = input.pressed(Action::Pick);
        if (!breaks && !places && !picks) continue;
        const std::optional<voxel::BlockHit> hit = aim(land, head.eye_place(place));
        if (!hit) continue;
        if (picks && can_be_held(land, hit->block)) hotbar.take(hit->block);
        if (breaks)
            break_block(hit->cell, land, flow, happenings);
        else if (places)
            place_block(hotbar.held(), *hit, land, bodies, happenings);
    }
}

} // namespace

std::optional<voxel::BlockHit> aim(const Voxels& land, const Transform3& eye) {
    return voxel::cast_ray(land, eye.position, eye.forward(), arm_reach,
                           [](const BlockType& type) { return type.block && !is_water(type); });
}

void add_building(Simulation& simulation) {
    simulation.add_system<build>(Phase::Late, {.when = weft::in_state(Screen::Playing)});
}

} // namespace voxels
