#include <weft/ecs.hpp>

#include <gmock/gmock.h>

#include <memory>

namespace {

TEST(DeferredCall, RunsInItsTurnAmongTheOtherCommands) {
    weft::World world;
    const weft::Commands commands(world);
    std::vector<std::size_t> sizes;
    const auto note_size = [&](weft::World& all) { sizes.push_back(all.size()); };
    commands.call(note_size);
    commands.spawn();
    commands.call(note_size);
    commands.spawn();
    EXPECT_THAT(sizes, testing::IsEmpty());
    commands.apply();
    EXPECT_THAT(sizes, testing::ElementsAre(0, 1));
}

TEST(DeferredCall, IsDestroyedOnceWhetherItRunsThrowsOrIsDropped) {
    weft::World world;
    const auto calls = std::make_shared<int>(0);
    {
        const weft::Commands commands(world);
        commands.call([calls](weft::World&) { ++*calls; });
        commands.call([calls](weft::World&) { throw weft::Error("no"); });
        commands.call([calls](weft::World&) { ++*calls; });
        EXPECT_THROW(commands.apply(), weft::Error);
        EXPECT_EQ(calls.use_count(), 2);
    }
    EXPECT_EQ(*calls, 1);
    EXPECT_EQ(calls.use_count(), 1);
}

} // namespace
