#pragma once

#include <weft/ai/state_machine.hpp>
#include <weft/ai/tree_progress.hpp>
#include <weft/core/value.hpp>
#include <weft/ecs/entity.hpp>

#include <map>
#include <variant>

namespace weft {
class World;
}

namespace weft::detail {

/// Valid until the world changes.
using FoundBrain = std::variant<const MachineProgress*, const TreeProgress*>;

/// Finds the progress of machines and trees by reflection, since it may be anywhere in a game's own components.
class BrainSearch {
public:
    [[nodiscard]] std::vector<FoundBrain> of(const World& world, Entity entity);
    /// Those with a component that can hold any, in order.
    [[nodiscard]] std::vector<Entity> owners(const World& world);

private:
    bool can_hold(const TypeInfo& type);
    void collect(ConstValue value, std::vector<FoundBrain>& found);

    std::map<const TypeInfo*, bool> can_hold_;
};

} // namespace weft::detail
