#include "small_world.hpp"
#include "support/blocks.hpp"

#include "support/captured_warnings.hpp"

#include <weft/save/save_file.hpp>

#include <gtest/gtest.h>

namespace small_world {
namespace {

using testing::ElementsAre;

constexpr std::string_view every_block_key = R"({"sheet": "../art/all.png", "tile_size": 32, "blocks": [
    {"name": "grass", "tiles": {"top": 0, "side": 1, "bottom": 2, "north": 7}, "tags": ["sound:grass"]},
    {"name": "torch", "look": "post", "tiles": 3.0, "light": 14},
    {"name": "leaves", "look": "cutout", "tiles": 4, "sways": true, "dimming": 2},
    {"name": "barrier", "look": "empty", "solid": true}]})";

TEST(BlockFile, GivesEachKeyItsMeaningAndItsDefault) {
    const BlockTypes types = support::parse_blocks(every_block_key, "data/blocks.json").value();
    EXPECT_EQ(types.sheet().image.path(), "art/all.png");
    EXPECT_EQ(types.sheet().tile_size, 32);
    ASSERT_EQ(types.all().size(), 4U);
    const BlockType& grass = types[Block("grass")];
    EXPECT_THAT(grass.tiles, ElementsAre(1, 1, 2, 0, 7, 1));
    EXPECT_TRUE(grass.look == Look::Opaque && grass.solid && grass.has_tag("sound:grass") && !grass.has_tag("sound"));
    const BlockType& torch = types[Block("torch")];
    EXPECT_TRUE(torch.look == Look::Post && !torch.solid && torch.light == 14 && torch.tiles[5] == 3);
    const BlockType& leaves = types[Block("leaves")];
    EXPECT_TRUE(leaves.solid && leaves.sways && leaves.dimming == 2);
    EXPECT_TRUE(types[Block("barrier")].solid);
    EXPECT_EQ(support::parse_blocks(block_file, "data/kinds.json")->sheet().image.path(), "data/kinds.png");
}

TEST(BlockTypes, AirIsKnownAndAnUnknownNameIsASolidPlaceholder) {
    const BlockTypes types = few_types();
    EXPECT_TRUE(types.knows(air) && !types[air].solid && types[air].look == Look::Empty);
    const Block strange("strange");
    EXPECT_TRUE(!types.knows(strange) && types[strange].solid);
    EXPECT_THAT(types[strange].tiles, testing::Each(BlockTypes::missing_tile));
}

TEST(BlockTypes, ThoseMadeInCodeAreCheckedToo) {
    EXPECT_THAT(error_from([] { BlockTypes({{stone}, {stone}}); }), mentions("'stone' is given twice"));
    EXPECT_THAT(error_from([] { BlockTypes({{.block = dirt, .light = 16}}); }), mentions("light", "'dirt' is 16"));
    EXPECT_THAT(error_from([] { BlockTypes(std::vector<BlockType>(1)); }), mentions("air is built in"));
}

TEST(BlockFile, EachMistakeNamesTheFileTheLineAndTheCause) {
    for (const auto& [block, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"({"name": "a", "tiles": 1, "soild": true})", "unknown key 'soild'; did you mean 'solid'?"},
             {R"({"name": "stone", "tiles": 1})", "'stone' is given twice, first on line 2"},
             {R"({"name": "air", "tiles": 1})", "air is built in"},
             {R"({"name": "red brick", "tiles": 1})", "cannot be named \"red brick\""},
             {R"({"name": "a\u0000\n", "tiles": 1})", "named \"a??\"; a name is"},
             {R"({"tiles": 1})", "needs a 'name'"},
             {R"({"name": "a"})", "needs 'tiles'"},
             {R"({"name": "a", "tiles": 65535})", "from 0 to 65534, not 65535"},
             {R"({"name": "a", "tiles": 1.5})", "whole number"},
             {R"({"name": "a", "tiles": "1"})", "must be a number, or an object"},
             {R"({"name": "a", "tiles": {"side": 1, "top": 2}})", "lacks 'bottom'"},
             {R"({"name": "a", "tiles": {"sides": 1}})", "did you mean 'side'?"},
             {R"({"name": "a", "tiles": 1, "look": "cutuot"})", "did you mean 'cutout'?"},
             {R"({"name": "a", "tiles": 1, "light": 16})", "'light' must be a whole number from 0 to 15"},
             {R"({"name": "a", "tiles": 1, "dimming": -1})", "'dimming' must be"},
             {R"({"name": "a", "tiles": 1, "sways": "yes"})", "true or false"},
             {R"({"name": "a", "tiles": 1, "tags": [3]})", "a tag must be text"},
             {R"({"name": "a" "tiles": 1})", ""},
             {"7", "a block must be an object"}}) {
        const std::string json = "{\"blocks\": [\n{\"name\": \"stone\", \"tiles\": 0},\n" + block + "]}";
        EXPECT_THAT(error_from([&] { return support::parse_blocks(json, "b.json").value(); }),
                    mentions("b.json:3:", cause));
    }
    EXPECT_THAT(support::parse_blocks("{}", "b.json").error().what(), mentions("b.json:1:", "'blocks'"));
    EXPECT_THAT(support::parse_blocks(R"({"tile_size": 0})", "b.json").error().what(), mentions("from 1 to 1024"));
}

TEST(BlockFile, IsReadAsWindowsEditorsSaveIt) {
    std::string marked = "\xef\xbb\xbf// Ours.\r\n";
    std::string wide = "\xff\xfe";
    for (const char letter : every_block_key) {
        marked += letter == '\n' ? "\r\n" : std::string(1, letter);
        wide += {letter, '\0'};
    }
    for (const std::string& text : {marked, wide}) EXPECT_EQ(support::parse_blocks(text, "b.json")->all().size(), 4U);
}

TEST(BlockFile, IsNamedInReplaysAndABrokenOneFailsTheFirstTick) {
    Game game;
    game.run(1);
    EXPECT_THAT(game.simulation.assets().records(),
                ElementsAre(testing::Field(&weft::AssetRecord::path, "blocks.json")));
    Game broken;
    broken.folder.put("blocks.json", "{\n\"block\": []}");
    EXPECT_THAT(error_from([&] { broken.run(1); }), mentions("blocks.json:2:", "'blocks'?"));
}

struct BlockReload : testing::Test {
    /// A frame and a tick, as an app runs them.
    void step() {
        game.simulation.schedule().run_controls();
        game.simulation.take_input(input);
        game.simulation.tick(input).value();
    }

    void save_file(std::string_view json) {
        game.folder.put("blocks.json", json);
        game.simulation.assets().reload_changed();
        step();
    }

    static constexpr std::string_view glowing = R"({"blocks": [{"name": "stone", "tiles": 0, "light": 9}]})";
    support::CapturedWarnings warnings;
    Game game{{.check_determinism = true}};
    weft::TickInput input;
};

TEST_F(BlockReload, AChangeArrivesAsInputAndARewindUndoesIt) {
    step();
    EXPECT_TRUE(input.messages.empty());
    const weft::Snapshot before = game.simulation.snapshot();
    const Voxels old = game.voxels.copy();
    save_file(glowing);
    EXPECT_EQ(game.voxels.types()[stone].light, 9);
    EXPECT_EQ(old.types()[stone].light, 0);
    EXPECT_FALSE(game.voxels.same_land(old));

    Game other{{}};
    other.run(1);
    other.simulation.tick(input).value();
    EXPECT_EQ(other.world.hash(), game.world.hash());
    EXPECT_EQ(other.voxels.types()[stone].light, 9);

    game.simulation.restore(before);
    EXPECT_TRUE(game.voxels.same_land(old));
}

TEST_F(BlockReload, ABrokenFileKeepsTheLastGoodVersion) {
    step();
    save_file(glowing);
    save_file("{\n\"blocks\": 3}");
    step();
    EXPECT_EQ(game.voxels.types()[stone].light, 9);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("blocks.json:2:", "last good version")));
    save_file(block_file);
    EXPECT_EQ(game.voxels.types()[stone].light, 0);
}

TEST_F(BlockReload, TheFileOnDiskWinsOverTheVersionInASave) {
    step();
    save_file(glowing);
    const std::vector<std::byte> save = weft::world_to_bytes(game.world).value();
    save_file(block_file);
    step();
    ASSERT_TRUE(weft::world_from_bytes(game.world, save));
    EXPECT_EQ(game.voxels.types()[stone].light, 9);
    step();
    EXPECT_EQ(game.voxels.types()[stone].light, 0);
}

} // namespace
} // namespace small_world
