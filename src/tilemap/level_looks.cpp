#include "level_looks.hpp"

#include "three_way.hpp"

#include <weft/scene/animation.hpp>
#include <weft/scene/particle_emitter.hpp>

#include <limits>

namespace weft::detail::tilemap {
namespace {

template <class Look>
void dress_look(Look* look, const Setting& setting) {
    if (look == nullptr) return;
    // A prefab may ask for the highest layer that there is.
    using Limits = std::numeric_limits<int>;
    look->layer = static_cast<int>(std::clamp<std::int64_t>(look->layer + setting.layer, Limits::min(), Limits::max()));

    bool sorts_by_y = false;
    if constexpr (requires { look->y_sort; }) sorts_by_y = look->y_sort = look->y_sort || setting.y_sort;
    if (!sorts_by_y) look->order += setting.order;

    if constexpr (requires { look->tint; }) look->tint = look->tint * setting.tint;
    if constexpr (requires { look->color; }) look->color = look->color * setting.tint;
    if constexpr (requires { look->blend; }) {
        if (look->blend == Blend::Alpha) look->blend = setting.blend;
    }
}

} // namespace

void give_look(ComponentSet& components, ConstValue look) {
    const Value own = components.obtain(look.type());
    OwnedValue merged(look);
    merge_value(merged.get(), OwnedValue(look.type()).get(), own);
    own.assign(merged.get());
}

void give_picture(ComponentSet& components, const LevelObject& object) {
    if (object.caption) give_look(components, value_of(*object.caption));
    if (!object.sprite) return;
    if (components.find<Sprite>() != nullptr || components.find<Animation>() != nullptr) {
        Sprite& own = components.obtain<Sprite>();
        own.flip_x = own.flip_x != object.sprite->flip_x;
        own.flip_y = own.flip_y != object.sprite->flip_y;
        own.order += object.sprite->order;
        return;
    }
    components.obtain<Sprite>() = *object.sprite;
    if (!object.flipbook.frames->empty()) components.obtain<Flipbook>() = object.flipbook;
}

void dress(ComponentSet& components, const Setting& setting) {
    // The sprite that an animation would add for itself is on layer 0.
    if (components.find<Animation>() != nullptr) components.obtain<Sprite>();
    dress_look(components.find<Sprite>(), setting);
    dress_look(components.find<Shape>(), setting);
    dress_look(components.find<TileLayer>(), setting);
    dress_look(components.find<Backdrop>(), setting);
    dress_look(components.find<Caption>(), setting);
    if (auto* emitter = components.find<ParticleEmitter>()) dress_look(&emitter->style, setting);

    // A caption cannot sort itself by y, so it is sorted as it stands.
    auto* caption = components.find<Caption>();
    const auto* transform = components.find<Transform>();
    if (setting.y_sort && caption != nullptr && transform != nullptr) caption->order += transform->position.y;

    if (setting.parallax.factor != Parallax{}.factor && components.find<Parallax>() == nullptr)
        components.obtain<Parallax>() = setting.parallax;
}

} // namespace weft::detail::tilemap
