#include "moments.hpp"

#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>

namespace weft::net::detail {

Moment& Moments::place(Tick tick) {
    return tick == last() + 1 ? moments_.emplace_back() : moments_.at(tick - first_);
}

void Moments::forget_before(Tick tick) {
    for (; first_ < tick && moments_.size() > 1; ++first_) moments_.pop_front();
}

World Moments::world_at(Tick tick) const {
    World world;
    world.restore(at(tick).world);
    return world;
}

std::vector<std::byte> Moments::save_at(Tick tick) const {
    return world_to_bytes(world_at(tick)).value();
}

void Moments::hash_between(Tick from, Tick to) {
    // One world for all, so that only the blocks that differ are copied and hashed.
    World world;
    for (Tick tick = from; tick <= to; ++tick) {
        Moment& moment = moments_.at(tick - first_);
        if (moment.hash != 0) continue;
        world.restore(moment.world);
        moment.hash = world.hash();
    }
}

Hash Moments::hash_at(Tick tick) {
    if (at(tick).hash == 0) hash_between(tick, tick);
    return at(tick).hash;
}

} // namespace weft::net::detail
