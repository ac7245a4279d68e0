// Real processes, on 127.0.0.1.

#include "support/errors.hpp"
#include "support/match_process.hpp"
#include "support/mock_sidecar.hpp"

namespace {

using support::address_of, support::contents_of, support::mentions, support::Outcome, support::Process;
using testing::Not;

class OnlineProgram : public testing::Test {
protected:
    /// With no display, and none of the test's own settings.
    Process start(const std::string& flags, const std::string& environment = "") {
        const std::vector<std::string> command = support::with_flags(
            {}, "-u DISPLAY -u WAYLAND_DISPLAY -u WEFT_MATCH_KEY -u AGONES_SDK_HTTP_PORT " + environment);
        return {support::with_flags(plus(command, DOTS_PROGRAM), model + flags), folder.path()};
    }
    Outcome run(const std::string& flags, const std::string& environment = "") {
        return start(flags, environment).wait();
    }

    static std::vector<std::string> plus(std::vector<std::string> words, const char* last) {
        words.emplace_back(last);
        return words;
    }

    const std::string serve = "--serve 0 --bind 127.0.0.1 ";
    std::string model; ///< A flag for every run.
    support::ScratchFolder folder;
};

class ServerProgram : public OnlineProgram, public testing::WithParamInterface<bool> {
protected:
    ServerProgram() { model = GetParam() ? "--rollback " : ""; }
};

INSTANTIATE_TEST_SUITE_P(, ServerProgram, testing::Bool(),
                         [](const auto& each) { return each.param ? "Rollback" : "Replication"; });

TEST_F(OnlineProgram, BadValuesAndCombinationsExitWithTwo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--host 65536", "65535"},
        {"--join 127.0.0.1", "no port"},
        {"--join 127.0.0.1:1 --net-loss 101", "--net-loss"},
        {"--join 127.0.0.1:1 --load a.save", "--load cannot go"},
        {"--join 127.0.0.1:1 --record a.replay", "give it to the server"},
        {"--join 127.0.0.1:1 --save a.save", "give it to the server"},
        {"--join 127.0.0.1:1 --replay a.replay", "plays offline"},
        {"--host 0 --bind 127.0.0.1:5", "no port"},
        {"--players 2", "needs --host"},
        {serve + "--host 0", "--host cannot go with --serve"},
        {serve + "--monkey 1", "no player"},
        {serve + "--screenshot a.png", "draws nothing"},
        {serve + "--rollback --players 4", "3 seats"},
        {"--host 0 --bind 127.0.0.1 --rollback --players 4", "3 seats"}};
    for (const auto& [flags, words] : cases) {
        const Outcome outcome = run("--headless --ticks 1 " + flags);
        EXPECT_EQ(outcome.exit_code, 2) << flags;
        EXPECT_THAT(outcome.errors, mentions(words));
    }
    EXPECT_THAT(run("--help").output, mentions("--join HOST:PORT", "--net-loss PERCENT"));
}

TEST_P(ServerProgram, AServerSavesOnSigtermAndGoesOnFromThatSave) {
    Process server = start(serve + "--players 1 --hash --record match.replay --stats");
    Process client = start("--headless --monkey 1 --net-lag 80 --join " + address_of(server));
    ASSERT_TRUE(support::comes_to_log(client, "joined as player"));
    // Another's visit lets some ticks go by.
    ASSERT_EQ(run("--headless --ticks 10 --join " + address_of(server)).exit_code, 0);
    const Outcome stopped = server.stop();
    EXPECT_EQ(stopped.exit_code, 0);
    EXPECT_THAT(stopped.errors, testing::AllOf(mentions("saved in server.save"), Not(mentions("drawing"))));
    EXPECT_THAT(stopped.output, testing::ContainsRegex("received: [1-9][0-9]* bytes"));
    EXPECT_EQ(client.wait().exit_code, 1);

    const std::string hash = stopped.output.substr(stopped.output.rfind("tick "));
    EXPECT_EQ(run("--headless --hash --replay match.replay").output, hash);
    EXPECT_EQ(run(serve + "--hash --load server.save --ticks 1").output, hash);
    EXPECT_FALSE(exists(folder / "server.1.save"));
}

TEST_P(ServerProgram, AServerSavesOnSigintEvenWhileItWaitsForPlayers) {
    Process server = start(serve + "--players 2 --hash");
    address_of(server);
    const Outcome stopped = server.stop(SIGINT);
    EXPECT_EQ(stopped.exit_code, 0);
    EXPECT_THAT(stopped.output, testing::StartsWith("tick 0 hash "));
    EXPECT_EQ(run("--headless --hash --load server.save --ticks 0").output, stopped.output);
}

TEST_F(OnlineProgram, AGuestWhoseHostEndsTheMatchStillWritesItsSaveAndFigures) {
    Process host = start("--rollback --headless --host 0 --bind 127.0.0.1 --players 2 --ticks 10 --hash");
    // With lag, so that it is running on guesses by then.
    const Outcome guest =
        run("--rollback --headless --save guest.save --stats --net-lag 60 --join " + address_of(host));
    EXPECT_EQ(guest.exit_code, 1);
    EXPECT_THAT(guest.errors, mentions("the host ended the match"));
    EXPECT_THAT(guest.output, mentions("round trip"));
    EXPECT_EQ(run("--rollback --headless --load guest.save --ticks 0 --hash").output, host.wait().output);
}

TEST_F(OnlineProgram, AServerNeverLosesAnEarlierSave) {
    std::vector<std::string> saves;
    for (const char* ticks : {"1", "2", "3"}) {
        EXPECT_EQ(run(serve + "--save world.json --ticks " + ticks).exit_code, 0);
        saves.push_back(contents_of(folder / "world.json"));
    }
    EXPECT_NE(saves[0], saves[1]);
    EXPECT_EQ(contents_of(folder / "world.1.json"), saves[0]);
    EXPECT_EQ(contents_of(folder / "world.2.json"), saves[1]);
}

TEST_F(OnlineProgram, APortInUseIsAFailureThatWritesNothing) {
    Process first = start(serve + "--save first.save");
    const std::string address = address_of(first);
    const Outcome second = run("--bind 127.0.0.1 --record a.replay --serve " + address.substr(address.find(':') + 1));
    EXPECT_EQ(second.exit_code, 1);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_P(ServerProgram, AServerTellsAgonesThatItIsReadyHealthyAndShutDown) {
    support::MockSidecar sidecar;
    sidecar.start();
    Process server = start(serve, "AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port()));
    ASSERT_TRUE(support::eventually([&] { return sidecar.count("/health") > 0; }));
    EXPECT_EQ(server.stop().exit_code, 0);
    EXPECT_EQ(sidecar.requests().front(), "/ready");
    EXPECT_EQ(sidecar.requests().back(), "/shutdown");
    EXPECT_TRUE(exists(folder / "server.save"));
}

TEST_P(ServerProgram, InAFleetAMatchEndsOnceItsPlayersHaveGoneAndSavesFirst) {
    support::MockSidecar sidecar;
    sidecar.start();
    Process server = start(serve + "--players 1", "AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port()));
    EXPECT_EQ(run("--headless --ticks 10 --join " + address_of(server)).exit_code, 0);
    ASSERT_TRUE(support::eventually([&] { return sidecar.count("/shutdown") > 0; }));
    EXPECT_TRUE(exists(folder / "server.save"));
    const Outcome outcome = server.wait();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.errors, mentions("all the players have gone"));
}

TEST_F(OnlineProgram, TheKeyComesFromAFlagOrTheEnvironmentAndIsWrittenNowhere) {
    const std::string flags = "--rollback --headless --ticks 10 --hash ";
    Process host = start(flags + "--host 0 --bind 127.0.0.1 --players 2 --key open-sesame --record match.replay");
    const std::string join = flags + "--join " + address_of(host);
    const Outcome stranger = run(join + " --record none.replay --save none.save");
    EXPECT_EQ(stranger.exit_code, 1);
    EXPECT_THAT(stranger.errors, mentions("cannot join " + address_of(host), "key"));
    EXPECT_FALSE(exists(folder / "none.replay") || exists(folder / "none.save"));

    const Outcome guest = run(join, "WEFT_MATCH_KEY=open-sesame");
    ASSERT_EQ(guest.exit_code, 0) << guest.errors;
    const Outcome hosted = host.wait();
    EXPECT_EQ(guest.output, hosted.output);
    EXPECT_THAT(hosted.errors + guest.errors + contents_of(folder / "match.replay"), Not(mentions("sesame")));
}

} // namespace
