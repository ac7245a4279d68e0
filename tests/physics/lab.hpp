#pragma once

#include <weft/physics.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/simulation.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

namespace physics_test {

inline constexpr float g = 980;
inline constexpr float dt = 1.0F / 60;
inline constexpr float slop = 0.5F;
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr weft::PhysicsSettings weightless{.gravity = {}};

/// A simulation with physics, which keeps the events that it sends.
struct Lab {
    explicit Lab(const weft::PhysicsSettings& settings = {}, const weft::SimulationOptions& options = {})
        : simulation(options) {
        weft::add_physics(simulation, settings);
        simulation.add_system(weft::Phase::Late, [this](weft::EventReader<weft::ContactBegan> beginnings,
                                                        weft::EventReader<weft::ContactEnded> endings,
                                                        weft::EventReader<weft::PhysicsFault> found) {
            for (const auto& event : beginnings) began.push_back(event.contact);
            for (const auto& event : endings) ended.push_back(event.contact);
            faults.insert(faults.end(), found.begin(), found.end());
        });
    }

    void run(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick().value();
    }

    template <class... Components>
    weft::Entity spawn(weft::Vec2 at, Components... components) {
        return world.spawn(weft::Transform{.position = at}, std::move(components)...);
    }

    /// A wide static box whose top is at `y`.
    weft::Entity floor(float y = 0) { return spawn({0, y + 50}, weft::Collider{weft::Box{{100'000, 100}}}); }

    [[nodiscard]] weft::Vec2 position(weft::Entity entity) const {
        return world.get<const weft::Transform>(entity).position;
    }
    [[nodiscard]] weft::Vec2 velocity(weft::Entity entity) const {
        return world.get<const weft::Velocity>(entity).linear;
    }
    [[nodiscard]] float rotation(weft::Entity entity) const {
        return world.get<const weft::Transform>(entity).rotation;
    }
    [[nodiscard]] float spin(weft::Entity entity) const { return world.get<const weft::Velocity>(entity).angular; }
    [[nodiscard]] weft::BodyState state(weft::Entity entity) const { return world.get<const weft::BodyState>(entity); }
    [[nodiscard]] bool asleep(weft::Entity entity) const { return state(entity).asleep(); }
    [[nodiscard]] const weft::Contacts& contacts() const { return world.resource<const weft::Contacts>(); }

    /// A dynamic box 40 pixels square.
    weft::Entity crate(weft::Vec2 at, const weft::Body& body = {}) {
        return spawn(at, weft::Collider{weft::Box{{40, 40}}}, body, weft::Velocity{});
    }

    weft::Simulation simulation;
    weft::World& world = simulation.world();
    std::vector<weft::Contact> began;
    std::vector<weft::Contact> ended;
    std::vector<weft::PhysicsFault> faults;
};

} // namespace physics_test
