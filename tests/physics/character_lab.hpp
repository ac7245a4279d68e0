#pragma once

#include "lab.hpp"

namespace physics_test {

enum class Build : std::uint8_t { Box, Capsule };

/// A lab with a 12 x 16 hero of either build. Places are given by the middle of a character's feet.
struct CharacterLab : Lab, testing::TestWithParam<Build> {
    static constexpr float tick = 1.0F / 60;

    [[nodiscard]] static weft::Collider figure(weft::Vec2 size = {12, 16}) {
        if (GetParam() == Build::Box) return {weft::Box{size, {0, -size.y / 2}}};
        return {weft::Capsule{{0, size.x / 2 - size.y}, {0, -size.x / 2}, size.x / 2}};
    }

    weft::Entity person(weft::Vec2 at, weft::Character character = {}) {
        return spawn(at, std::move(character), figure(), weft::Velocity{});
    }
    void enter(weft::Vec2 at, weft::Character character = {}) { hero = person(at, std::move(character)); }

    /// A box between two corners.
    template <class... Components>
    weft::Entity block(weft::Vec2 low, weft::Vec2 high, Components... components) {
        return spawn((low + high) / 2, weft::Collider{weft::Box{high - low}}, std::move(components)...);
    }
    weft::Entity one_way(weft::Vec2 low, weft::Vec2 high) {
        return spawn((low + high) / 2, weft::Collider{.shape = weft::Box{high - low}, .one_way = true});
    }
    weft::Entity polygon(std::vector<weft::Vec2> points) {
        return spawn({}, weft::Collider{weft::Polygon{std::move(points)}});
    }

    static constexpr weft::Tile solid{1};
    static constexpr weft::Tile plank{2};
    static constexpr weft::Tile rising{3};
    static constexpr weft::Tile falling{3, true};

    [[nodiscard]] static weft::TileGrid tiles() {
        weft::TileGrid grid;
        grid.set_shape(solid.id, weft::TileShape::solid());
        grid.set_shape(plank.id, weft::TileShape::platform());
        grid.set_shape(rising.id, weft::TileShape::slope(0, 1));
        return grid;
    }

    [[nodiscard]] weft::Character& wish() { return world.get<weft::Character>(hero); }
    [[nodiscard]] const weft::CharacterState& state(weft::Entity entity) const {
        return world.get<const weft::Character>(entity).state;
    }
    [[nodiscard]] const weft::CharacterState& state() const { return state(hero); }
    [[nodiscard]] weft::Vec2 feet() const { return weft::world_transform(world, hero).position; }
    [[nodiscard]] weft::Vec2& speed() { return world.get<weft::Velocity>(hero).linear; }
    [[nodiscard]] weft::Transform& transform(weft::Entity entity) { return world.get<weft::Transform>(entity); }

    /// Runs until the hero lands, and returns the least y that it reached.
    float peak() {
        float least = feet().y;
        for (int ticks = 0; ticks < 600; ++ticks) {
            run();
            least = weft::math::min(least, feet().y);
            if (state().landed) break;
        }
        return least;
    }

    weft::Entity hero;
};

inline const auto both_builds = testing::Values(Build::Box, Build::Capsule);

inline std::string name_of_build(const testing::TestParamInfo<Build>& info) {
    return info.param == Build::Box ? "Box" : "Capsule";
}

} // namespace physics_test
