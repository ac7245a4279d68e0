#include "worlds.hpp"

namespace worlds {
namespace {

struct Early {
    int value = 0;
};
struct Earlier {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int value = 0;
};

World world_made_early() {
    World world;
    world.insert_resource(Early{1000});
    const Entity first = world.spawn(Early{1});
    world.add(world.spawn(Early{2}, Frozen{}), Earlier{20});
    world.add(first, Earlier{10});
    world.remove<Earlier>(first);
    const Commands commands(world);
    commands.spawn(Earlier{300});
    commands.apply();
    world.query<Early, const Earlier>().each([](Early& early, const Earlier& more) { early.value += more.value; });
    world.query<const Earlier>().each([&](const Earlier& more) { world.get<Early>(first).value += more.value; });
    world.resource<Early>().value += world.has<Earlier>(first) ? 0 : 1;
    return world;
}

// The priority puts this before the statics of the engine's templates.
[[gnu::init_priority(101)]] World early_world = world_made_early();

TEST(StaticInitialisation, AWorldWorksBeforeMain) {
    EXPECT_EQ(early_world.hash(), world_made_early().hash());
    EXPECT_EQ(early_world.get<Early>(Entity::from_parts(0, 1)).value, 321);
    EXPECT_EQ(early_world.resource<Early>().value, 1001);
}

} // namespace
} // namespace worlds
