#include "worlds.hpp"

#include <memory>

namespace worlds {
namespace {

using weft::Storage;

template <std::size_t Alignment, Storage Where>
struct alignas(Alignment) Aligned {
    static constexpr Storage storage = Where;
    int value = 0;
};

template <class T>
bool is_aligned(const T* object) {
    return reinterpret_cast<std::uintptr_t>(object) % alignof(T) == 0;
}

template <class T>
void check_alignment() {
    World world;
    const Commands commands(world);
    const auto check = [](World& checked, std::size_t count) {
        std::size_t good = 0;
        checked.query<const T, const Health>().each(
            [&](const T& wide, const Health& health) { good += is_aligned(&wide) && wide.value == health.value; });
        EXPECT_EQ(good, count);
    };
    for (int value = 0; value < 1200; value += 2) {
        world.spawn(Health{value}, T{value});
        commands.spawn(Health{value + 1}, T{value + 1});
    }
    commands.apply();
    check(world, 1200);
    World twin = restored(world.snapshot());
    check(twin, 1200);
}

TEST(Alignment, HoldsAfterGrowthCommandsAndARestore) {
    check_alignment<Aligned<64, Storage::Table>>();
    check_alignment<Aligned<256, Storage::Table>>();
    check_alignment<Aligned<256, Storage::Sparse>>();
}

/// Sees every place that it is moved or copied to.
struct alignas(256) Fussy {
    Fussy() { EXPECT_TRUE(is_aligned(this)); }
    Fussy(const Fussy& /*other*/) : Fussy() {}
    Fussy& operator=(const Fussy& other) = default;

    static void describe(weft::Describe<Fussy>& type) { type.field("value", &Fussy::value); }
    int value = 0;
};

TEST(Alignment, HoldsInCommandBuffersLoopsSnapshotsResourcesAndEvents) {
    World world;
    const Entity entity = world.spawn(Health{});
    const Commands commands(world);
    commands.add(entity, Armour{});
    commands.spawn(Armour{}, Fussy{});
    commands.send(Fussy{});
    commands.apply();
    world.query<Health>().each([&](Health&) { world.add(entity, Name{}, Fussy{}); });
    world.insert_resource(Fussy{});
    EXPECT_EQ(restored(world.snapshot()).query<const Fussy>().count(), 2U);
}

/// Can only be moved, and counts every object that exists, those moved from too.
template <Storage Where>
class Counted {
public:
    static constexpr Storage storage = Where;

    explicit Counted(int& living) : living_(&living), token_(std::make_unique<int>()) { ++living; }
    Counted(Counted&& other) noexcept : living_(other.living_), token_(std::move(other.token_)) { ++*living_; }
    ~Counted() { --*living_; }

    [[nodiscard]] bool whole() const { return token_ != nullptr; }

private:
    int* living_;
    std::unique_ptr<int> token_;
};

template <class T>
void check_lifetimes() {
    int living = 0;
    std::optional<Commands> outliving;
    {
        World world;
        Entities all;
        while (all.size() < 40) all.push_back(world.spawn(T(living), Health{}));
        world.add(all[0], T(living));
        world.add(all[1], Armour{}, T(living));
        world.remove<T>(all[2]);
        world.destroy(all[3]);
        EXPECT_EQ(living, 38);

        world.query<With<Armour>>().each([&] {
            world.add(all[2], T(living));
            world.remove<T>(all[2]);
            world.remove<T>(all[4]);
            world.add(all[4], T(living));
            world.destroy(world.spawn(T(living)));
        });
        EXPECT_EQ(living, 38);

        const Commands commands(world);
        commands.add(all[2], T(living));
        commands.add(all[3], T(living));
        commands.destroy(commands.spawn(T(living)));
        commands.apply();
        Commands(world).spawn(T(living));
        EXPECT_EQ(living, 39);
        world.query<const T>().each([](const T& counted) { EXPECT_TRUE(counted.whole()); });

        commands.spawn(T(living));
        world.restore({});
        EXPECT_EQ(living, 0);

        world.spawn(T(living));
        world.insert_resource(T(living));
        world.insert_resource(T(living));
        world.send(T(living));
        outliving.emplace(world).spawn(T(living));
        EXPECT_EQ(living, 4);
    }
    EXPECT_EQ(living, 0);
    EXPECT_THAT(error_from([&] { outliving->spawn(); }), mentions("destroyed"));
}

TEST(Lifetimes, AMoveOnlyComponentIsMadeAndDestroyedEquallyOften) {
    check_lifetimes<Counted<Storage::Table>>();
    check_lifetimes<Counted<Storage::Sparse>>();
}

TEST(Storage, ASparseComponentMovesNoRow) {
    World world;
    const Entities all = spawn_numbered(world, 3);
    const Health* health = &world.get<Health>(all[0]);
    world.add(all[0], Poison{}, Marked{});
    world.remove<Poison>(all[0]);
    EXPECT_EQ(&world.get<Health>(all[0]), health);
    EXPECT_EQ(visited(world.query<Health>()), all);
}

TEST(Storage, TagsTakeNoSpace) {
    World plain;
    World tagged;
    plain.spawn_many(std::vector<Health>(4096));
    tagged.spawn_many(std::vector<Health>(4096), std::vector<Frozen>(4096));
    EXPECT_LT(tagged.snapshot().bytes(), plain.snapshot().bytes() + 256);
}

TEST(Storage, ColumnsTooLargeForTheCachesAreCopiedAndWalkedWhole) {
    struct Numbered {
        int number = 0;
        int visits = 0;
        int negated = 0;
    };
    // After one row, a column of 12-byte values is not aligned for wide stores. Nor is this count a round one.
    constexpr int count = 700'002;
    World world;
    world.spawn(Numbered{});
    std::vector<Numbered> values;
    for (int number = 1; number < count; ++number) values.push_back({number, 0, -number});
    const std::vector<Entity> entities = world.spawn_many(values);

    const auto all = world.query<Numbered>();
    all.each([](Numbered& value) { ++value.visits; });
    for (auto [entity, value] : all) ++value.visits;
    // These change the world in the middle of a stretch.
    all.each([&](Numbered& value) {
        ++value.visits;
        if (value.number == 1001) world.destroy(entities.back());
    });
    for (auto [entity, value] : all) {
        ++value.visits;
        if (value.number == 1001) world.destroy(entities[entities.size() - 2]);
    }

    int right = 0;
    all.each([&](const Numbered& value) {
        if (value.number == right && value.negated == -right && value.visits == 4) ++right;
    });
    EXPECT_EQ(right, count - 2);
}

TEST(Storage, AnyMovableTypeIsAComponent) {
    World world;
    const Entity entity = world.spawn(7, std::string("text"), std::make_unique<float>(2.5F), std::vector<Entity>(1));
    world.add(entity, Frozen{});
    EXPECT_EQ(world.get<int>(entity), 7);
    EXPECT_EQ(world.get<std::string>(entity), "text");
    EXPECT_EQ(*world.get<std::unique_ptr<float>>(entity), 2.5F);
    EXPECT_EQ(world.get<std::vector<Entity>>(entity).at(0), Entity{});
}

TEST(Storage, AComponentMayBeCopiedFromOneThatTheCallMoves) {
    World world;
    const Entity first = world.spawn(Name{std::string(40, 'x')});
    for (int copy = 0; copy < 20; ++copy) world.spawn(world.get<Name>(first));
    world.add(first, world.get<Name>(first), Health{});
    world.query<const Name>().each([](const Name& name) { EXPECT_EQ(name.text, std::string(40, 'x')); });
}

} // namespace
} // namespace worlds
