#pragma once

#include <weft/draw/debug.hpp>

namespace weft {
class Interpolation;
class PathGrid;
class World;
struct ViewCone;
} // namespace weft

namespace weft::debug {

struct AiColors {
    Color blocked = colors::red.with_alpha(0.3F);
    Color costly = colors::orange.with_alpha(0.5F); ///< Fainter for a cheaper cell. One that costs 1 is left clear.
    Color flow_near = colors::cyan;
    Color flow_far = colors::blue.with_alpha(0.6F);
    Color path = colors::lime;
    Color waiting = colors::gray; ///< A path whose search has not ended.
    Color failed = colors::red;   ///< A stroke to a goal that has no path.
    Color cone = colors::yellow;
};

struct AiOptions {
    bool grids = true;
    bool flow_fields = true;
    bool paths = true; ///< What is left of each, with a ring at its goal.
    bool cones = true; ///< Cut by the walls of the `PathGrid` resource.

    /// With this, paths and cones start between ticks, where sprites are.
    const Interpolation* interpolation = nullptr;

    AiColors colors;
    float width = 1.5F;
    int layer = default_layer;
};

/// Shows a world as its monsters see it. Only cells in view count, and where they are tiny, only a sample of them.
///
///     void show(weft::Canvas& canvas, const weft::World& world) { weft::debug::ai(canvas, world); }
void ai(Canvas& canvas, const World& world, const AiOptions& options = {});

/// One cone, cut by `walls` unless that is null.
void view_cone(Canvas& canvas, const ViewCone& cone, const Transform& eye, const PathGrid* walls,
               const MarkOptions& options = {});

} // namespace weft::debug
