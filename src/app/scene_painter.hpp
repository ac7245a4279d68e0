#pragma once

#include "hidden_set.hpp"
#include "index_set.hpp"
#include "scenery_painter.hpp"

#include <weft/draw/canvas.hpp>
#include <weft/draw/particles.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/interpolation.hpp>

namespace weft::detail {

/// The frame system that draws both worlds' entities, runs their emitters, and draws the particles.
class ScenePainter {
public:
    void update(const World& simulation, ViewWorld view, const Interpolation& interpolation, Particles& particles,
                Canvas& canvas);

private:
    struct Item {
        const Shape* shape = nullptr;
        const Sprite* sprite = nullptr;
        Transform transform;
    };

    template <class Look>
    void gather(const World& world, const Interpolation& interpolation, const Look* Item::* slot);
    void paint(const World& world, const SceneryPainter& scenery, const Interpolation& interpolation, Canvas& canvas);
    void run_emitters(const World& world, const Interpolation& interpolation, Particles& particles) const;

    // Rows move when other entities die, and an entity's index does not, so entities are drawn by index.
    std::vector<Item> items_;
    IndexSet gathered_;
    HiddenSet hidden_;
    SceneryPainter simulation_scenery_;
    SceneryPainter view_scenery_;
};

} // namespace weft::detail
