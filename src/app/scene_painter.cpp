#include "scene_painter.hpp"

#include "drawn_place.hpp"
#include "looks.hpp"

#include <weft/scene/scene_stack.hpp>

namespace weft::detail {

void ScenePainter::update(const World& simulation, ViewWorld view, const Interpolation& interpolation,
                          Particles& particles, Canvas& canvas) {
    const double seconds = simulation.resource<Time>().seconds();
    const auto show = [&](const World& world, const World& other, SceneryPainter& scenery) {
        hidden_.find(world);
        scenery.find(world, other, interpolation, seconds);
        paint(world, scenery, interpolation, canvas);
        run_emitters(world, interpolation, particles);
    };
    show(simulation, *view, simulation_scenery_);
    show(*view, simulation, view_scenery_);
    particles.draw(canvas);
}

template <class Look>
void ScenePainter::gather(const World& world, const Interpolation& interpolation, const Look* Item::* slot) {
    world.query<const Look, const Transform, Maybe<const WorldTransform>>().each(
        [&](Entity entity, const Look& look, const Transform& local, const WorldTransform* global) {
            const std::uint32_t index = entity.index();
            if (!look.visible || hidden_.contains(index)) return;
            if (index >= items_.size()) items_.resize(index + std::size_t{1});
            if (gathered_.insert(index)) items_[index] = {.transform = drawn_at(interpolation, entity, local, global)};
            items_[index].*slot = &look;
        });
}

void ScenePainter::paint(const World& world, const SceneryPainter& scenery, const Interpolation& interpolation,
                         Canvas& canvas) {
    gathered_.clear();
    gather(world, interpolation, &Item::shape);
    gather(world, interpolation, &Item::sprite);
    gathered_.insert_all(scenery.found());
    gathered_.each([&](std::uint32_t index) {
        if (scenery.found().contains(index)) [[unlikely]] {
            if (!hidden_.contains(index)) scenery.paint(index, world, interpolation, canvas);
            return;
        }
        const Item& item = items_[index];
        if (item.shape != nullptr) draw_look(*item.shape, item.transform, canvas);
        if (item.sprite != nullptr) draw_look(*item.sprite, item.transform, canvas);
    });
}

void ScenePainter::run_emitters(const World& world, const Interpolation& interpolation, Particles& particles) const {
    for (const auto [entity, emitter, local, global, paused] :
         world.query<const ParticleEmitter, const Transform, Maybe<const WorldTransform>, Maybe<const Paused>>()) {
        Transform at = drawn_at(interpolation, entity, local, global);
        // A load or a rewind leaves no trail either.
        at.teleports += interpolation.snaps();
        particles.emit(entity, emitter,
                       {.transform = at, .hidden = hidden_.contains(entity.index()), .paused = paused != nullptr});
    }
}

} // namespace weft::detail
