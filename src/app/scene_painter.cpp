#include "scene_painter.hpp"

#include "drawn_place.hpp"

#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::detail {
namespace {

void draw(const Shape& shape, const Transform& at, Canvas& canvas) {
    const Vec2 scale{math::abs(at.scale.x), math::abs(at.scale.y)};
    const Vec2 size = shape.size * scale;
    const float thinnest = std::min(scale.x, scale.y);
    const float order = shape.y_sort ? shape.order + at.position.y : shape.order;
    if (shape.kind == Shape::Kind::Circle) {
        canvas.circle(at.position, std::max(size.x, size.y) / 2,
                      {.color = shape.color,
                       .outline = shape.outline * thinnest,
                       .layer = shape.layer,
                       .order = order,
                       .blend = shape.blend});
    } else {
        canvas.rect(Rect::centered(at.position, size), {.color = shape.color,
                                                        .outline = shape.outline * thinnest,
                                                        .radius = shape.corner_radius * thinnest,
                                                        .rotation = at.rotation,
                                                        .layer = shape.layer,
                                                        .order = order,
                                                        .blend = shape.blend});
    }
}

void draw(const Sprite& sprite, const Transform& at, Canvas& canvas) {
    canvas.sprite(sprite.image, at.position,
                  {.tint = sprite.tint,
                   .region = sprite.region,
                   .size = sprite.size,
                   .scale = at.scale,
                   .pivot = sprite.pivot,
                   .rotation = at.rotation,
                   .flip_x = sprite.flip_x,
                   .flip_y = sprite.flip_y,
                   .layer = sprite.layer,
                   .order = sprite.order,
                   .blend = sprite.blend,
                   .y_sort = sprite.y_sort,
                   .filter = sprite.filter,
                   .turned = sprite.turned,
                   .trim = sprite.trim,
                   .nine_slice = sprite.nine_slice});
}

} // namespace

void ScenePainter::update(const World& simulation, ViewWorld view, const Interpolation& interpolation,
                          Particles& particles, Canvas& canvas) {
    for (const World* world : {&simulation, &std::as_const(*view)}) {
        find_hidden(*world);
        paint(*world, interpolation, canvas);
        run_emitters(*world, interpolation, particles);
    }
    particles.draw(canvas);
}

void ScenePainter::find_hidden(const World& world) {
    hidden_.clear();
    // Naming Disabled makes a query count disabled entities too.
    world.query<Maybe<const Disabled>, With<Hidden>>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { to_hide_.push_back(entity); });
    while (!to_hide_.empty()) {
        const Entity entity = to_hide_.back();
        to_hide_.pop_back();
        const auto* children = world.try_get<Children>(entity);
        if (!hidden_.insert(entity.index()) || children == nullptr) continue;
        for (Entity child = children->first; child; child = world.get<Parent>(child).next_sibling)
            to_hide_.push_back(child);
    }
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

void ScenePainter::paint(const World& world, const Interpolation& interpolation, Canvas& canvas) {
    gathered_.clear();
    gather(world, interpolation, &Item::shape);
    gather(world, interpolation, &Item::sprite);
    gathered_.each([&](std::size_t index) {
        const Item& item = items_[index];
        if (item.shape != nullptr) draw(*item.shape, item.transform, canvas);
        if (item.sprite != nullptr) draw(*item.sprite, item.transform, canvas);
    });
}

void ScenePainter::run_emitters(const World& world, const Interpolation& interpolation, Particles& particles) const {
    for (const auto [entity, emitter, local, global, paused] :
         world.query<const ParticleEmitter, const Transform, Maybe<const WorldTransform>, Maybe<const Paused>>()) {
        Transform at = drawn_at(interpolation, entity, local, global);
        // A load or a rewind leaves no trail either.
        at.teleports += static_cast<std::uint32_t>(simulation_->jumps());
        particles.emit(entity, emitter,
                       {.transform = at, .hidden = hidden_.contains(entity.index()), .paused = paused != nullptr});
    }
}

} // namespace weft::detail
