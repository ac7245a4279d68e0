#pragma once

#include "engine.hpp"

#include <weft/sim/simulation.hpp>

namespace bench {

/// A step is a whole tick, with a system that reads the contact events.
class WeftEngine final : public Engine {
public:
    explicit WeftEngine(const Plan& plan, unsigned threads = 1);

    void step() override { simulation.tick().value(); }
    [[nodiscard]] std::vector<weft::Vec2> positions() const override;
    [[nodiscard]] std::size_t overlaps_begun() const override;

    weft::Simulation simulation;

private:
    std::vector<weft::Entity> moving_;
};

} // namespace bench
