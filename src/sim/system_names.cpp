#include <weft/sim/detail/system_names.hpp>

#include <weft/core/text.hpp>
#include <weft/core/value.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::detail {

std::vector<std::string> tick_system_names(Simulation& simulation) {
    simulation.schedule().prepare();
    std::vector<std::string> systems;
    for (const SystemTiming& system : simulation.schedule().timings())
        if (system.phase != Phase::Controls && system.phase < Phase::Frame)
            systems.push_back(concat(to_string(value_of(system.phase)), ' ', system.name));
    return systems;
}

std::vector<std::string> comparable_names(std::vector<std::string> systems) {
    for (std::string& system : systems) {
        if (system.find("<lambda(") != std::string::npos || system.find("(lambda at ") != std::string::npos)
            system = concat(system.substr(0, system.find(' ')), " lambda");
        else
            system = system.substr(0, system.find('<'));
    }
    return systems;
}

} // namespace weft::detail
