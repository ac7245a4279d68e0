#include "world_data.hpp"

namespace weft {

World::World(Role role) : state_(new detail::WorldData(*this, role)) {}

World::World(World&& other) noexcept {
    *this = std::move(other);
}

World& World::operator=(World&& other) noexcept {
    std::swap(state_, other.state_);
    for (World* world : {this, &other})
        if (world->state_ != nullptr) detail::data_of(*world).owner = world;
    return *this;
}

World::~World() {
    delete static_cast<detail::WorldData*>(state_);
}

void World::use_jobs(JobPool* jobs) {
    detail::data_of(*this).jobs = jobs;
}

std::size_t World::size() const {
    const detail::WorldData& world = detail::data_of(*this);
    std::size_t count = 0;
    for (const detail::Table* table : world.tables) count += table != nullptr ? table->count : 0;
    for (const detail::StagedEntity& staged : world.staged) {
        if (staged.home == detail::Slot{}) ++count;
        if (staged.destroyed) --count;
    }
    return count;
}

} // namespace weft
