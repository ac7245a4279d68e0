#include "places.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/physics/character.hpp>

namespace weft::detail::physics {

Place Places::of(const World& world, Entity entity) {
    Place place;
    for (Entity above = entity; above; above = world.parent(above)) {
        if (above.index() >= by_index_.size()) by_index_.resize(above.index() + std::size_t{1});
        if (by_index_[above.index()].round == round_) {
            place = by_index_[above.index()].place;
            break;
        }
        unknown_.push_back(above);
    }
    for (; !unknown_.empty(); unknown_.pop_back()) {
        const Entity next = unknown_.back();
        if (const auto* own = world.try_get<Transform>(next)) {
            place.transform = place.placed ? combine(place.transform, *own) : *own;
            place.placed = true;
        }
        if (world.has<Body>(next) || world.has<Character>(next)) place.owner = next;
        ++place.depth;
        by_index_[next.index()] = {round_, place};
    }
    return place;
}

} // namespace weft::detail::physics
