#include <weft/scene/scene_stack.hpp>

#include <weft/ecs/world.hpp>

#include <algorithm>

namespace weft {

bool Scenes::loaded(std::string_view name) const {
    return std::ranges::find(stack, name, &Layer::name) != stack.end();
}

bool Scenes::running(std::string_view name) const {
    const auto layer = std::ranges::find(stack, name, &Layer::name);
    return layer != stack.end() && std::ranges::none_of(layer + 1, stack.end(), &Layer::pauses_below);
}

std::string scene_of(const World& world, Entity entity) {
    const auto* scenes = world.try_resource<Scenes>();
    if (scenes == nullptr || !world.alive(entity)) return {};
    const InScene* nearest = nullptr;
    for (; entity; entity = world.parent(entity)) {
        if (world.has<Persistent>(entity)) return {};
        if (nearest == nullptr) nearest = world.try_get<InScene>(entity);
    }
    return nearest != nullptr ? nearest->name : std::string(scenes->top());
}

} // namespace weft
