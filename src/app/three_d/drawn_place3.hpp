#pragma once

#include <weft/ecs/world.hpp>
#include <weft/scene/interpolation.hpp>

#include <optional>

namespace weft::detail {

/// Where an entity of either world is in this frame's picture.
inline Transform3 drawn_at3(const Interpolation& interpolation, Entity entity, const Transform3& local,
                            const WorldTransform3* global) {
    return interpolation.of(entity, global == nullptr ? local : Transform3(*global));
}

/// Nowhere, if it is gone or has no `Transform3`.
inline std::optional<Transform3> drawn_at3(const Interpolation& interpolation, Entity entity, const World& world) {
    const auto* local = world.try_get<Transform3>(entity);
    if (local == nullptr) return std::nullopt;
    return drawn_at3(interpolation, entity, *local, world.try_get<WorldTransform3>(entity));
}

} // namespace weft::detail
