#pragma once

#include "../hidden_set.hpp"

#include <weft/draw3d/canvas3.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/scene/interpolation.hpp>

namespace weft::detail {

/// The frame system that draws both worlds' meshes, lights, sky and fog.
class Painter3 {
public:
    void update(const World& simulation, ViewWorld view, const Interpolation& interpolation, Canvas3& canvas);

private:
    void paint(const World& world, const Interpolation& interpolation, Canvas3& canvas);

    HiddenSet hidden_;
};

} // namespace weft::detail
