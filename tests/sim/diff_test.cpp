#include <weft/core/random.hpp>
#include <weft/ecs.hpp>
#include <weft/sim/diff.hpp>

#include <gmock/gmock.h>

namespace {

using testing::ElementsAre, testing::IsEmpty;
using weft::Entity, weft::World;

struct Item {
    int count = 0;
};
struct Bag {
    std::vector<Item> items;
    float weight = 0;
};
struct Mark {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
};

std::vector<std::string> lines(const World& left, const World& right, std::size_t limit = SIZE_MAX) {
    std::vector<std::string> texts;
    for (const weft::Difference& difference : weft::diff(left, right, limit)) texts.push_back(to_string(difference));
    return texts;
}

TEST(Diff, NamesEntitiesComponentsFieldsResourcesAndEvents) {
    World left;
    const Entity first = left.spawn(Bag{{{1}, {2}}, 5});
    left.insert_resource(Item{1});
    left.send(Item{4});
    World right;
    right.restore(left.snapshot());
    EXPECT_THAT(lines(left, right), IsEmpty());

    right.get<Bag>(first) = {{{1}, {3}}, 6};
    right.add(first, Mark{});
    const Entity second = right.spawn(Item{});
    right.resource<Item>().count = 2;
    right.send(Item{5});
    const std::string one = "entity " + to_string(first);
    EXPECT_THAT(lines(left, right),
                ElementsAre(one + ", Bag.items[1].count: 2 against 3", one + ", Bag.weight: 5 against 6",
                            one + ", Mark: absent against {}",
                            "entity " + to_string(second) + ": absent against {Item}",
                            "resource Item.count: 1 against 2", "event Item[1]: absent against {count: 5}"));
    EXPECT_EQ(lines(left, right, 1).size(), 1);
}

TEST(Diff, FindsADifferenceExactlyWhenTheHashesDiffer) {
    int equal = 0;
    int by_order = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        weft::Random random = weft::Random::seeded(seed);
        World worlds[2];
        for (World& world : worlds) {
            const Entity entities[] = {world.spawn(Item{}), world.spawn(Item{})};
            for (int change = 0; change < 2; ++change) {
                const Entity entity = random.pick(entities);
                const int kind = world.alive(entity) ? random.range(0, 4) : 0;
                if (kind == 0) world.destroy(entity);
                if (kind == 1) world.add(entity, Mark{});
                if (kind == 2) world.remove<Item>(entity);
                if (kind >= 2) world.add(entity, Item{});
            }
        }
        const auto differences = weft::diff(worlds[0], worlds[1]);
        ASSERT_EQ(differences.empty(), worlds[0].hash() == worlds[1].hash()) << seed;
        equal += differences.empty() ? 1 : 0;
        by_order += !differences.empty() && differences[0].kind == weft::Difference::Kind::Order ? 1 : 0;
    }
    EXPECT_GT(equal, 0);
    EXPECT_GT(by_order, 0);
}

} // namespace
