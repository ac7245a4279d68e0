#pragma once

#include <weft/scene/interpolation.hpp>

namespace weft::detail {

/// Where an entity of either world is in this frame's picture.
inline Transform drawn_at(const Interpolation& interpolation, Entity entity, const Transform& local,
                          const WorldTransform* global) {
    return interpolation.of(entity, global == nullptr ? local : Transform(*global));
}

} // namespace weft::detail
