#include <weft/ai/systems.hpp>

#include "steering/steer.hpp"

#include <weft/ai/path.hpp>
#include <weft/ai/trees.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

struct AiAdded {
    static constexpr bool view = true;
};

} // namespace

void add_ai(Simulation& simulation) {
    using namespace detail::steering;
    if (simulation.view().try_resource<AiAdded>() != nullptr) return;
    simulation.view().insert_resource(AiAdded{});
    add_scene_systems(simulation);
    detail::add_tree_systems(simulation);
    // Physics enrols bodies at -2, and everything moves at -1.
    simulation.add_system<search_paths>(Phase::Physics, {.priority = -3, .name = "weft::search_paths"});
    simulation.add_system<update_flow_fields>(Phase::Physics, {.priority = -3, .name = "weft::update_flow_fields"});
    simulation.add_system<steer>(Phase::Physics, {.priority = -3, .name = "weft::steer"});
    simulation.add_system<keep_within_bounds>(Phase::Physics, {.name = "weft::keep_within_bounds"});
}

} // namespace weft
