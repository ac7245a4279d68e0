#include "tick_order.hpp"

#include "system.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/tick_order.hpp>

#include <algorithm>
#include <map>

namespace weft::detail {
namespace {

/// Compilers differ over lambdas and the arguments of templates, so those systems go by the events that they read.
std::string lasting_name(const System& system) {
    const bool is_lambda =
        system.name.find("<lambda(") != std::string::npos || system.name.find("(lambda at ") != std::string::npos;
    std::string name = is_lambda ? "lambda" : system.name.substr(0, system.name.find('<'));
    if (name == system.name) return name;
    std::vector<std::string_view> events;
    for (const Reach::Use& use : system.reach.uses)
        if (use.kind == Reach::Kind::Events && use.access == Access::Read) events.push_back(use.type->name);
    std::ranges::sort(events);
    for (std::size_t index = 0; index < events.size(); ++index)
        name += concat(index == 0 ? " reading " : ", ", events[index]);
    return name;
}

std::map<std::string_view, std::vector<std::uint32_t>> turns_by_name(std::span<const std::string> systems) {
    std::map<std::string_view, std::vector<std::uint32_t>> turns;
    for (std::uint32_t turn = 0; const std::string& name : systems) turns[name].push_back(++turn);
    return turns;
}

} // namespace

TickOrder order_of(std::span<System* const> systems) {
    std::vector<std::string> names;
    names.reserve(systems.size());
    for (const System* system : systems) names.push_back(lasting_name(*system));
    return std::make_shared<const std::vector<std::string>>(std::move(names));
}

std::vector<std::uint32_t> former_turns(std::span<const std::string> present, std::span<const std::string> former) {
    std::vector<std::uint32_t> turns(present.size());
    std::vector<bool> claimed(former.size());
    const auto then = turns_by_name(former);
    for (const auto& [name, now] : turns_by_name(present)) {
        // Namesakes pair off in order, unless their number has changed, when only their neighbours can tell them apart.
        const auto found = then.find(name);
        if (found == then.end() || found->second.size() != now.size()) continue;
        for (std::size_t index = 0; index < now.size(); ++index) {
            turns[now[index] - 1] = found->second[index];
            claimed[found->second[index] - 1] = true;
        }
    }
    for (std::uint32_t previous = 0; std::uint32_t& turn : turns) {
        if (turn != 0) {
            previous = turn;
            continue;
        }
        turn = previous + 1;
        // A stranger in the place of a system that is gone is taken for that one, renamed.
        if (previous < former.size() && !claimed[previous]) claimed[previous++] = true;
    }
    return turns;
}

std::span<const std::string> last_tick_order(const World& world) {
    const TickOrder& order = data_of(world).last_tick_order;
    return order != nullptr ? std::span(*order) : std::span<const std::string>();
}

void set_last_tick_order(World& world, std::vector<std::string> systems) {
    data_of(world).last_tick_order =
        systems.empty() ? nullptr : std::make_shared<const std::vector<std::string>>(std::move(systems));
}

} // namespace weft::detail
