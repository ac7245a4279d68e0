#include <entt/entity/registry.hpp>

#include <cstdio>

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Frozen {};

int main() {
    entt::registry world;
    for (int index = 0; index < 100; ++index) {
        const entt::entity entity = world.create();
        world.emplace<Position>(entity, Position{0, 0, 0});
        world.emplace<Velocity>(entity, Velocity{1, 2, 3});
        if (index % 10 == 0) world.emplace<Frozen>(entity);
    }
    const entt::entity first = world.create();
    world.emplace<Position>(first, Position{5, 5, 5});
    const auto moving = world.view<Position, const Velocity>(entt::exclude<Frozen>);
    moving.each([](Position& position, const Velocity& velocity) {
        position.x += velocity.x;
        position.y += velocity.y;
        position.z += velocity.z;
    });
    std::printf("%g\n", static_cast<double>(world.get<Position>(first).x));
    world.destroy(first);
}
