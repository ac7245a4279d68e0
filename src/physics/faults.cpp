#include "faults.hpp"

#include <weft/core/log.hpp>
#include <weft/ecs/world.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {

void Faults::publish(World& world, std::vector<FaultRecord>& known) {
    const auto by_text = [](const Found& fault) { return std::tie(fault.entity, fault.cause); };
    const auto by_hash = [](const FaultRecord& fault) { return std::tie(fault.entity, fault.cause); };
    std::ranges::sort(found_, {}, by_text);
    found_.erase(std::ranges::unique(found_, {}, by_text).begin(), found_.end());

    std::vector<FaultRecord> all;
    for (const auto& [entity, cause, whole] : found_) {
        all.push_back({entity, hash_text(cause)});
        if (std::ranges::binary_search(known, by_hash(all.back()), {}, by_hash)) continue;
        PhysicsFault fault{
            entity, concat("physics leaves out ", whole ? "" : "part of ", "entity ", to_string(entity), ": ", cause)};
        log::error(fault.message);
        world.send(std::move(fault));
    }
    std::ranges::sort(all, {}, by_hash);
    known = std::move(all);
}

} // namespace weft::detail::physics
