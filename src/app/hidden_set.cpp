#include "hidden_set.hpp"

#include <weft/scene/appearance.hpp>

namespace weft::detail {

void HiddenSet::find(const World& world) {
    indices_.clear();
    // Naming Disabled makes a query count disabled entities too.
    world.query<Maybe<const Disabled>, With<Hidden>>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { to_hide_.push_back(entity); });
    while (!to_hide_.empty()) {
        const Entity entity = to_hide_.back();
        to_hide_.pop_back();
        const auto* children = world.try_get<Children>(entity);
        if (!indices_.insert(entity.index()) || children == nullptr) continue;
        for (Entity child = children->first; child; child = world.get<Parent>(child).next_sibling)
            to_hide_.push_back(child);
    }
}

} // namespace weft::detail
