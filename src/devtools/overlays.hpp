#pragma once

#include <weft/devtools/tool.hpp>

namespace weft::detail {

/// Draws colliders, velocities, what the AI sees and a grid over the game, for as long as the tools are open.
class Overlays final : public Tool {
public:
    void show(ToolContext& context) override;
    void update(ToolContext& context) override;
    void take_over(Tool& earlier) override { chosen_ = static_cast<const Overlays&>(earlier).chosen_; }

private:
    struct Choices {
        bool colliders = false;
        bool contacts = false;
        bool joints = false;
        bool velocities = false;
        bool paths = false;
        bool cones = false;
        bool flow_fields = false;
        bool path_grids = false;
        bool grid = false;
        float cell = 32;
    };

    Choices chosen_;
};

} // namespace weft::detail
