#include "small_world.hpp"

#include "support/captured_warnings.hpp"

#include <weft/assets/files.hpp>
#include <weft/save/autosave.hpp>
#include <weft/save/container.hpp>
#include <weft/save/slots.hpp>

#include <gtest/gtest.h>

namespace small_world {
namespace {

using weft::SaveFormat;

std::string as_string(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string save_of(const Game& game, SaveFormat format) {
    return as_string(weft::world_to_bytes(game.world, format).value());
}

void load_into(Game& game, std::string_view save) {
    EXPECT_TRUE(weft::world_from_bytes(game.world, std::as_bytes(std::span(save)), {.name = "w.save"})->empty());
}

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A binary save with a sound checksum, as a faulty or a newer program would write it.
std::string repacked(const Game& game, std::string_view from, std::string_view to) {
    constexpr weft::FileFormat format{"save", 1};
    const weft::Unpacked unpacked = weft::unpack_file(format, weft::world_to_bytes(game.world).value(), "").value();
    const std::string body = with_replaced(as_string(unpacked.body), from, to);
    return as_string(weft::pack_file(format, std::as_bytes(std::span(body))).value());
}

TEST(VoxelSaves, AWorldGoesOnAlikeFromEitherFormat) {
    for (const SaveFormat format : {SaveFormat::Binary, SaveFormat::Json}) {
        Game game;
        Game loaded({.seed = 99});
        for (Game* each : {&game, &loaded}) {
            each->simulation.add_system<dig_and_build>(weft::Phase::Update);
            each->run(60);
        }
        const std::string save = save_of(game, format);
        load_into(loaded, save);
        EXPECT_EQ(loaded.world.hash(), game.world.hash());
        EXPECT_EQ(save_of(loaded, format), save);
        game.run(20);
        loaded.run(20);
        EXPECT_EQ(loaded.world.hash(), game.world.hash());
    }
}

TEST(VoxelSaves, HoldOnlyTheEditedChunksByName) {
    Game game;
    for (int x = 0; x < 50; ++x) static_cast<void>(game.voxels.get({x * 32, 0, 0}));
    game.voxels.set({-32, 32, 64}, dirt);
    EXPECT_THAT(
        save_of(game, SaveFormat::Json),
        mentions(R"("weft::voxel::Land": {"terrain": {"seed": 7, "version": 1, "height": 64, "sea_level": 48}, )"
                 R"("chunks": [[{"x": -1, "y": 1, "z": 2}, "dirt air|a32767b"]]})"));
}

TEST(VoxelSaves, AnUnknownNameSurvivesAnEditAndASaveWithOneWarning) {
    Game modded;
    for (const int x : {0, 100}) modded.voxels.set({x, 40, 0}, Block("mod:ruby"));
    support::CapturedWarnings warnings;
    Game game({.check_determinism = true});
    load_into(game, save_of(modded, SaveFormat::Binary));
    game.run(2);
    game.voxels.set({1, 40, 0}, dirt);
    game.run(2);
    EXPECT_THAT(warnings.take(), testing::ElementsAre(mentions("'mod:ruby'", "no type")));
    EXPECT_EQ(game.voxels.height_at({0, 0}), 41);
    load_into(modded, save_of(game, SaveFormat::Json));
    EXPECT_EQ(modded.voxels.get({0, 40, 0}).name(), "mod:ruby");
}

TEST(VoxelSaves, OneFromBeforeTheGameHadBlocksGetsNewLand) {
    Game game;
    game.simulation.add_system<dig_and_build>(weft::Phase::Update);
    game.simulation.load(weft::Simulation().snapshot());
    EXPECT_EQ(game.voxels.get({}), stone);
    game.run(1);
    EXPECT_EQ(game.voxels.stats().edited_chunks, 1U);
}

TEST(VoxelSaves, AGeneratorOfTheGamesOwnHasItsOwnVersions) {
    const Game old;
    Game game({}, {.terrain = {.version = 3, .height = 64}, .generator = terraces});
    const std::string save = save_of(game, SaveFormat::Json);
    load_into(game, save_of(old, SaveFormat::Binary));
    EXPECT_EQ(game.voxels.terrain().version, 1);
    load_into(game, save);
    EXPECT_EQ(game.voxels.terrain().version, 3);
    EXPECT_EQ(game.voxels.get({}), stone);
    EXPECT_THAT(error_from([&] { load_into(game, with_replaced(save, R"("version": 3)", R"("version": 4)")); }),
                mentions("version is 4", "newest known is 3"));
}

struct DamagedWorld : testing::Test {
    DamagedWorld() {
        saved.voxels.set({-32, 32, 64}, dirt);
        game.voxels.set({5, 50, 5}, water);
    }

    std::string refusal_of(const std::string& save) {
        const weft::Hash before = game.world.hash();
        std::string message = error_from([&] { load_into(game, save); });
        EXPECT_EQ(game.world.hash(), before);
        return message;
    }

    [[nodiscard]] std::string file_named(std::string_view name) const {
        return as_string(weft::read_file(game.folder / name).value());
    }

    Game saved;
    Game game;
    weft::SaveSlots slots{"game", {.folder = game.folder.path()}};
};

TEST_F(DamagedWorld, InJsonIsRefusedWithThePlaceAndTheCause) {
    const std::string json = save_of(saved, SaveFormat::Json);
    const std::string_view chunk = R"([{"x": -1, "y": 1, "z": 2}, "dirt air|a32767b"])";
    for (const auto& [from, to, cause] : std::initializer_list<std::array<std::string_view, 3>>{
             {"a32767b", "a32766b", R"(at the key {"x": -1, "y": 1, "z": 2})"},
             {"a32767b", "a32767c", "at letter 16 of a chunk"},
             {R"("dirt air|a32767b")", "3", "expected text"},
             {R"("y": 1, "z")", R"("y": 2, "z")", "chunk (-1, 2, 2) is outside"},
             {R"("x": -1)", R"("x": 2000000000)", "is outside"},
             {R"("x": -1)", R"("x": -1.5)", "does not fit"},
             {R"("chunks")", R"("chunk")", "did you mean 'chunks'?"},
             {R"("height": 64)", R"("height": 1056)", "height is 1056"},
             {R"("sea_level": 48)", R"("sea_level": -1)", "sea level is -1"},
             {R"("version": 1)", R"("version": 99)", "newer than this program"}})
        EXPECT_THAT(refusal_of(with_replaced(json, from, to)),
                    testing::AllOf(testing::ContainsRegex("^w.save:[0-9]+: weft::voxel::Land"), mentions(cause)));
    EXPECT_THAT(refusal_of(with_replaced(json, chunk, weft::concat(chunk, ", ", chunk))), mentions("given twice"));
}

// The version and the height, as the binary format spells them.
constexpr std::string_view usual_terrain_bytes{"\1\0\0\0\x40\0\0\0", 8};
constexpr std::string_view newer_terrain_bytes{"\x63\0\0\0\x40\0\0\0", 8};

TEST_F(DamagedWorld, InBinaryIsRefusedWithThePlaceAndTheCause) {
    EXPECT_THAT(refusal_of(repacked(saved, "a32767b", "a32766b")),
                mentions("w.save: byte ", "weft::voxel::Land is damaged", "ends after 32767"));
    EXPECT_THAT(refusal_of(repacked(saved, usual_terrain_bytes, newer_terrain_bytes)), mentions("version is 99"));
    EXPECT_THAT(refusal_of(repacked(saved, usual_terrain_bytes, {"\1\0\0\0\x20\0\0\0", 8})),
                mentions("chunk (-1, 1, 2) is outside"));
}

TEST_F(DamagedWorld, InASlotIsReportedAndOutlastsEverySaveAfterIt) {
    const std::string newer = repacked(saved, usual_terrain_bytes, newer_terrain_bytes);
    const std::string spoiled = repacked(saved, "a32767b", "a32766b");
    game.folder.put("world.save", newer);
    game.folder.put("world.save.bak", spoiled);
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT(slots.load("world", game.world).error().what(), mentions("newer", "kept as world.save.damaged;"));
    weft::Autosave autosave(slots.prepare("world").value());
    for (int save = 0; save < 3; ++save) {
        autosave.save(game.world);
        autosave.wait().value();
    }

    game.folder.put("world.save", spoiled);
    EXPECT_THAT(slots.load("world", game.world)->used_backup_because, mentions("kept as world.save.damaged-2"));
    EXPECT_EQ(slots.list()->size(), 1U);
    slots.remove("world").value();
    EXPECT_EQ(file_named("world.save.damaged"), newer);
    EXPECT_EQ(file_named("world.save.damaged-2"), spoiled);
    EXPECT_EQ(file_named("world.save.bak.damaged"), spoiled);
}

TEST_F(DamagedWorld, ThatWasCutShortIsSetAsideByASaveEvenIfNobodyLoadedIt) {
    const std::string cut = save_of(saved, SaveFormat::Binary).substr(0, 100);
    game.folder.put("world.save", cut);
    for (int save = 0; save < 3; ++save) slots.save("world", game.world).value();
    EXPECT_EQ(file_named("world.save.damaged"), cut);
}

} // namespace
} // namespace small_world
