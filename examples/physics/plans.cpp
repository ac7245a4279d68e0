#include "plans.hpp"

#include <weft/core/random.hpp>

#include <algorithm>

namespace physics_scenes {

using weft::Vec2;

Plan pyramid(int base) {
    const auto side = static_cast<float>(base);
    Plan plan{.walls = {{{-side - 10, 0}, {2 * side + 20, 2}}}};
    for (int row = 0; row < base; ++row) {
        const Vec2 first{static_cast<float>(row + 1 - base) / 2, -0.5F - static_cast<float>(row)};
        for (int column = 0; column < base - row; ++column) plan.boxes.push_back(first + weft::to_vec2({column, 0}));
    }
    return plan;
}

Plan circle_bin(int count, int width) {
    constexpr float spacing = 1.1F;
    const auto inside = static_cast<float>(width);
    const int columns = std::max(1, weft::math::floor_to_int(inside / spacing));
    const int rows = (count + columns - 1) / columns;
    const float height = static_cast<float>(rows) * spacing + 2;

    Plan plan{.walls = {{{-inside / 2 - 2, 0}, {inside + 4, 2}},
                        {{-inside / 2 - 2, -height}, {2, height}},
                        {{inside / 2, -height}, {2, height}}}};
    auto random = weft::Random::seeded(1);
    const Vec2 first{static_cast<float>(1 - columns) * spacing / 2, -1};
    for (int index = 0; index < count; ++index) {
        // Circles exactly above one another would stand in columns.
        const Vec2 jitter = random.in_circle(0.04F);
        plan.circles.push_back(first + weft::to_vec2({index % columns, -(index / columns)}) * spacing + jitter);
    }
    return plan;
}

Plan moving_triggers(int count, float side) {
    Plan plan;
    auto random = weft::Random::seeded(2);
    const auto draw = [&](float& position, float& speed) {
        position = random.range(-side / 2, side / 2);
        speed = random.range(-5.0F, 5.0F);
        if (weft::math::abs(position + speed * 10) > side / 2)
            speed = -weft::math::sign(position) * weft::math::abs(speed);
    };
    for (int index = 0; index < count; ++index) {
        Plan::Mover& mover = plan.triggers.emplace_back();
        draw(mover.position.x, mover.velocity.x);
        draw(mover.position.y, mover.velocity.y);
    }
    return plan;
}

} // namespace physics_scenes
