// The game on a server, as its clients see it.

#include "expedition.hpp"

#include <dungeon/boss.hpp>
#include <dungeon/guards.hpp>
#include <dungeon/loot.hpp>
#include <dungeon/rooms.hpp>
#include <dungeon/swarm.hpp>

#include "support/process.hpp"

#include <weft/net/udp.hpp>
#include <weft/sim/messages.hpp>

#include <gmock/gmock.h>

#include <map>
#include <thread>

namespace dungeon {
namespace {

constexpr net::Faults bad_line{.lag = 0.15F, .jitter = 0.02F, .loss = 0.1F};

template <class Message>
void send(Machine& machine) {
    machine.simulation.view().resource<weft::Messages>().send(Message{});
}

/// All that is drawn within a screen's width of a place, to the quarter of a pixel that is sent.
std::vector<std::string> scene_around(const World& world, Vec2 middle) {
    std::vector<std::string> scene;
    for (auto [entity, transform, look, health, pose] :
         world.query<const Transform, Maybe<const Look>, Maybe<const Health>, Maybe<const Pose>>()) {
        const IVec2 place = weft::floor_to_int(transform.position * 4 + Vec2{0.5F, 0.5F});
        if ((look == nullptr && health == nullptr) || weft::distance(weft::to_vec2(place) / 4, middle) > 370) continue;
        scene.push_back(weft::concat(place.x, ',', place.y, ' ', look != nullptr ? look->sheet.path() : "", ' ',
                                     health != nullptr ? health->points : -1, ' ',
                                     pose != nullptr ? static_cast<int>(pose->act) : -1));
    }
    std::ranges::sort(scene);
    return scene;
}

TEST(DungeonCoop, UnderLagAndLossAClientSeesTheServersFightAndItsHeroIsRarelyCorrected) {
    Expedition party("nest", 2, bad_line);
    Machine& client = party.clients[0];
    std::map<Tick, Vec2> predicted;
    int corrected = 0;
    client.after_tick = [&] { predicted[client.simulation.ticks()] = client.place(client.hero()); };
    for (Machine& each : party.clients) each.roams = true;
    client.actions.hold(Action::Shoot, true);
    party.clients[1].actions.hold(Action::Slash, true);
    party.run(30);

    constexpr int ticks = 240;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % 70 == 0) client.actions.tap(Action::Dodge);
        party.run();
        const Vec2 truth = party.server.place(party.server.hero_of(client.player()));
        corrected += predicted.at(party.server.simulation.ticks()) != truth ? 1 : 0;
    }
    RecordProperty("corrected", corrected);
    EXPECT_LE(corrected, ticks / 20);

    const Tick last = party.server.simulation.ticks() + 30;
    for (Machine* machine : {&party.server, &party.clients[0], &party.clients[1]}) machine->session->stop_at(last);
    party.run_until([&] { return client.session->finished(); });
    const Vec2 middle = client.place(client.hero());
    EXPECT_EQ(scene_around(client.world, middle), scene_around(party.server.world, middle));
    EXPECT_GT(client.count<Beetle>(), 20U);
    EXPECT_GT(client.world.resource<Party>().slain, 0);
    EXPECT_EQ(client.world.resource<Party>().slain, party.server.world.resource<Party>().slain);
    EXPECT_LT(client.count<Guard>(), party.server.count<Guard>());
}

TEST(DungeonCoop, AClientHearsEachSlashOnceAndShowsAnothersFromItsStart) {
    Expedition party("gate", 2, {.lag = 0.2F});
    party.run(60);
    struct Ear {
        int* slashes;

        void update(EventReader<Happening> happenings) const {
            for (const Happening& happening : happenings) *slashes += happening.what == What::Slash ? 1 : 0;
        }
    };
    int slashes = 0;
    Machine& client = party.clients[0];
    client.simulation.add_system(Phase::Frame, Ear{&slashes});
    client.after_tick = [&] { client.simulation.schedule().run_frame(); };

    for (Machine& each : party.clients) each.actions.tap(Action::Slash);
    party.run(2);
    EXPECT_EQ(slashes, 1);
    const auto other = [&] { return client.world.get<const Pose>(client.hero_of(party.clients[1].player())); };
    party.run_until([&] { return other().act == Act::Slash; });
    const Tick shown = client.simulation.ticks() - client.session->status().remote_delay;
    EXPECT_THAT(shown - other().since, testing::Le(3U));
    party.run(40);
    EXPECT_EQ(slashes, 2);
}

TEST(DungeonCoop, AKeyThatOneFindsOpensADoorForAnother) {
    Expedition party("tombs", 2, bad_line);
    Machine& server = party.server;
    Machine& client = party.clients[0];
    Vec2 doorstep;
    for (auto [entity, door, at] : server.world.query<const Door, const Transform>())
        if (door.lock == Lock::Key && weft::distance(at.position, client.place(client.hero())) < 260)
            doorstep = at.position + Vec2{0, 8};
    server.world.get<Transform>(server.hero_of(client.player())).teleport(doorstep);
    client.actions.set(Action::Move, {0, -1});
    party.run(40);
    EXPECT_NEAR(client.place(client.hero()).y, doorstep.y, 4);

    const Vec2 finder = server.place(server.hero_of(party.clients[1].player()));
    server.simulation.prefabs().spawn(server.world, "prefabs/pickup.json", Transform{.position = finder},
                                      Pickup{.gift = Gift::Key});
    party.run_until([&] { return client.place(client.hero()).y < doorstep.y - 48; });
    const PathGrid& ground = client.world.resource<PathGrid>();
    EXPECT_TRUE(ground.connected(ground.cell_at(doorstep), ground.cell_at(doorstep - Vec2{0, 48})));
}

TEST(DungeonCoop, AllSeeADefeatTheBossFallAndTheEndingAndOnlyThenCanOneBeginAgain) {
    Expedition party("belfry", 2, bad_line);
    Machine& server = party.server;
    Machine& client = party.clients[0];
    Machine& other = party.clients[1];
    for (auto [entity, health] : server.world.query<Health, With<Hero>>()) health.points = 0;
    party.run_until([&] { return can_retry(client.world.resource<Party>(), server.world.resource<Time>()); });
    EXPECT_EQ(client.world.get<const Pose>(client.hero()).act, Act::Fall);
    other.actions.tap(Action::Slash);
    party.run_until([&] { return client.world.get<const Health>(client.hero()).alive(); });

    send<NewGame>(other);
    party.run(40);
    EXPECT_EQ(client.world.resource<Party>().defeats, 1);

    server.world.get<Health>(server.world.query<With<Boss>>().single()).points = 0;
    party.run_until([&] { return client.screen() == Screen::Ending && other.screen() == Screen::Ending; });
    EXPECT_EQ(client.world.get<const Pose>(client.world.query<With<Boss>>().single()).act, Act::Fall);

    party.run_until([&] { return can_begin(other.world.resource<State<Screen>>(), other.world.resource<Time>()); });
    send<NewGame>(other);
    party.run_until([&] { return client.screen() == Screen::Playing && client.count<Hero>() == 2; });
    EXPECT_EQ(client.world.resource<Party>().defeats, 0);
}

/// The real program, and bots that reach it over UDP. No wait has a limit that a busy machine would meet.
class DungeonServer : public testing::Test {
protected:
    void serve(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {DUNGEON_PROGRAM, "--serve", "0", "--bind", "127.0.0.1", "--threads", "1", "--save",
                                     "barrow.save"});
        server.emplace(flags, folder.path());
        const std::string_view words = "listening on port ";
        std::string log;
        wait_until("the server listens", [&] {
            log = server->errors();
            return log.find('\n', log.find(words)) != std::string::npos;
        });
        port = static_cast<std::uint16_t>(std::stoi(log.substr(log.find(words) + words.size())));
    }

    Machine& add_bot() {
        Machine& bot = bots.emplace_back();
        bot.join(net::dial({"127.0.0.1", port}).value());
        return bot;
    }

    void wait_until(std::string_view what, weft::FunctionRef<bool()> done) {
        const auto now = [] { return std::chrono::steady_clock::now(); };
        for (const auto deadline = now() + std::chrono::minutes(2); !done();) {
            if (now() > deadline || !server->running())
                throw weft::Error(weft::concat("it never came about that ", what, "\n", server->errors()));
            for (Machine& bot : bots) bot.run_frame(std::chrono::round<net::Instant>(now() - began));
            std::this_thread::sleep_for(std::chrono::milliseconds(15));
        }
    }

    bool all_see(std::size_t heroes) {
        return std::ranges::all_of(bots, [&](const Machine& bot) { return bot.count<Hero>() == heroes; });
    }

    support::ScratchFolder folder;
    std::optional<support::Process> server;
    std::uint16_t port = 0;
    std::deque<Machine> bots;
    std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

TEST_F(DungeonServer, ItHolds32ClientsAndServesTheRestWhenOneIsKilled) {
    serve();
    // The monkey's first slash leaves the title.
    support::Process victim(
        {DUNGEON_PROGRAM, "--join", weft::concat("127.0.0.1:", port), "--headless", "--monkey", "1", "--threads", "1"},
        folder.path());
    for (int bot = 0; bot < 31; ++bot) add_bot();
    wait_until("all see 32 heroes", [&] { return all_see(32); });

    EXPECT_EQ(victim.stop(SIGKILL).exit_code, -SIGKILL);
    wait_until("the dead client's hero is gone", [&] { return all_see(31); });

    std::map<int, Tick> yet_to_slash;
    for (Machine& bot : bots) {
        yet_to_slash[bot.player()] = bot.simulation.ticks();
        bot.actions.hold(Action::Slash, true);
    }
    wait_until("one bot sees each of the others slash", [&] {
        for (auto [entity, hero] : bots[0].world.query<const Hero>())
            if (hero.can_attack > yet_to_slash[hero.player]) yet_to_slash[hero.player] = 0;
        return std::ranges::all_of(yet_to_slash, [](const auto& entry) { return entry.second == 0; });
    });
    EXPECT_EQ(yet_to_slash.size(), 31U);
    // First, or each would wait for an answer to its goodbye.
    bots.clear();
    EXPECT_EQ(server->stop().exit_code, 0);
}

TEST_F(DungeonServer, ItsSaveBringsTheDungeonBackWithoutThoseWhoAreGone) {
    serve();
    add_bot();
    add_bot();
    wait_until("both are let in", [&] { return bots[0].simulation.ticks() > 0 && bots[1].simulation.ticks() > 0; });
    send<NewGame>(bots[0]);
    wait_until("both have played", [&] { return all_see(2) && bots[0].world.resource<Party>().ticks > 30; });
    const Tick played = bots[0].world.resource<Party>().ticks;
    const std::size_t rooms = bots[0].count<Room>();
    EXPECT_EQ(server->stop().exit_code, 0);
    bots.clear();

    serve({"--load", "barrow.save"});
    const Machine& bot = add_bot();
    wait_until("a newcomer has a hero", [&] { return !!bot.hero(); });
    EXPECT_GE(bot.world.resource<Party>().ticks, played);
    EXPECT_EQ(bot.count<Room>(), rooms);
    EXPECT_EQ(bot.count<Hero>(), 1U);
}

} // namespace
} // namespace dungeon
