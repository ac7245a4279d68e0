#include "game_test.hpp"
#include "net/input/roster.hpp"
#include "support/match_process.hpp"

#include <weft/app/online.hpp>
#include <weft/net/test_network.hpp>

#include <list>

namespace shooter {
namespace {

TEST(ShooterOnline, TwoProcessesOnABadLineAgreeAndSoDoesTheReplayOfEach) {
    const support::ScratchFolder folder;
    const auto start = [&](const std::string& flags) {
        return support::Process(support::with_flags({SHOOTER_PROGRAM}, "--headless --hash --threads 1 " + flags),
                                folder.path());
    };
    const std::string match = " --monkey 1 --ticks 240 --net-lag 100 --net-loss 10";
    support::Process host = start("--host 0 --bind 127.0.0.1 --players 2 --record host.replay --save end.json" + match);
    const support::Outcome guest =
        start("--join " + support::address_of(host) + " --record guest.replay" + match).wait();
    ASSERT_EQ(guest.exit_code, 0) << guest.errors;
    const support::Outcome hosted = host.wait();
    EXPECT_EQ(hosted.exit_code, 0) << hosted.errors;
    EXPECT_THAT(hosted.output, testing::MatchesRegex("tick 240 hash [0-9a-f]{16}\n"));
    EXPECT_EQ(guest.output, hosted.output);
    EXPECT_THAT(support::contents_of(folder / "end.json"), testing::HasSubstr("player_two.png"));
    for (const std::string file : {"host.replay", "guest.replay"})
        EXPECT_EQ(start("--replay " + file).wait().output, hosted.output) << file;
}

TEST(ShooterOnline, TwoGuestsOfADedicatedServerArePlayersZeroAndOneAndAllAgree) {
    const support::ScratchFolder folder;
    const auto start = [&](const std::string& flags) {
        return support::Process(support::with_flags({"-u", "AGONES_SDK_HTTP_PORT", SHOOTER_PROGRAM},
                                                    "--headless --hash --threads 1 --ticks 90 " + flags),
                                folder.path());
    };
    support::Process server = start("--serve 0 --bind 127.0.0.1 --players 2 --save end.json");
    const std::string join = "--monkey 1 --net-lag 50 --net-loss 10 --join " + support::address_of(server);
    support::Process first = start(join);
    const support::Outcome second = start(join).wait();
    ASSERT_EQ(second.exit_code, 0) << second.errors;
    const support::Outcome served = server.wait();
    EXPECT_EQ(served.exit_code, 0) << served.errors;
    EXPECT_EQ(second.output, served.output);
    EXPECT_EQ(first.wait().output, served.output);
    EXPECT_THAT(served.errors,
                testing::AllOf(testing::HasSubstr("player 0 has joined"), testing::HasSubstr("player 1 has joined")));
    EXPECT_THAT(support::contents_of(folder / "end.json"), testing::HasSubstr("player_two.png"));
}

/// Ticks with a roster, as a server's are, in which player 0 is like any other.
class ShooterServer : public GameTest {
protected:
    void tick_with(std::uint64_t players, std::vector<weft::Message> messages = {}) {
        messages.insert(messages.begin(), weft::net::detail::roster_message(players));
        app.simulation().tick({.messages = messages}).value();
        messages.resize(1);
        for (int tick = 0; tick < 3; ++tick) app.simulation().tick({.messages = messages}).value();
    }
};

TEST_F(ShooterServer, AGameStartsWithoutPlayerZeroWhoFliesInOnArriving) {
    const NewGame start;
    tick_with(0b10, {weft::Message::from(weft::value_of(start))});
    EXPECT_FALSE(pilot(0).joined);
    EXPECT_EQ(count<Ship>(), 1U);
    tick_with(0b11);
    EXPECT_EQ(count<Ship>(), 2U);
}

TEST_F(ShooterServer, GoesBackToTheTitleWhenItsLastPlayerHasLeft) {
    const NewGame start;
    tick_with(0b1, {weft::Message::from(weft::value_of(start))});
    EXPECT_EQ(screen(), Screen::Playing);
    tick_with(0);
    EXPECT_EQ(screen(), Screen::Title);
}

class ShooterMatch : public GameTest {
protected:
    ShooterMatch() { app.view().resource<weft::Online>().host({.link = network.listen()}); }

    weft::App& add_guest() {
        weft::AppOptions options = app_options(settings);
        options.headless = true;
        options.threads = 1;
        weft::App& guest = guests.emplace_back(options);
        guest.assets().add_root(SHOOTER_ASSETS);
        add_game(guest);
        guest.view().resource<weft::Online>().join({.link = network.dial()});
        play(40);
        return guest;
    }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            app.step();
            for (weft::App& guest : guests) guest.step();
        }
    }

    weft::net::TestNetwork network;
    std::list<weft::App> guests;
};

TEST_F(ShooterMatch, FourFlyTogetherAndAShipComesAndGoesWithItsPlayer) {
    add_guest();
    EXPECT_EQ(screen(), Screen::Title);
    click("Start");
    play(10);
    EXPECT_EQ(count<Ship>(), 2U);

    add_guest();
    add_guest().inject(weft::KeyEvent{.key = Key::Space});
    play(20);
    EXPECT_EQ(count<Ship>(), 4U);
    ASSERT_GT(count<Shot>(), 0U);
    for (auto [entity, shot] : world.query<const Shot>()) EXPECT_EQ(shot.player, 3);

    guests.pop_front();
    play(10);
    EXPECT_EQ(count<Ship>(), 3U);
    EXPECT_FALSE(pilot(1).joined);
}

TEST_F(ShooterMatch, ThePauseMenuLeavesTheMatch) {
    add_guest();
    click("Start");
    play(10);
    hold(Key::Escape);
    play(3);
    click("Leave the match");
    play(10);
    EXPECT_FALSE(app.view().resource<weft::Online>().in_match());
    EXPECT_TRUE(guests.front().view().resource<weft::Ui>().find("Join"));
}

} // namespace
} // namespace shooter
