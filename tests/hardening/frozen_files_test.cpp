// The first release wrote the files in fixtures/, and every later one must open them. Never write them again: if a test
// here fails, so will players' saves, and the cure is a former name, a migration or a reader for the old format.

#include <support/errors.hpp>
#include <support/process.hpp>

#include <weft/ai/behavior_tree.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/save/container.hpp>
#include <weft/save/inspect.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/sheet.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/replay.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/voxel/voxels.hpp>

#include <gmock/gmock.h>

namespace frozen {

enum class Kind : std::uint8_t { Grain, Wool, Iron };

struct Cargo {
    float weight = 0;
    std::string label;
    std::vector<int> crates;
    Kind kind = Kind::Grain;
    weft::Entity tied_to;
};

struct Fragile {};

struct AddWeight {
    float weight = 0;

    weft::NodeStatus operator()(Cargo& cargo) const {
        cargo.weight += weight;
        return weft::NodeStatus::Success;
    }
};

namespace {

using support::mentions, weft::concat, weft::Entity;

TEST(FrozenFiles, PrefabsOfFormat1Spawn) {
    weft::World world;
    const Entity wagon = weft::Prefabs(weft::Assets({WEFT_FIXTURES "/format1-prefabs"})).spawn(world, "wagon.json");
    const std::vector<Entity> parts = world.children(wagon);
    ASSERT_EQ(parts.size(), 2U);
    ASSERT_EQ(world.children(parts[1]).size(), 2U);

    const auto fields = [&](Entity entity) {
        const Cargo& cargo = world.get<Cargo>(entity);
        return std::tuple(cargo.weight, cargo.label, cargo.crates, cargo.kind, cargo.tied_to,
                          world.has<Fragile>(entity));
    };
    const std::string label = "Åsa's cart";
    EXPECT_EQ(fields(wagon), std::tuple(90.5F, label, std::vector{7}, Kind::Iron, world.children(parts[1])[0], false));
    EXPECT_EQ(fields(parts[1]), std::tuple(40.0F, label, std::vector{1, 2, 3}, Kind::Wool, wagon, true));
    EXPECT_EQ(world.get<weft::Transform>(parts[0]).position, (weft::Vec2{0, 12}));
    EXPECT_EQ(world.get<weft::Transform>(parts[0]).rotation, 0.25F);
}

std::vector<std::byte> sample(std::string_view name) {
    return weft::read_file(concat(WEFT_FIXTURES "/format1-", name, ".json")).value();
}

using Tree = weft::BehaviorTree<Cargo>;

weft::Result<Tree> parse_tree(std::span<const std::byte> file) {
    const Tree::Leaves leaves{Tree::condition("always", [](const Cargo&) { return true; }),
                              Tree::action("add", AddWeight{})};
    return Tree::parse(file, "tree.json", leaves);
}

TEST(FrozenFiles, ASheetOfFormat1HasItsFramesAndClips) {
    const weft::Sheet sheet = weft::parse_sheet(sample("sheet"), "sheet.json").value();
    ASSERT_EQ(sheet.frames.size(), 5U);
    const weft::SheetFrame& last = sheet.frames[4];
    EXPECT_EQ(last.image, weft::AssetId("hero.png"));
    EXPECT_EQ(last.region, (weft::Rect{{35, 53}, {32, 48}}));
    EXPECT_EQ(std::tuple(last.pivot, last.seconds), std::tuple(std::optional(weft::Vec2{0.5F, 1}), 0.25F));
    EXPECT_THAT(last.events, testing::ElementsAre("step", "dust"));

    const weft::Clip& run = sheet.clips.at("run");
    const weft::Clip& jump = sheet.clips.at("jump");
    EXPECT_EQ(std::tuple(run.frames, run.reverse), std::tuple(std::vector{0, 1, 2}, true));
    EXPECT_EQ(std::tuple(jump.frames, jump.seconds, jump.repeat, jump.passes),
              std::tuple(std::vector{3, 4, 4}, std::vector{0.5F, 1.0F, 2.0F}, weft::Repeat::PingPong, 2));
}

TEST(FrozenFiles, ATreeOfFormat1Runs) {
    const Tree tree = parse_tree(sample("tree")).value();
    Cargo cargo;
    weft::TreeProgress progress;
    for (int tick = 0; tick < 5; ++tick) EXPECT_EQ(tree.tick(progress, cargo, weft::Time{}), weft::NodeStatus::Running);
    EXPECT_EQ(cargo.weight, 211);
}

TEST(FrozenFiles, ABlockListOfFormat1HasItsTypes) {
    const auto types = weft::voxel::BlockTypes::parse(sample("block-list"), "blocks.json").value();
    EXPECT_EQ(std::tuple(types.sheet().image, types.sheet().tile_size), std::tuple(weft::AssetId("squares.png"), 32));
    const weft::voxel::BlockType& grass = types[weft::voxel::Block("grass")];
    EXPECT_THAT(grass.tiles, testing::UnorderedElementsAre(0, 1, 1, 1, 2, 3));
    EXPECT_THAT(grass.tags, testing::ElementsAre("sound:grass"));
    const weft::voxel::BlockType& fern = types[weft::voxel::Block("glowing_fern")];
    EXPECT_EQ(std::tuple(fern.look, fern.solid, fern.sways, fern.light, fern.dimming),
              std::tuple(weft::voxel::Look::Cross, true, true, 9, 2));
}

TEST(NewerFiles, ASheetATreeOrABlockListIsRefusedAsNewerAndNotAsMisspelt) {
    const auto newer = std::as_bytes(std::span(std::string_view(R"({"format": 2, "novelty": []})")));
    EXPECT_THAT(weft::parse_sheet(newer, "sheet.json").error().what(),
                mentions("sheet.json:1: is newer", "sheet of format 2"));
    EXPECT_THAT(parse_tree(newer).error().what(), mentions("tree.json:1: is newer", "tree of format 2"));
    EXPECT_THAT(weft::voxel::BlockTypes::parse(newer, "blocks.json").error().what(),
                mentions("blocks.json:1: is newer", "block list of format 2"));
    EXPECT_THAT(parse_tree(sample("sheet")).error().what(), mentions(R"(is not a tree, but a "sheet")"));
}

TEST(FrozenFiles, AWorldOfBlocksOfFormat1HasItsEditsAndTheLandAroundThem) {
    for (const char* name : {"/format1-blocks.save", "/format1-blocks.json"}) {
        weft::Simulation simulation({.seed = 99});
        const support::ScratchFolder folder;
        folder.put("blocks.json", R"({"blocks": []})");
        simulation.assets().add_root(folder.path());
        weft::add_voxels(simulation);
        EXPECT_EQ(to_string(weft::load_world(simulation.world(), concat(WEFT_FIXTURES, name)).value()), "");

        const weft::voxel::Voxels land(simulation);
        EXPECT_EQ(land.terrain().seed, 7U);
        EXPECT_EQ(land.stats().edited_chunks, 2U);
        // More than 26 kinds in one chunk take two letters each.
        for (int kind = 0; kind < 30; ++kind) EXPECT_EQ(land.get({kind, 100, 5}).name(), concat("mod:dye", kind));
        EXPECT_EQ(land.get({-1'000'001, 127, 2'000'000}).name(), "torch");
        // The terrain's own tests pin what this version makes.
        const weft::voxel::Voxels untouched({}, {.seed = 7, .version = 1, .height = 128, .sea_level = 48});
        for (int y = 0; y < 96; ++y) EXPECT_EQ(land.get({y, y, 5}), untouched.get({y, y, 5})) << y;
    }
}

/// After 1,500 ticks of a monkey's play.
struct GameSave {
    std::string game;
    std::vector<std::string> values;

    friend std::ostream& operator<<(std::ostream& out, const GameSave& save) { return out << save.game; }
};

class FrozenGameSave : public testing::TestWithParam<GameSave> {
protected:
    void play(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {WEFT_GAMES "/" + GetParam().game, "--headless", "--load", file});
        const support::Outcome outcome = support::Process(flags, folder.path()).wait();
        EXPECT_EQ(outcome.exit_code, 0);
        std::istringstream warnings(outcome.errors);
        for (std::string line; std::getline(warnings, line);) EXPECT_THAT(line, mentions("starts afresh"));
    }

    support::ScratchFolder folder;
    std::string file = concat(WEFT_FIXTURES "/format1-", GetParam().game, ".save");
};

TEST_P(FrozenGameSave, OpensWholeAndPlaysOn) {
    play({"--ticks=1500", "--save=again.json"});
    const std::string first = support::contents_of(file);
    const std::string again = support::contents_of(folder / "again.json");
    for (const std::string& value : GetParam().values) EXPECT_TRUE(again.find(value) != std::string::npos) << value;
    const auto differences = weft::diff_saves({.name = file, .bytes = std::as_bytes(std::span(first))},
                                              {.name = "again.json", .bytes = std::as_bytes(std::span(again))});
    for (const weft::SaveDifference& difference : differences.value())
        EXPECT_EQ(difference.left, "") << difference.place << " has become " << difference.right;

    play({"--ticks=1560", "--monkey=2"});
}

const std::vector<GameSave> game_saves{
    {"shooter", {R"("first_wave": 1, "wave": 2)", R"("lives": 3, "weapon": 2, "score": 1550)"}},
    {"platformer", {R"("taken": ["3", "4", "5", "6", "7", "8"])", R"("coins": 6, "gems": 0, "falls": 0)"}},
    {"dungeon", {R"("coins": 4, "keys": 0, "boss_key": false, "hearts": 4)"}},
    {"voxels", {R"("hours": 30.093000000000778)", R"([{"x": -7, "y": 1, "z": -4}, "stone air coal_ore mushroom)"}}};

INSTANTIATE_TEST_SUITE_P(, FrozenGameSave, testing::ValuesIn(game_saves), testing::PrintToStringParamName());

TEST(NewerFiles, AGameRefusesToStartIfItWouldReplaceOne) {
    const support::ScratchFolder folder;
    for (const auto& [flag, kind] : {std::pair("--save", "save"), std::pair("--record", "replay")}) {
        const std::vector<std::byte> bytes = weft::pack_file({kind, 2}, {}).value();
        const std::string newer(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        folder.put("newer", newer);
        const support::Outcome outcome =
            support::Process({concat(WEFT_GAMES, "/shooter"), "--headless", "--ticks=1", "--hash", flag, "newer"},
                             folder.path())
                .wait();
        EXPECT_EQ(outcome.exit_code, 1);
        EXPECT_EQ(outcome.output, "");
        EXPECT_THAT(outcome.errors, mentions("newer: is newer than this program", kind, "left as it is"));
        EXPECT_EQ(support::contents_of(folder / "newer"), newer);
    }
}

TEST(NewerFiles, AReplayIsNotWrittenOverOne) {
    const support::ScratchFolder folder;
    const std::vector<std::byte> newer = weft::pack_file({"replay", 2}, {}).value();
    weft::write_file(folder / "run.replay", newer).value();
    EXPECT_THAT(support::error_from([&] { weft::save_replay({.checks = {0}}, folder / "run.replay").value(); }),
                mentions("run.replay: is newer than this program", "replay of format 2"));
    EXPECT_EQ(weft::read_file(folder / "run.replay").value(), newer);
}

} // namespace
} // namespace frozen
