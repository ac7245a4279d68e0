#include "water.hpp"

namespace voxels {
namespace {

constexpr Tick ticks_for_each_cell = 10;

/// Air, or something that water washes away.
bool lets_water_in(const Voxels& land, IVec3 cell) {
    const BlockType& type = land.type_at(cell);
    return land.contains(cell) && !type.solid && !is_water(type);
}

/// Air, if there is none.
Block water_beside(const Voxels& land, IVec3 cell) {
    if (is_water(land.type_at(cell + above))) return land.get(cell + above);
    for (const IVec3 side : sideways)
        if (is_water(land.type_at(cell + side))) return land.get(cell + side);
    return voxel::air;
}

void run_water(Flow& flow, Voxels& land, const Time& time) {
    if (time.tick % ticks_for_each_cell != 0) return;
    for (const auto [cell, reach] : std::exchange(flow.leaks, {})) {
        const Block water = water_beside(land, cell);
        if (!water || !lets_water_in(land, cell)) continue;
        land.set(cell, water);
        if (lets_water_in(land, cell - above)) {
            flow.leaks.push_back({cell - above, reach});
        } else if (reach > 0) {
            for (const IVec3 side : sideways) flow.leaks.push_back({cell + side, reach - 1});
        }
    }
}

} // namespace

void add_water(Simulation& simulation) {
    simulation.world().insert_resource(Flow{});
    simulation.add_system<run_water>(Phase::Late);
}

} // namespace voxels
