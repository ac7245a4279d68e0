#include "level_game.hpp"

#include <weft/core/random.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/scene.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/recording.hpp>

namespace level_game {
namespace {

using support::mentions;
using testing::Contains, testing::ElementsAre, testing::IsEmpty;
using weft::Entity, weft::TileGrid, weft::Transform, weft::Vec2;

weft::TickInput take_input(weft::Simulation& game) {
    game.assets().reload_changed();
    game.schedule().run_controls();
    weft::TickInput input;
    game.take_input(input);
    return input;
}

std::string row_of(const TileGrid& grid) {
    return weft::concat(grid.get({0, 0}).id, grid.get({1, 0}).id, grid.get({2, 0}).id, grid.get({3, 0}).id);
}

class Reloading : public LevelGame {
protected:
    Reloading() {
        simulation.add_system(weft::Phase::Frame, [this](weft::EventReader<weft::LevelReloaded> events) {
            for (const weft::LevelReloaded& event : events) reloaded.push_back(event.level);
        });
    }

    void step() {
        simulation.tick(take_input(simulation)).value();
        simulation.schedule().run_frame();
    }

    void edit(std::string_view layers) {
        folder.put("cave.tmx", map_of(layers));
        step();
    }

    std::string row() { return row_of(of<TileGrid>("ground")); }

    std::vector<Entity> reloaded;
};

TEST_F(Reloading, TheEditorsCellsChangeAndThoseEditedInPlayStay) {
    spawn(tiles("1,1,1,0"));
    step();
    EXPECT_THAT(reloaded, IsEmpty());
    of<TileGrid>("ground").set({0, 0}, {});
    of<TileGrid>("ground").set({1, 0}, {5});
    edit(tiles("1,2,0,3"));
    EXPECT_EQ(row(), "0203");
    EXPECT_THAT(reloaded, ElementsAre(level));
    EXPECT_THAT(take_input(simulation).messages, IsEmpty());
    // What is spawned from now on is of the new version.
    level = levels.spawn(world, "cave.tmx");
    EXPECT_EQ(row(), "1203");
}

TEST_F(Reloading, RandomEditsOnBothSidesMergeCellByCell) {
    weft::Random random = weft::Random::seeded(7);
    std::array<std::uint32_t, 4> in_editor{};
    std::array<std::uint32_t, 4> in_play{};
    spawn(tiles("0,0,0,0"));
    for (int round = 0; round < 40; ++round) {
        const auto dug = random.below(4);
        in_play.at(dug) = static_cast<std::uint32_t>(random.below(3));
        of<TileGrid>("ground").set({static_cast<int>(dug), 0}, {in_play.at(dug)});
        const auto painted = random.below(4);
        const auto tile = static_cast<std::uint32_t>(random.below(3));
        if (std::exchange(in_editor.at(painted), tile) != tile) in_play.at(painted) = tile;
        edit(tiles(weft::concat(in_editor[0], ',', in_editor[1], ',', in_editor[2], ',', in_editor[3])));
        ASSERT_EQ(row(), weft::concat(in_play[0], in_play[1], in_play[2], in_play[3])) << "in round " << round;
    }
}

TEST_F(Reloading, OnlyWhatTheEditorChangedOfAnObjectChanges) {
    const auto cast = [](std::string_view most, std::string_view bat_place) {
        return objects(object(1, "name='hero' type='Health'", property("most", "int", most)) +
                       object(2, weft::concat("name='bat' type='Health' ", bat_place)));
    };
    spawn(cast("3", "x='0' y='0'"));
    const Entity hero = thing("hero");
    for (const char* name : {"hero", "bat"}) {
        of<Transform>(name).position = {50, 50};
        of<Health>(name).hp = 1;
    }
    edit(cast("9", "x='7' y='0'"));

    EXPECT_EQ(thing("hero"), hero);
    EXPECT_EQ(of<Transform>("hero"), (Transform{{50, 50}}));
    EXPECT_EQ(std::pair(of<Health>("hero").hp, of<Health>("hero").most), std::pair(1, 9));
    EXPECT_EQ(of<Transform>("bat"), (Transform{.position = {7, 0}, .teleports = 1}));
    EXPECT_EQ(of<Health>("bat").hp, 1);
}

TEST_F(Reloading, PropertiesMapsOptionalsAndArraysMergePartByPart) {
    const auto chest = [](std::string_view amount, std::string_view extra) {
        const std::string locks = weft::concat("<property name='locks' type='list'><item type='int' value='1'/>",
                                               "<item type='int' value='", amount, "'/></property>");
        std::string all = locks + property(extra, "int", "1") + property(weft::concat("loot.", extra), "int", "1");
        for (const char* name : {"tip", "loot.gems", "guard.most"}) all += property(name, "int", amount);
        for (const char* name : {"visits", "loot.gold", "loot.keys"}) all += property(name, "int", "1");
        return objects(object(1, "type='Chest'", all));
    };
    spawn(chest("2", "old"));
    of<weft::Properties>("1").set({.name = "visits", .kind = weft::Property::Kind::Int, .number = 5});
    of<weft::Properties>("1").set({.name = "opened", .kind = weft::Property::Kind::Bool, .number = 1});
    of<Chest>("1") = {{{"gems", 2}, {"gold", 5}, {"old", 1}, {"rope", 1}}, Health{1, 2}, {0, 2}};
    edit(chest("9", "new"));

    const weft::Properties& properties = of<weft::Properties>("1");
    EXPECT_TRUE(properties.flag("opened"));
    EXPECT_THAT((std::array{properties.number("visits"), properties.number("tip"), properties.number("old"),
                            properties.number("new")}),
                ElementsAre(5, 9, 0, 1));
    const Chest& merged = of<Chest>("1");
    EXPECT_EQ(merged.loot, (std::map<std::string, int>{{"gems", 9}, {"gold", 5}, {"new", 1}, {"rope", 1}}));
    EXPECT_EQ(std::pair(merged.guard.value().hp, merged.guard->most), std::pair(1, 9));
    EXPECT_THAT(merged.locks, ElementsAre(0, 9));

    edit(objects(object(1, "type='Chest'")));
    EXPECT_THAT(of<weft::Properties>("1").all, ElementsAre(testing::Field(&weft::Property::name, "opened")));
}

TEST_F(Reloading, ATranslucentLdtkTileThatWasDugStaysDugWhenAnotherIsPainted) {
    const auto put_project = [&](std::string_view painted) {
        folder.put("world.ldtk", weft::concat(R"({"defs": {"tilesets": [{"uid": 1, "relPath": "tiles.png",
            "tileGridSize": 16, "pxWid": 128, "pxHei": 16}]}, "levels": [{"identifier": "Cave", "pxWid": 64, "pxHei": 16,
            "layerInstances": [{"__identifier": "ground", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1,
            "gridTiles": [)",
                                              painted, R"({"px": [16, 0], "t": 1, "a": 0.5}]}]}]})"));
    };
    put_project("");
    level = levels.spawn(world, "world.ldtk");
    of<TileGrid>("ground").set({3, 0}, of<TileGrid>("ground").get({1, 0}));
    of<TileGrid>("ground").set({1, 0}, {});
    put_project(R"({"px": [0, 0], "t": 2, "a": 0.5},)");
    step();

    const TileGrid& grid = of<TileGrid>("ground");
    const auto left_of = [&](int x) {
        return of<weft::TileLayer>("ground").tileset->find(grid.get({x, 0}).id).value().region.left();
    };
    EXPECT_FALSE(grid.get({1, 0}));
    EXPECT_EQ(std::pair(left_of(0), left_of(3)), std::pair(32.0F, 16.0F));
}

TEST_F(Reloading, APrefabFileThatComesOrGoesChangesNothingThatATickSees) {
    folder.put("prefabs/broken.json", "{");
    folder.put("broken.tmx", map_of(objects(object(1, "type='Broken'"))));
    EXPECT_FALSE(levels.check("broken.tmx"));
    spawn(objects(object(1, "type='Bat'")));

    put_prefab("bat", R"("Health": {})");
    std::filesystem::remove(folder / "prefabs/broken.json");
    level = levels.spawn(world, "cave.tmx");
    EXPECT_FALSE(world.has<Health>(thing("1")));
    EXPECT_FALSE(levels.check("broken.tmx"));
}

TEST_F(Reloading, ObjectsComeAndGoButOneThatTheGameDestroyedReturnsOnlyIfEdited) {
    const std::string lever = object(5, "name='lever' type='Lever'", property("door", "object", "2"));
    spawn(objects(object(1, "name='taken' type='Gem'") + object(2, "name='moved' type='Gem'") +
                  object(3, "name='cut'") + object(4, "name='kept'") + lever));
    world.destroy(thing("taken"));
    world.destroy(thing("moved"));
    const Entity cut = thing("cut");
    const Entity kept = thing("kept");
    world.remove<weft::FromLevel>(kept);

    // The new one moves the others down the file, and up the order of drawing.
    const std::string edited = objects(object(6, "name='new' type='Gem'") + object(1, "name='taken' type='Gem'") +
                                       object(2, "name='moved' type='Gem' x='5'") + lever);
    edit(edited);
    EXPECT_FALSE(thing("taken") || world.alive(cut));
    EXPECT_TRUE(world.has<Gem>(thing("new")) && world.has<Gem>(thing("moved")) && world.alive(kept));
    EXPECT_EQ(of<Lever>("lever").door, thing("moved"));

    edit(tiles("1,1,1,1") + edited);
    EXPECT_FALSE(thing("taken"));
    world.destroy(level);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Reloading, AnObjectOfANewClassStartsAfreshUnderItsOldHandle) {
    folder.put("prefabs/bat.json", R"({"components": {"Health": {}}, "children": {"wing": {}}})");
    spawn(objects(object(1, "name='it' type='Bat'")));
    const Entity it = thing("it");
    const Entity wing = world.children(it).at(0);
    world.add(it, Lever{});
    edit(objects(object(1, "name='it' type='Gem'")));
    EXPECT_TRUE(world.has<Gem>(it));
    EXPECT_FALSE(world.has<Health>(it) || world.has<Lever>(it) || world.alive(wing));
    edit(objects(object(1, "name='it' type='Bat'")));
    EXPECT_EQ(world.children(it).size(), 1U);
}

TEST_F(Reloading, LayersAreAddedRenamedHiddenAndRemoved) {
    const std::string rock = objects(object(1, "name='rock' gid='1' width='16' height='16'"));
    spawn(tiles("1,1,1,1", "id='1' name='old'") + tiles("0,0,0,0", "id='2' name='cut'") + rock);
    const Entity cut = layer("cut");
    of<TileGrid>("old").set({0, 0}, {});
    edit(rock + tiles("2,2,2,2", "id='3' name='new'") + tiles("1,1,1,1", "id='1' name='ground' visible='0'"));

    EXPECT_THAT(world.children(level), ElementsAre(layer("things"), layer("new"), layer("ground")));
    EXPECT_FALSE(world.alive(cut));
    EXPECT_EQ(row(), "0111");
    EXPECT_TRUE(world.has<weft::Hidden>(layer("ground")));
    EXPECT_EQ(std::pair(of<weft::Sprite>("rock").layer, of<weft::TileLayer>("ground").layer), std::pair(-3, -1));
    edit(tiles("1,1,1,1"));
    EXPECT_FALSE(world.has<weft::Hidden>(layer("ground")));
}

TEST_F(Reloading, ATilesetOrATemplateReloadsTheMapsThatUseIt) {
    const auto gem = [](std::string_view worth) {
        return "<template>" + object(0, "type='Gem'", property("worth", "int", worth)) + "</template>";
    };
    folder.put("gem.tx", gem("2"));
    spawn(tiles("1,2,0,0") + objects("<object id='1' template='gem.tx'/>"),
          {.shapes = {{"Rock", weft::TileShape::solid()}}});
    of<TileGrid>("ground").set({3, 0}, {1});
    of<weft::TileLayer>("ground").tileset.write().sheets.at(0).image = "night.png";
    folder.put("gem.tx", gem("5"));
    step();
    EXPECT_EQ(of<Gem>("1").worth, 5);
    EXPECT_EQ(of<weft::TileLayer>("ground").tileset->sheets.at(0).image, weft::AssetId("night.png"));

    folder.put("tiles.tsx", tileset_of("<tile id='1' type='Rock'><animation><frame tileid='3' duration='50'/>"
                                       "<frame tileid='4' duration='50'/></animation></tile>"));
    step();
    EXPECT_EQ(of<TileGrid>("ground").shape(1), nullptr);
    EXPECT_NE(of<TileGrid>("ground").shape(2), nullptr);
    EXPECT_EQ(of<weft::TileLayer>("ground").tileset->find(2)->frames.size(), 2U);
    EXPECT_EQ(row(), "1201");
}

TEST_F(Reloading, ABrokenFileKeepsTheLastGoodVersionAndSaysWhyOnce) {
    spawn(tiles("1,1,1,1"));
    step();
    folder.put("cave.tmx", map_of(tiles("2,2,2,2")).substr(0, 150));
    step();
    step();
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("cave.tmx:1", "last good version")));

    edit(tiles("3,3,3,3") + objects(object(1, "type='Gem'", property("worth", "string", "lots"))));
    EXPECT_THAT(warnings.take(), Contains(mentions("cave.tmx:2", "\"lots\"", "last good version")));
    step();
    EXPECT_THAT(warnings.take(), IsEmpty());
    EXPECT_EQ(row(), "1111");
    EXPECT_THAT(reloaded, IsEmpty());
    EXPECT_TRUE(levels.check("cave.tmx"));

    std::filesystem::remove(folder / "tiles.tsx");
    edit(tiles("4,4,4,4"));
    EXPECT_EQ(row(), "1111");
    folder.put("tiles.tsx", tileset_of());
    step();
    EXPECT_EQ(row(), "4444");
}

TEST_F(Reloading, AnImageOfANewSizeIsCutAgain) {
    const auto put_image_of_height = [&](char height) {
        std::string png(png_header);
        png[23] = height;
        folder.put("tiles.png", png);
        step();
    };
    spawn(tiles("1,1,1,1"));
    step();
    // The map is saved before the larger image is exported.
    edit(tiles("9,1,1,1"));
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("uses tile 9")));
    put_image_of_height(32);
    EXPECT_EQ(row(), "9111");
    put_image_of_height(48);
    EXPECT_EQ(of<weft::TileLayer>("ground").tileset->sheets.at(0).count, 24);

    reloaded.clear();
    folder.put("tiles.png", std::string(png_header).replace(23, 1, 1, 48) + "other pixels");
    step();
    EXPECT_THAT(reloaded, IsEmpty());
}

TEST_F(Reloading, ALevelThatFailedAtFirstIsPickedUpOnceMended) {
    EXPECT_FALSE(levels.get("cave.tmx"));
    step();
    std::filesystem::remove(folder / "tiles.png");
    edit(tiles("1,2,3,4"));
    EXPECT_FALSE(levels.check("cave.tmx"));
    step();
    folder.put("tiles.png", png_header);
    EXPECT_FALSE(levels.check("cave.tmx")) << "only a message may change what a tick sees";
    step();
    level = levels.spawn(world, "cave.tmx");
    EXPECT_EQ(row(), "1234");
}

TEST_F(Reloading, WhatComesIntoAPausedSceneIsPausedAndGoesWithIt) {
    weft::add_scene(simulation, "cave");
    weft::add_scene(simulation, "menu");
    step();
    spawn(objects({}));
    world.resource<weft::Scenes>().push("menu");
    step();
    edit(objects(object(1, "name='new'")));
    EXPECT_TRUE(world.has<weft::Paused>(thing("new")));
    world.resource<weft::Scenes>().pop();
    step();
    EXPECT_EQ(weft::scene_of(world, thing("new")), "cave");
}

TEST_F(Reloading, AWorldGainsMovesAndLosesLevelsButNotOneThatTheGameDestroyed) {
    const std::string lever = ldtk_entity("Lever", "lever", ldtk_reference("door", "door"));
    const std::string door = ldtk_entity("Gem", "door");
    const std::string left = "," + ldtk_level("Left", 96, {});
    folder.put("world.ldtk", ldtk_project(ldtk_level("West", 0, lever) + "," + ldtk_level("East", 32, door) + left));
    const std::vector<Entity> first = levels.spawn_world(world, "world.ldtk");
    level = first[0];
    const Entity gem = of<Lever>("lever").door;
    world.destroy(first[2]);

    folder.put("world.ldtk", ldtk_project(ldtk_level("West", -64, lever) + "," + ldtk_level("New", 200, door) + left));
    step();
    ASSERT_EQ(reloaded.size(), 2U);
    EXPECT_FALSE(world.alive(first[1]));
    EXPECT_EQ(world.get<weft::LoadedLevel>(reloaded[1]).name, "New");
    EXPECT_EQ(world.query<const weft::LoadedLevel>().count(), 2U);
    EXPECT_EQ(of<Transform>("lever").position, (Vec2{-56, 4}));
    EXPECT_EQ(of<Lever>("lever").door, gem);
    EXPECT_EQ(weft::find_object(world, reloaded[1], "door"), gem);
    EXPECT_EQ(world.get<Transform>(gem).position, (Vec2{208, 4}));
}

TEST_F(Reloading, ASaveHasTheSameHashAndMergesWithAFileThatHasChangedSince) {
    const std::string gems = objects(object(1, "name='taken' type='Gem'") +
                                     object(2, "type='Lever' gid='1'", property("door", "object", "1")));
    spawn(tiles("1,1,1,1") + gems);
    of<TileGrid>("ground").set({0, 0}, {});
    world.destroy(thing("taken"));
    step();
    folder.put("cave.tmx", map_of(tiles("1,1,1,2") + gems));

    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json}) {
        weft::Simulation other;
        prepare(other);
        weft::World loaded;
        ASSERT_TRUE(weft::world_from_bytes(loaded, weft::world_to_bytes(world, format).value(), {.strict = true}));
        other.load(loaded.snapshot());
        EXPECT_EQ(other.world().hash(), world.hash());
        other.tick(take_input(other)).value();
        EXPECT_EQ(row_of(other.world().get<TileGrid>(layer("ground"))), "0112");
        EXPECT_FALSE(weft::find_object(other.world(), level, "taken"));

        // And so does a save that holds a reload.
        ASSERT_TRUE(
            weft::world_from_bytes(loaded, weft::world_to_bytes(other.world(), format).value(), {.strict = true}));
        EXPECT_EQ(loaded.hash(), other.world().hash());
        other.world().destroy(level);
        EXPECT_EQ(other.world().size(), 0U);
    }
}

TEST_F(Reloading, ARewindUndoesTileEditsAndReloads) {
    simulation.add_system(weft::Phase::Update, [](weft::Query<TileGrid> grids, const weft::Time& time) {
        for (auto [entity, grid] : grids)
            if (time.tick == 1) grid.set({0, 0}, {});
    });
    spawn(tiles("1,1,1,1"));
    weft::History history(simulation);
    for (int tick = 0; tick < 2; ++tick) history.tick(take_input(simulation)).value();
    folder.put("cave.tmx", map_of(tiles("1,1,1,2")));
    history.tick(take_input(simulation)).value();

    for (const auto& [tick, cells] : {std::pair(1U, "1111"), {3U, "0112"}, {2U, "0111"}}) {
        take_input(simulation);
        history.seek(tick).value();
        EXPECT_EQ(row(), cells);
    }
    // Play goes on with what is on disk.
    history.tick(take_input(simulation)).value();
    EXPECT_EQ(row(), "0112");
}

TEST_F(Reloading, AnEditThatIsUndoneBeforeTheNextTickChangesNothing) {
    spawn(tiles("1,1,1,1"));
    step();
    folder.put("cave.tmx", map_of(tiles("2,2,2,2")));
    simulation.assets().reload_changed();
    simulation.schedule().run_controls();
    edit(tiles("1,1,1,1"));
    EXPECT_EQ(row(), "1111");
}

TEST_F(Reloading, AReplayFilePlaysTheEditOfALargeLevelAtItsTick) {
    const auto large_map = [](int last) {
        std::string cells;
        for (int cell = 1; cell < 128 * 128; ++cell) cells += weft::concat(cell % 7, ',');
        return weft::concat("<map orientation='orthogonal' width='128' height='128' tilewidth='16' tileheight='16'>"
                            "<tileset firstgid='1' source='tiles.tsx'/><layer id='1' name='ground' width='128' "
                            "height='128'><data encoding='csv'>",
                            cells, last, "</data></layer>",
                            objects(object(1, "type='Gem'", property("worth", "int", weft::concat(last)))), "</map>");
    };
    const auto start = [](weft::World& game, const weft::Levels& all) { all.spawn(game, "large.tmx"); };
    folder.put("large.tmx", large_map(1));
    simulation.add_system(weft::Phase::Start, start);
    weft::ReplayRecorder recorder(simulation, {.name = "Cave"});
    recorder.tick(take_input(simulation)).value();
    folder.put("large.tmx", large_map(2));
    for (int tick = 0; tick < 2; ++tick) recorder.tick(take_input(simulation)).value();
    const weft::Replay replay = weft::replay_from_bytes(weft::replay_to_bytes(recorder.replay()).value()).value();

    folder.put("large.tmx", large_map(1));
    weft::Simulation other;
    prepare(other);
    other.add_system(weft::Phase::Start, start);
    auto player = weft::ReplayPlayer::begin(other, replay, {.name = "Cave"}).value();
    while (!player.finished()) player.tick().value();
    EXPECT_THAT(player.differences(), IsEmpty());
    EXPECT_EQ(other.world().hash(), world.hash());
    int worth = 0;
    for (const auto [entity, gem] : other.world().query<const Gem>()) worth = gem.worth;
    EXPECT_EQ(worth, 2);
}

} // namespace
} // namespace level_game
