#include "scene_painter.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <bit>
#include <tuple>

namespace weft::detail {
namespace {

constexpr std::size_t word_bits = 64;

Transform drawn_at(const Interpolation& interpolation, Entity entity, const Transform& local,
                   const WorldTransform* global) {
    return interpolation.of(entity, global == nullptr ? local : Transform(*global));
}

void draw(const Shape& shape, const Transform& at, Canvas& canvas) {
    const Vec2 scale{math::abs(at.scale.x), math::abs(at.scale.y)};
    const Vec2 size = shape.size * scale;
    const float thinnest = std::min(scale.x, scale.y);
    if (shape.kind == Shape::Kind::Circle) {
        canvas.circle(
            at.position, std::max(size.x, size.y) / 2,
            {.color = shape.color, .outline = shape.outline * thinnest, .layer = shape.layer, .blend = shape.blend});
    } else {
        canvas.rect(Rect::centered(at.position, size), {.color = shape.color,
                                                        .outline = shape.outline * thinnest,
                                                        .radius = shape.corner_radius * thinnest,
                                                        .rotation = at.rotation,
                                                        .layer = shape.layer,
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
                   .blend = sprite.blend});
}

} // namespace

void ScenePainter::update(const World& simulation, ViewWorld view, const Interpolation& interpolation, Canvas& canvas) {
    aim_camera(simulation, *view, interpolation, canvas);
    paint(simulation, interpolation, canvas);
    paint(*view, interpolation, canvas);
}

void ScenePainter::aim_camera(const World& simulation, const World& view, const Interpolation& interpolation,
                              Canvas& canvas) {
    Entity best;
    int best_priority = 0;
    CameraView seen;
    const auto rank = [](int priority, Entity entity) {
        return std::tuple(priority, entity.role(), -static_cast<std::int64_t>(entity.index()));
    };
    for (const World* world : {&simulation, &view}) {
        for (const auto [entity, camera, local, global] :
             world->query<const Camera, const Transform, Maybe<const WorldTransform>>()) {
            if (!camera.active || (best && rank(camera.priority, entity) < rank(best_priority, best))) continue;
            const Transform at = drawn_at(interpolation, entity, local, global);
            best = entity;
            best_priority = camera.priority;
            seen = {at.position, camera.zoom, at.rotation};
        }
    }
    if (!(seen.zoom > 0))
        throw Error(concat("the camera ", best, " has a zoom of ", seen.zoom, ", which must be above zero"));
    // A game with no Camera may set the canvas's own.
    if (best) canvas.set_camera(seen);
    if (!best && had_camera_) canvas.reset_camera();
    had_camera_ = static_cast<bool>(best);
}

template <class Look>
void ScenePainter::gather(const World& world, const Interpolation& interpolation, const Look* Item::* slot) {
    world.query<const Look, const Transform, Maybe<const WorldTransform>>().each(
        [&](Entity entity, const Look& look, const Transform& local, const WorldTransform* global) {
            if (!look.visible) return;
            const std::size_t index = entity.index();
            if (index >= items_.size()) {
                gathered_.resize(index / word_bits + 1);
                items_.resize(gathered_.size() * word_bits);
            }
            const std::uint64_t bit = std::uint64_t{1} << index % word_bits;
            std::uint64_t& word = gathered_[index / word_bits];
            if ((word & bit) == 0) items_[index] = {.transform = drawn_at(interpolation, entity, local, global)};
            word |= bit;
            items_[index].*slot = &look;
        });
}

void ScenePainter::paint(const World& world, const Interpolation& interpolation, Canvas& canvas) {
    std::ranges::fill(gathered_, 0);
    gather(world, interpolation, &Item::shape);
    gather(world, interpolation, &Item::sprite);
    for (std::size_t word = 0; word < gathered_.size(); ++word) {
        for (std::uint64_t bits = gathered_[word]; bits != 0; bits &= bits - 1) {
            const Item& item = items_[word * word_bits + static_cast<std::size_t>(std::countr_zero(bits))];
            if (item.shape != nullptr) draw(*item.shape, item.transform, canvas);
            if (item.sprite != nullptr) draw(*item.sprite, item.transform, canvas);
        }
    }
}

} // namespace weft::detail
