#include <weft/save.hpp>
#include <weft/sim.hpp>

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace {

struct Hatchling {
    int size = 0;
    weft::Tick born = 0;
};

TEST(SimulationPrefabs, ATickSpawnsThemAlikeWhenRunAgainAndItsReplayNamesTheirFiles) {
    const support::ScratchFolder folder;
    folder.put("egg.json", R"({"components": {"Hatchling": {"size": 3}}, "children": {"shell": {}}})");
    weft::Simulation simulation({.check_determinism = true});
    simulation.assets().add_root(folder.path());
    simulation.add_system(weft::Phase::Update,
                          [](weft::Commands commands, const weft::Prefabs& prefabs, const weft::Time& time) {
                              prefabs.spawn(commands, "egg.json", weft::Override(&Hatchling::born, time.tick));
                          });
    weft::ReplayRecorder recorder(simulation, {.name = "Nest"});
    for (int tick = 0; tick < 3; ++tick) recorder.tick({}).value();

    EXPECT_EQ(simulation.world().size(), 6U);
    std::vector<weft::Tick> births;
    simulation.world().query<const Hatchling>().each([&](const Hatchling& hatchling) {
        EXPECT_EQ(hatchling.size, 3);
        births.push_back(hatchling.born);
    });
    EXPECT_THAT(births, testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(recorder.replay().assets, testing::ElementsAre(testing::Field(&weft::AssetRecord::path, "egg.json")));
}

} // namespace
