#pragma once

#include <weft/ecs/world.hpp>
#include <weft/scene/interpolation.hpp>

#include <optional>

namespace weft::detail {

/// Where an entity of either world is in this frame's picture.
inline Transform drawn_at(const Interpolation& interpolation, Entity entity, const Transform& local,
                          const WorldTransform* global) {
    return interpolation.of(entity, global == nullptr ? local : Transform(*global));
}

/// Nowhere, if it is gone or has no `Transform`.
inline std::optional<Transform> drawn_at(const Interpolation& interpolation, Entity entity, const World& world) {
    const auto* local = world.try_get<Transform>(entity);
    if (local == nullptr) return std::nullopt;
    return drawn_at(interpolation, entity, *local, world.try_get<WorldTransform>(entity));
}

} // namespace weft::detail
