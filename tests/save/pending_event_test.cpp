// Events that are pending in a save, under a later version of the game whose systems differ.

#include "formats.hpp"

#include <support/scratch_folder.hpp>

#include <algorithm>
#include <map>

namespace saves {
namespace {

using testing::ElementsAre;

struct Toll {
    static constexpr const char* type_name = "Toll";
    int number = 0;
};

struct Belfry {
    static constexpr const char* type_name = "Belfry";
    int tolls = 0;
    std::map<std::string, std::vector<int>> heard;
};

void toll(Belfry& belfry, weft::EventWriter<Toll> bell) {
    bell.send({++belfry.tolls});
}

/// `!` is the system that tolls, `.` one that does nothing, and a letter is a listener. A capital is that listener
/// under another name.
void add_systems(weft::Schedule& schedule, std::string_view systems) {
    for (const char system : systems) {
        const std::string name(1, system);
        const auto listen = [who = std::string(1, static_cast<char>(std::tolower(system)))](
                                Belfry& belfry, weft::EventReader<Toll> tolls) {
            for (const Toll heard : tolls) belfry.heard[who].push_back(heard.number);
        };
        if (system == '!')
            schedule.add_system<toll>(weft::Phase::Update);
        else if (system == '.')
            schedule.add_system(weft::Phase::Update, [] {});
        else
            schedule.add_system(weft::Phase::Update, listen, {.name = name});
    }
}

void run_ticks(weft::World& world, std::string_view systems, int ticks) {
    weft::Schedule schedule(world);
    add_systems(schedule, systems);
    for (; ticks > 0; --ticks) schedule.run_tick();
}

weft::World after_two_tolls(std::string_view systems) {
    weft::World world;
    world.insert_resource(Belfry{});
    run_ticks(world, systems, 2);
    return world;
}

/// Plays on until the third toll has reached everyone.
void expect_each_toll_once(weft::World& world, std::string_view systems, std::string_view listeners) {
    run_ticks(world, systems, 2);
    for (const char listener : listeners) {
        std::vector<int> heard = world.resource<Belfry>().heard[std::string(1, listener)];
        std::erase(heard, 4);
        EXPECT_THAT(heard, ElementsAre(1, 2, 3)) << listener << " in " << systems;
    }
}

weft::World loaded_from(const Bytes& file) {
    weft::World world;
    expect_clean(weft::world_from_bytes(world, file));
    return world;
}

IN_BOTH_FORMATS(PendingEvent);

TEST_P(PendingEvent, ReachesEachReaderOnceInEveryNewOrderOfTheSystems) {
    const Bytes file = saved(after_two_tolls("ab!cd"));
    std::string systems = "!abcd";
    do {
        weft::World world = loaded_from(file);
        expect_each_toll_once(world, systems, "abcd");
    } while (std::ranges::next_permutation(systems).found);
}

TEST_P(PendingEvent, ReachesEachReaderOnceWhenSystemsAreAddedRemovedOrRenamed) {
    const Bytes file = saved(after_two_tolls("..ab!cd."));
    for (const std::string_view systems : {"ab!cd", ".....ab!cd", "xa.yb!zcd", "..AB!CD.", "..aB!Cd."}) {
        weft::World world = loaded_from(file);
        expect_each_toll_once(world, systems, "abcd");
    }
}

TEST_P(PendingEvent, TheCommittedSaveOfFormat1KnowsWhoHasYetToHear) {
    const std::filesystem::path fixture = std::filesystem::path(WEFT_FIXTURES) / ("format1-belfry-" + file_name());
    weft::World world;
    expect_clean(weft::load_world(world, fixture));
    expect_each_toll_once(world, ".dc!ba", "abcd");
}

TEST_P(PendingEvent, OutlivesItsSender) {
    weft::World world = loaded_from(saved(after_two_tolls("a!b")));
    run_ticks(world, "ba", 2);
    EXPECT_THAT(world.resource<Belfry>().heard["a"], ElementsAre(1, 2));
    EXPECT_THAT(world.resource<Belfry>().heard["b"], ElementsAre(1, 2));
}

TEST_P(PendingEvent, KeepsItsReadersThroughASecondSaveAndAnAutosave) {
    const support::ScratchFolder folder;
    weft::Autosave autosave(folder / file_name());
    autosave.save(loaded_from(saved(after_two_tolls("a!b"))));
    autosave.wait().value();
    weft::World world;
    expect_clean(weft::load_world(world, folder / file_name()));
    expect_each_toll_once(world, "b!a", "ab");
}

TEST_P(PendingEvent, TheFirstTickAfterTheLoadCanBeRunAgain) {
    weft::World world = loaded_from(saved(after_two_tolls("a!b")));
    weft::Schedule schedule(world);
    add_systems(schedule, "b!a");
    const weft::Snapshot loaded = world.snapshot();
    schedule.run_tick();
    const weft::Hash first = world.hash();
    schedule.run_tick();
    world.restore(loaded);
    schedule.run_tick();
    EXPECT_EQ(world.hash(), first);
}

TEST_P(PendingEvent, ALambdaIsKnownByTheEventsThatItReads) {
    const auto listen = [](Belfry& belfry, weft::EventReader<Toll> tolls) {
        for (const Toll heard : tolls) belfry.heard["a"].push_back(heard.number);
    };
    weft::World world;
    world.insert_resource(Belfry{});
    weft::Schedule before(world);
    before.add_system(weft::Phase::Input, listen);
    add_systems(before, "!.");
    before.run_tick();

    weft::World loaded = loaded_from(saved(world));
    weft::Schedule after(loaded);
    add_systems(after, ".!.");
    after.add_system(weft::Phase::Late, listen);
    after.run_tick();
    EXPECT_THAT(loaded.resource<Belfry>().heard["a"], ElementsAre(1, 2));
}

TEST(PendingEvents, AreNotRepeatedOrMissedWhenASystemIsAddedBetweenTwoTicks) {
    weft::World world;
    world.insert_resource(Belfry{});
    weft::Schedule schedule(world);
    add_systems(schedule, "a!");
    schedule.run_tick();
    for (int added = 0; added < 2; ++added) schedule.add_system(weft::Phase::Input, [] {});
    schedule.run_tick();
    EXPECT_THAT(world.resource<Belfry>().heard["a"], ElementsAre(1));
}

TEST(PendingEvents, HaveTheirSystemsSpelledAsFormat1Says) {
    const weft::World world = after_two_tolls("a!.");
    EXPECT_THAT(json_of(world), testing::ContainsRegex("\"systems\": \\[\n +\"a\",\n +\".*toll\",\n +\"lambda\"\n"));

    weft::World other;
    EXPECT_THAT(error_of(weft::world_from_bytes(other, bytes_of(R"({"weft": "save", "systems": [7]})"))),
                support::mentions(":1: 'systems' lists 7"));
}

} // namespace
} // namespace saves
