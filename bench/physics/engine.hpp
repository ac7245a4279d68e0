#pragma once

#include "physics/plans.hpp"

#include <array>
#include <memory>
#include <string>

namespace bench {

using physics_scenes::Plan;

inline constexpr float step_seconds = 1.0F / 60;

/// One engine's world, built from a plan, in which nothing sleeps.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    virtual void step() = 0;
    /// Of the plan's boxes, circles and triggers, in that order.
    [[nodiscard]] virtual std::vector<weft::Vec2> positions() const = 0;
    /// How many times it has told that two triggers began to overlap.
    [[nodiscard]] virtual std::size_t overlaps_begun() const = 0;

    void run(int steps) {
        for (int done = 0; done < steps; ++done) step();
    }
};

struct Contestant {
    std::string version;
    std::unique_ptr<Engine> (*build)(const Plan& plan) = nullptr; ///< Null if it is absent.
};

Contestant with_weft();
Contestant with_box2d2();
Contestant with_box2d3();

enum Column : std::size_t { Weft, Box2d2, Box2d3 };
inline constexpr std::array<const char*, 3> column_names{"Weft", "Box2D 2.4", "Box2D v3"};

/// By `Column`.
std::array<Contestant, 3> contestants(bool with_peers);

} // namespace bench
