#include <flecs.h>

#include <cstdio>

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Frozen {};

int main() {
    const flecs::world world;
    for (int index = 0; index < 100; ++index) {
        const flecs::entity entity = world.entity().set(Position{0, 0, 0}).set(Velocity{1, 2, 3});
        if (index % 10 == 0) entity.add<Frozen>();
    }
    const flecs::entity first = world.entity().set(Position{5, 5, 5});
    const auto moving = world.query_builder<Position, const Velocity>().without<Frozen>().build();
    moving.each([](Position& position, const Velocity& velocity) {
        position.x += velocity.x;
        position.y += velocity.y;
        position.z += velocity.z;
    });
    std::printf("%g\n", static_cast<double>(first.get<Position>().x));
    first.destruct();
}
