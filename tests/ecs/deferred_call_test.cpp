#include <weft/ecs.hpp>

#include <gtest/gtest.h>

#include <memory>

namespace {

/// The call is then the only holder of the commands that it waits in.
std::weak_ptr<int> defer_a_call_that_holds_its_commands(weft::World& world) {
    const auto token = std::make_shared<int>();
    const weft::Commands commands(world);
    commands.call([commands, token](weft::World&) { commands.spawn(); });
    return token;
}

TEST(DeferredCalls, ThatHoldTheirOwnCommandsAreDroppedOnce) {
    std::weak_ptr<int> token;
    {
        weft::World world;
        const weft::Snapshot empty = world.snapshot();
        token = defer_a_call_that_holds_its_commands(world);
        EXPECT_FALSE(token.expired());
        world.restore(empty);
        EXPECT_TRUE(token.expired());
        token = defer_a_call_that_holds_its_commands(world);
    }
    EXPECT_TRUE(token.expired());
}

} // namespace
