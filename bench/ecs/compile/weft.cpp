#include <weft/ecs.hpp>

#include <cstdio>

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Frozen {};

int main() {
    weft::World world;
    for (int index = 0; index < 100; ++index) {
        const weft::Entity entity = world.spawn(Position{0, 0, 0}, Velocity{1, 2, 3});
        if (index % 10 == 0) world.add(entity, Frozen{});
    }
    const weft::Entity first = world.spawn(Position{5, 5, 5});
    const auto moving = world.query<Position, const Velocity, weft::Without<Frozen>>();
    moving.each([](Position& position, const Velocity& velocity) {
        position.x += velocity.x;
        position.y += velocity.y;
        position.z += velocity.z;
    });
    std::printf("%g\n", static_cast<double>(world.get<Position>(first).x));
    world.destroy(first);
}
