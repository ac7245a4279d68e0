#include "scenery_painter.hpp"

#include "drawn_place.hpp"
#include "looks.hpp"

#include <weft/scene/camera.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>

namespace weft::detail {
namespace {

/// From a sprite's pivot to a corner of its pixels. That of a whole image is taken to be at its pivot.
Vec2 pixel_corner_of(const Sprite& sprite) {
    const Insets& trim = sprite.trim;
    const Vec2 kept = sprite.turned ? Vec2{sprite.region.size.y, sprite.region.size.x} : sprite.region.size;
    const Vec2 size = sprite.size == Vec2{} ? kept + Vec2{trim.left + trim.right, trim.top + trim.bottom} : sprite.size;
    return size * sprite.pivot * Vec2{sprite.flip_x ? 1.0F : -1.0F, sprite.flip_y ? 1.0F : -1.0F};
}

void draw_flipping(Sprite sprite, const Flipbook* flipbook, double seconds, const Transform& at, Canvas& canvas) {
    if (flipbook != nullptr && !flipbook->frames->empty()) {
        const TileFrame& frame = frame_at(*flipbook->frames, seconds);
        sprite.image = frame.image;
        sprite.region = frame.region;
    }
    draw_look(sprite, at, canvas);
}

void draw_all_looks(Entity entity, const World& world, const Transform& at, double seconds, Canvas& canvas) {
    if (const auto* backdrop = world.try_get<Backdrop>(entity)) canvas.backdrop(*backdrop, at);
    const auto* grid = world.try_get<TileGrid>(entity);
    if (const auto* layer = world.try_get<TileLayer>(entity); layer != nullptr && grid != nullptr)
        canvas.tiles(*grid, *layer, at, seconds);
    if (const auto* shape = world.try_get<Shape>(entity); shape != nullptr && shape->visible)
        draw_look(*shape, at, canvas);
    if (const auto* sprite = world.try_get<Sprite>(entity); sprite != nullptr && sprite->visible)
        draw_flipping(*sprite, world.try_get<Flipbook>(entity), seconds, at, canvas);
    if (const auto* caption = world.try_get<Caption>(entity); caption != nullptr && caption->visible)
        draw_look(*caption, at, canvas);
}

} // namespace

void SceneryPainter::find(const World& world, const World& other, const Interpolation& interpolation, double seconds) {
    found_.clear();
    seconds_ = seconds;
    add_each_with<TileLayer>(world);
    add_each_with<Backdrop>(world);
    add_each_with<Caption>(world);
    add_each_with<Flipbook>(world);
    add_each_with<Parallax>(world);
    add_followed(world, world, interpolation);
    add_followed(other, world, interpolation);
}

SceneryPainter::Scenery& SceneryPainter::add(Entity entity, const World& world) {
    if (entity.index() >= by_index_.size()) by_index_.resize(entity.index() + std::size_t{1});
    Scenery& scenery = by_index_[entity.index()];
    if (found_.insert(entity.index())) {
        const bool paused = scenery.entity == entity && world.has<Paused>(entity);
        scenery = {entity, paused ? scenery.seconds : seconds_};
    }
    return scenery;
}

template <class Component>
void SceneryPainter::add_each_with(const World& world) {
    for (const auto [entity, place] : world.query<const Transform, With<Component>>()) add(entity, world);
}

// The world's squares slide under a camera, so whatever stays with the camera would waver if it kept to them.
void SceneryPainter::add_followed(const World& cameras, const World& world, const Interpolation& interpolation) {
    for (const auto [entity, camera, follow, parent] :
         cameras.query<const Camera, Maybe<const CameraFollow>, Maybe<const Parent>>()) {
        if (!camera.active || !camera.pixel_art) continue;
        if (follow != nullptr && follow->target)
            anchor_family(follow->target, world, interpolation);
        else if (parent != nullptr)
            anchor_family(parent->entity, world, interpolation);
        anchor_family(entity, world, interpolation);
    }
}

void SceneryPainter::anchor_family(Entity root, const World& world, const Interpolation& interpolation) {
    const std::optional<Transform> at =
        root.role() == world.role() ? drawn_at(interpolation, root, world) : std::nullopt;
    if (!at) return;
    Vec2 anchor = at->position;
    if (const auto* sprite = world.try_get<Sprite>(root))
        anchor += pixel_corner_of(*sprite) * Vec2{at->scale.x < 0 ? -1.0F : 1.0F, at->scale.y < 0 ? -1.0F : 1.0F};

    for (to_anchor_.push_back(root); !to_anchor_.empty();) {
        const Entity entity = to_anchor_.back();
        to_anchor_.pop_back();
        if (world.has<Transform>(entity) && !world.has<Disabled>(entity)) {
            Scenery& scenery = add(entity, world);
            if (!scenery.anchor) scenery.anchor = anchor;
        }
        const auto* children = world.try_get<Children>(entity);
        if (children == nullptr) continue;
        for (Entity child = children->first; child; child = world.get<Parent>(child).next_sibling)
            to_anchor_.push_back(child);
    }
}

void SceneryPainter::paint(std::uint32_t index, const World& world, const Interpolation& interpolation,
                           Canvas& canvas) const {
    const Scenery& scenery = by_index_[index];
    const Transform at = *drawn_at(interpolation, scenery.entity, world);
    const auto in_place = [&] { draw_all_looks(scenery.entity, world, at, scenery.seconds, canvas); };
    const auto with_parallax = [&] {
        if (const auto* parallax = world.try_get<Parallax>(scenery.entity))
            canvas.parallax(*parallax, in_place);
        else
            in_place();
    };
    if (scenery.anchor)
        canvas.anchored(*scenery.anchor, with_parallax);
    else
        with_parallax();
}

} // namespace weft::detail
