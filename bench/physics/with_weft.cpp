#include "with_weft.hpp"

#include "physics/scenes.hpp"

#include <weft/physics/contacts.hpp>
#include <weft/scene/transform.hpp>

namespace bench {
namespace {

struct Tally {
    std::size_t overlaps = 0;
};

void count_overlaps(weft::EventReader<weft::ContactBegan> events, Tally& tally) {
    for (const weft::ContactBegan& event : events) tally.overlaps += event.contact.trigger ? 1 : 0;
}

} // namespace

WeftEngine::WeftEngine(const Plan& plan, unsigned threads) : simulation({.threads = threads}) {
    weft::PhysicsSettings settings = physics_scenes::settings;
    settings.sleeping = false;
    weft::add_physics(simulation, settings);
    simulation.world().insert_resource(Tally{});
    simulation.add_system<count_overlaps>(weft::Phase::Late);
    moving_ = physics_scenes::build(simulation.world(), plan);
    simulation.start();
}

std::vector<weft::Vec2> WeftEngine::positions() const {
    std::vector<weft::Vec2> found;
    found.reserve(moving_.size());
    for (const weft::Entity entity : moving_) found.push_back(simulation.world().get<weft::Transform>(entity).position);
    return found;
}

std::size_t WeftEngine::overlaps_begun() const {
    return simulation.world().resource<Tally>().overlaps;
}

Contestant with_weft() {
    return {"", [](const Plan& plan) -> std::unique_ptr<Engine> { return std::make_unique<WeftEngine>(plan); }};
}

} // namespace bench
