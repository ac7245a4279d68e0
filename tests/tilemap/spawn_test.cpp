#include "level_game.hpp"

#include <weft/ecs/commands.hpp>
#include <weft/physics.hpp>
#include <weft/scene/animation.hpp>
#include <weft/scene/scene.hpp>

namespace level_game {

enum class Mood : std::uint8_t { Calm, OnGuard, Angry };
enum class Element : std::uint8_t { None = 0, Fire = 1, Ice = 2 };

struct Loot {
    std::string item;
    int how_many = 1;
};

struct Guard {
    float max_speed = 1;
    bool armed = false;
    std::string greeting;
    Mood mood = Mood::Calm;
    Element immune = Element::None;
    weft::Color cloak;
    weft::AssetId voice;
    weft::Entity friend_of;
    std::vector<weft::Vec2> route;
    Loot loot;
    std::optional<int> shift = 2;
    std::optional<weft::Vec2> post;
    int layer = 0;
};

struct Shield {
    int hp = 0;
};

namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::Entity, weft::Sprite, weft::TileGrid, weft::TileLayer, weft::Transform, weft::Vec2;
using Kind = weft::Property::Kind;

class Spawning : public LevelGame {
protected:
    Spawning() { static_cast<void>(weft::Prefab().set(Guard{}, Shield{}, weft::Collider{})); }

    /// Of a level that holds one guard. Each call is of a file of its own.
    std::string fault_in(std::string_view properties, std::string_view type = "Guard") {
        const std::string file = weft::concat("cave", ++files_, ".tmx");
        folder.put(file, map_of(objects(object(4, weft::concat("name='Bo' type='", type, "'"), properties))));
        const weft::Result<> checked = levels.check(file);
        return checked ? "none" : checked.error().what();
    }

    /// For what Tiled's files cannot hold.
    void spawn_made(std::vector<weft::LevelLayer> layers, const weft::LevelOptions& options = {}) {
        levels.add("made", {.levels = {{.name = "made", .layers = std::move(layers)}}});
        level = levels.spawn(world, "made", options);
    }

private:
    int files_ = 0;
};

TEST_F(Spawning, LayersAreTheLevelsChildrenAndEndAtTheTopLayer) {
    spawn("<properties>" + property("music", "string", "drip") +
              "</properties>"
              "<imagelayer id='3' name='sky' parallaxx='0.5' offsety='-8'><image source='tiles.png'/></imagelayer>"
              "<group id='4' name='near' opacity='0.5'>" +
              tiles("1,2,0,3", "id='1' name='ground' offsetx='3' tintcolor='#ff0000'") + "</group>" +
              tiles("0,0,0,1", "id='2' name='secret' visible='0'"),
          {.position = {100, 200}, .top_layer = 10});

    EXPECT_THAT(world.children(level), ElementsAre(layer("sky"), layer("near"), layer("ground"), layer("2")));
    EXPECT_EQ(world.get<weft::LoadedLevel>(level).bounds, (weft::Rect{{100, 200}, {64, 16}}));
    EXPECT_EQ(world.get<weft::Properties>(level).text("music"), "drip");
    EXPECT_EQ(of<weft::Backdrop>("sky").layer, 8);
    EXPECT_EQ(of<weft::Parallax>("sky"), (weft::Parallax{{0.5F, 1}, {100, 200}}));
    EXPECT_EQ(of<TileLayer>("ground").layer, 9);
    EXPECT_EQ(of<TileLayer>("ground").tint, (weft::Color{255, 0, 0, 128}));
    EXPECT_EQ(weft::world_transform(world, layer("ground")).position, (Vec2{103, 200}));
    EXPECT_EQ(of<TileGrid>("ground").get({3, 0}).id, 3U);
    EXPECT_EQ(of<weft::TileNotes>("ground").find({1})->type, "Rock");
    EXPECT_EQ(of<TileLayer>("secret").layer, 10);
    EXPECT_TRUE(world.has<weft::Hidden>(layer("secret")));
    EXPECT_FALSE(world.has<weft::Hidden>(layer("ground")) || world.has<weft::Parallax>(layer("ground")));
    EXPECT_FALSE(layer("nowhere") || thing("ground"));
}

TEST_F(Spawning, ObjectsAreRootsAtTheirPlacesInTheWorldAndLookAsTheirLayerSays) {
    spawn(objects(object(1, "name='zone' x='10' y='20' width='8' height='4' visible='0'") +
                      object(2, "name='rock' gid='2' x='0' y='16' width='16' height='16'", property("odd", "int", "7")),
                  "offsetx='5' opacity='0.5' parallaxy='2'"),
          {.position = {100, 0}});

    EXPECT_FALSE(world.parent(thing("zone")));
    EXPECT_EQ(of<Transform>("zone").position, (Vec2{119, 22}));
    EXPECT_EQ(of<weft::Outline>("zone").figures.at(0).box, (weft::Rect{{-4, -2}, {8, 4}}));
    EXPECT_TRUE(world.has<weft::Hidden>(thing("zone")));
    EXPECT_FALSE(world.has<weft::Properties>(thing("zone")));
    EXPECT_EQ(of<weft::FromLevel>("2").level, level);
    EXPECT_EQ(of<weft::Properties>("rock").number("odd"), 7);
    const Sprite sprite = of<Sprite>("rock");
    EXPECT_EQ(std::tuple(sprite.layer, sprite.order, sprite.tint.a, sprite.region.left()), std::tuple(-1, 1, 128, 16));
    EXPECT_EQ(of<weft::Parallax>("rock").factor, (Vec2{1, 2}));
}

TEST_F(Spawning, StackedPlanesAreDrawnInOrderAndCollideAsTheirLayerSays) {
    put_prefab("ice", R"("Collider": {"friction": 0.125}, "TileLayer": {"layer": 30})");
    const weft::Tileset tileset{.sheets = {{.image = "tiles.png"}}};
    spawn_made({{.name = "floor",
                 .type = "Ice",
                 .offset = {1, 1},
                 .planes = {{.offset = {2, 0}, .look = {.tileset = tileset}}, {.offset = {0, 4}}}}});

    const Entity upper = world.children(layer("floor")).at(0);
    EXPECT_EQ(of<Transform>("floor").position, (Vec2{3, 1}));
    EXPECT_EQ(weft::world_transform(world, upper).position, (Vec2{1, 5}));
    EXPECT_EQ(of<TileLayer>("floor").tileset->sheets.size(), 1U);
    EXPECT_GT(world.get<TileLayer>(upper).order, of<TileLayer>("floor").order);
    for (const Entity plane : {layer("floor"), upper}) {
        EXPECT_EQ(world.get<TileLayer>(plane).layer, 29);
        EXPECT_EQ(world.get<weft::Collider>(plane).friction, 0.125F);
        EXPECT_TRUE(std::holds_alternative<weft::Tiles>(world.get<weft::Collider>(plane).shape));
    }
}

TEST_F(Spawning, AColliderWithNoShapeIsALayersTilesOrAnObjectsOutline) {
    put_prefab("pool", R"("Collider": {"trigger": true})");
    spawn("<layer id='1' name='ground' width='4' height='1'><properties>" + property("Collider.layer", "int", "2") +
              "</properties><data encoding='csv'>1,0,0,0</data></layer>" +
              objects(object(1, "type='Pool' x='32' y='6' width='16' height='10'")),
          {.shapes = {{"Rock", weft::TileShape::solid()}}});

    const weft::Colliders colliders(world);
    EXPECT_FALSE(colliders.cast_ray({8, -10}, {8, 20}, {.mask = weft::Layers::Default}));
    EXPECT_EQ(colliders.cast_ray({8, -10}, {8, 20}, {.mask = weft::layers(2)}).value().entity, layer("ground"));
    EXPECT_FALSE(colliders.cast_ray({40, -10}, {40, 20}));
    EXPECT_NEAR(colliders.cast_ray({40, -10}, {40, 20}, {.triggers = true}).value().point.y, 6, 0.01);
}

TEST_F(Spawning, DestroyingTheLevelTakesAllThatIsStillItsOwn) {
    spawn(tiles("1,1,1,1") + objects(object(1, "name='a'") + object(2, "name='kept'") + object(3, "name='off'")));
    const Entity kept = thing("kept");
    world.remove<weft::FromLevel>(kept);
    world.add(thing("off"), weft::Disabled{});
    world.add(level, weft::Disabled{});
    world.destroy(level);
    EXPECT_TRUE(world.alive(kept));
    EXPECT_EQ(world.size(), 1U);
    EXPECT_FALSE(thing("a"));
}

TEST_F(Spawning, ALevelGoesWithItsSceneButForWhatPersists) {
    folder.put("cave.tmx", map_of(tiles("1,1,1,1") + objects(object(1, "name='hero'") + object(2, "name='bat'"))));
    weft::add_scene(simulation, "cave").on_load([](weft::Commands commands, const weft::Levels& all) {
        all.spawn(commands, "cave.tmx");
    });
    weft::add_scene(simulation, "menu");
    simulation.tick().value();
    for (const auto [entity, loaded] : world.query<const weft::LoadedLevel>()) level = entity;
    const Entity hero = thing("hero");
    world.add(hero, weft::Persistent{});
    const Entity lasting = levels.spawn(world, "cave.tmx");
    world.add(lasting, weft::Persistent{});

    world.resource<weft::Scenes>().go_to("menu");
    simulation.tick().value();
    EXPECT_FALSE(world.alive(level));
    EXPECT_TRUE(world.alive(hero) && weft::find_object(world, lasting, "bat"));
    world.destroy(lasting);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Spawning, CommandsGiveTheHandleAtOnceAndObserversSeeTheWholeLevel) {
    folder.put("cave.tmx", map_of(objects(object(1, "name='lever' type='Lever'", property("door", "object", "2")) +
                                          object(2, "type='Gem'"))));
    int worth_seen = 0;
    world.observe<Lever>(weft::Change::Add, [&](weft::World& changed, Entity, Lever& lever) {
        worth_seen = changed.get<Gem>(lever.door).worth;
    });
    const weft::Commands commands(world);
    level = levels.spawn(commands, "cave.tmx");
    commands.add(level, Health{9});
    EXPECT_EQ(world.size(), 0U);
    commands.apply();
    EXPECT_EQ(worth_seen, 1);
    EXPECT_EQ(world.get<Health>(level).hp, 9);
    EXPECT_EQ(of<Lever>("lever").door, thing("2"));
}

TEST_F(Spawning, AClassIsAPrefabOrElseAComponentOrElseNothing) {
    put_prefab("big_gem", R"("Gem": {"worth": 10})");
    put_prefab("Health", R"("Gem": {"worth": 20})");
    simulation.prefabs().add("npc_guard", weft::Prefab().set(Gem{30}));
    simulation.prefabs().add("prefabs/chest.json", weft::Prefab().set(Gem{40}));
    spawn(objects(object(1, "type='BigGem'") + object(2, "type='Health'") + object(3, "type='NPCGuard'") +
                  object(4, "type='Chest'") + object(5, "type='gem'") + object(6, "type='Parent'") +
                  object(7, "type='sprite'") + object(8, "type='BigGme'") + object(9, "type='BigGme'")));

    std::vector<int> worths;
    for (const char* id : {"1", "2", "3", "4", "5"}) worths.push_back(of<Gem>(id).worth);
    EXPECT_THAT(worths, ElementsAre(10, 20, 30, 40, 1));
    EXPECT_FALSE(world.has<Health>(thing("2")) || world.has<weft::Parent>(thing("6")) || world.has<Sprite>(thing("7")));
    levels.spawn(world, "cave.tmx");
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("cave.tmx:9", "\"BigGme\"", "prefabs/big_gem.json")));
}

TEST_F(Spawning, APrefabKeepsItsOwnLooksAndChildrenButIsDrawnInTheObjectsLayer) {
    folder.put("prefabs/bat.json", R"({
        "components": {"Transform": {"scale": [2, 2]}, "Sprite": {"image": "bat.png", "layer": 1},
                       "Lever": {"door": "wing"}},
        "children": {"wing": {"components": {"Transform": {}, "Animation": {}, "Lever": {"door": "."}}}}})");
    spawn(
        objects(object(1, "type='Bat' gid='2147483649' x='0' y='16' width='16' height='16'") + object(2, "type='Bat'")),
        {.top_layer = -5});

    EXPECT_EQ(of<Transform>("1"), (Transform{{8, 8}, 0, {2, 2}}));
    EXPECT_EQ(of<Sprite>("1").image, weft::AssetId("bat.png"));
    EXPECT_TRUE(of<Sprite>("1").flip_x && !of<Sprite>("2").flip_x);
    EXPECT_EQ(of<Sprite>("1").layer, -4);
    for (const char* id : {"1", "2"}) {
        const Entity wing = of<Lever>(id).door;
        EXPECT_THAT(world.children(thing(id)), ElementsAre(wing));
        EXPECT_EQ(world.get<Lever>(wing).door, thing(id));
        EXPECT_EQ(world.get<Sprite>(wing).layer, -5);
    }
}

TEST_F(Spawning, PropertiesFillFieldsOfEveryKindHoweverTheyAreSpelled) {
    spawn(objects(object(1, "type='Guard'",
                         property("Max Speed", "int", "40") + property("armed", "string", "true") +
                             property("greeting", "string", "12") + property("mood", "string", "on_guard") +
                             property("immune", "string", "Fire,Ice") + property("cloak", "color", "#80102030") +
                             property("voice", "file", "sounds/../hey.wav") + property("friendOf", "object", "2") +
                             "<property name='loot' type='class'><properties>" + property("howMany", "int", "5") +
                             "</properties></property>" + property("loot.item", "string", "key") +
                             property("shift", "float", "4") + property("note", "string", "no such field") +
                             property("editor.color", "string", "nor this")) +
                  object(2, "type='Guard'", property("friend_of", "object", "99") + property("cloak", "color", ""))));

    const Guard guard = of<Guard>("1");
    EXPECT_EQ(std::tuple(guard.max_speed, guard.armed, guard.greeting), std::tuple(40, true, "12"));
    EXPECT_EQ(guard.mood, Mood::OnGuard);
    EXPECT_EQ(guard.immune, Element{3});
    EXPECT_EQ(guard.cloak, (weft::Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(guard.voice, weft::AssetId("hey.wav"));
    EXPECT_EQ(guard.friend_of, thing("2"));
    EXPECT_EQ(std::tuple(guard.loot.item, guard.loot.how_many, guard.shift), std::tuple("key", 5, 4));
    EXPECT_EQ(of<weft::Properties>("1").text("note"), "no such field");
    EXPECT_EQ(of<Guard>("2").friend_of, Entity{});
    EXPECT_EQ(of<Guard>("2").cloak, weft::colors::white);
}

TEST_F(Spawning, PointsAreInTheWorldAndBlanksEmptyOnlyWhatCanBeEmpty) {
    const weft::Property point{.kind = Kind::Point, .point = {1, 2}};
    const weft::Properties properties{
        {{.name = "route", .kind = Kind::List, .parts = {point, {}, {.kind = Kind::Point, .point = {3, 4}}}},
         {.name = "post", .kind = Kind::Point, .point = {5, 6}},
         {.name = "shift"},
         {.name = "max_speed"},
         // As Tiled's JSON has the members of a class.
         {.name = "Guard",
          .kind = Kind::Class,
          .parts = {{.name = "cloak", .kind = Kind::Text, .text = "#ff0000"},
                    {.name = "friend_of", .kind = Kind::Int, .number = 7}}}}};
    spawn_made({{.objects = {{.id = "7", .type = "Guard", .properties = properties}}}}, {.position = {100, 0}});

    const Guard guard = of<Guard>("7");
    EXPECT_THAT(guard.route, ElementsAre(Vec2{101, 2}, Vec2{103, 4}));
    EXPECT_EQ(guard.post, (Vec2{105, 6}));
    EXPECT_EQ(guard.shift, std::nullopt);
    EXPECT_EQ(guard.max_speed, 1);
    EXPECT_EQ(guard.cloak, weft::Color::from_hex(0xff0000));
    EXPECT_EQ(guard.friend_of, thing("7"));
}

TEST_F(Spawning, AClassInJsonFillsFieldsAsItDoesInTmx) {
    put_prefab("guard", R"("Guard": {"voice": "hum.wav", "cloak": [1, 2, 3, 4]})");
    const auto with = [](std::string_view members) {
        return weft::concat(R"("type": "Guard", "properties": [{"name": "Guard", "type": "class", "value": {)", members,
                            "}}]");
    };
    folder.put("maps/kinds/loud.tj",
               weft::concat(R"({"type": "template", "object": {)", with(R"("voice": "roar.wav")"), "}}"));
    folder.put("maps/cave.tmj",
               weft::concat(R"({"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
                                "layers": [{"type": "objectgroup", "objects": [{"id": 1, )",
                            with(R"("voice": "../sounds/hey.wav", "greeting": "Hi.")"), R"(}, {"id": 2, )",
                            with(R"("voice": "", "cloak": "")"), R"(}, {"id": 3, "template": "kinds/loud.tj"}]}]})"));
    level = levels.spawn(world, "maps/cave.tmj");
    EXPECT_EQ(of<Guard>("1").voice.path(), "sounds/hey.wav");
    EXPECT_EQ(of<Guard>("1").greeting, "Hi.");
    EXPECT_EQ(of<Guard>("2").voice.path(), "hum.wav");
    EXPECT_EQ(of<Guard>("2").cloak, (weft::Color{1, 2, 3, 4}));
    EXPECT_EQ(of<Guard>("3").voice.path(), "maps/kinds/roar.wav");
}

TEST_F(Spawning, EmptyTextIsABlankUnlessItsFieldTakesText) {
    put_prefab("guard", R"("Guard": {"greeting": "Halt", "immune": "Ice", "armed": true})");
    std::string blanks;
    for (const char* name : {"max_speed", "armed", "shift", "friend_of", "greeting", "immune"})
        blanks += property(name, "string", "");
    spawn(objects(object(1, "type='Guard'", blanks)));
    const Guard guard = of<Guard>("1");
    EXPECT_EQ(std::tuple(guard.max_speed, guard.armed, guard.shift), std::tuple(1, true, std::nullopt));
    EXPECT_EQ(std::tuple(guard.greeting, guard.immune), std::tuple("", Element::None));
}

TEST_F(Spawning, ANameThatIsALetterFromAComponentOrAnUnfilledFieldIsWarnedOfOnce) {
    const std::string slip = property("maxSped", "int", "2");
    spawn(objects(object(1, "type='Gard'") + object(2, "type='Guard'", slip) + object(3, "type='Guard'", slip) +
                  object(4, "type='Health'",
                         property("mp", "int", "1") + property("most", "int", "1") + property("cost", "int", "1")) +
                  object(5, "type='Gum'") + object(6, "type='Spite'")));
    levels.spawn(world, "cave.tmx");
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("cave.tmx:2", "\"Gard\"", "did you mean 'Guard'?"),
                                             mentions("cave.tmx:3", "\"maxSped\" fills no field", "'max_speed'")));
}

TEST_F(Spawning, APropertyThatNamesItsComponentAddsItAndWinsOverAPlainOne) {
    put_prefab("knight", R"("Guard": {}, "Health": {"most": 8}, "Sprite": {})");
    spawn(
        objects(object(1, "type='Knight'",
                       property("Health.hp", "int", "6") + property("hp", "int", "5") + property("layer", "int", "3") +
                           property("Guard.loot.how_many", "int", "2") + property("Collider.trigger", "bool", "true") +
                           "<property name='Shield' type='class'><properties>" + property("hp", "int", "9") +
                           "</properties></property>")));
    EXPECT_EQ(std::pair(of<Health>("1").hp, of<Health>("1").most), std::pair(6, 8));
    EXPECT_EQ(std::pair(of<Guard>("1").layer, of<Sprite>("1").layer), std::pair(3, -1));
    EXPECT_EQ(of<Guard>("1").loot.how_many, 2);
    EXPECT_EQ(of<Shield>("1").hp, 9);
    EXPECT_TRUE(of<weft::Collider>("1").trigger);
}

TEST_F(Spawning, ADottedNameFillsOneEntryOfAMapAndABlankFillsNone) {
    put_prefab("chest", R"("Chest": {"loot": {"gold": 1, "keys": 2}})");
    spawn(objects(object(1, "type='Chest'",
                         property("loot.gems", "int", "3") + property("loot.gold", "int", "100000") +
                             property("loot.rope", "object", "0") + property("guard.hp", "object", "0"))));
    EXPECT_EQ(of<Chest>("1").loot, (std::map<std::string, int>{{"gems", 3}, {"gold", 100'000}, {"keys", 2}}));
    EXPECT_FALSE(of<Chest>("1").guard);
}

TEST_F(Spawning, DrawLayersStopAtTheEndsOfAnInt) {
    const std::string both = tiles("1,1,1,1", "id='2' name='under'") + tiles("1,1,1,1");
    for (const auto& [top, under] : {std::pair(INT_MAX, INT_MAX - 1), {INT_MIN, INT_MIN}}) {
        spawn(both, {.top_layer = top});
        EXPECT_EQ(of<weft::TileLayer>("ground").layer, top);
        EXPECT_EQ(of<weft::TileLayer>("under").layer, under);
    }
}

TEST_F(Spawning, AFaultNamesTheFileLineLayerObjectAndCause) {
    EXPECT_EQ(fault_in(property("maxSpeed", "string", "fast")),
              "cave1.tmx:2: layer \"things\": object 4 \"Bo\": property \"maxSpeed\": level_game::Guard.max_speed: "
              "expected a number, not \"fast\"");
    EXPECT_THAT(fault_in(property("Health.hpp", "int", "1")), mentions("no such field", "did you mean 'hp'?"));
    EXPECT_THAT(fault_in(property("Helth.hp", "int", "1")), mentions("no component 'Helth'", "did you mean 'Health'?"));
    EXPECT_THAT(fault_in(property("mood", "string", "Angy")), mentions("has no value", "did you mean 'Angry'?"));
    EXPECT_THAT(fault_in(property("layer", "float", "2.5")), mentions("2.5 does not fit"));
    EXPECT_THAT(fault_in(property("layer", "float", "1e30")), mentions("does not fit"));
    EXPECT_THAT(fault_in(property("greeting", "object", "4")), mentions("a reference to an object", "'greeting'"));
    EXPECT_THAT(fault_in(property("friend_of", "string", "4")), mentions("needs a reference to an object"));
    EXPECT_THAT(fault_in(property("post", "color", "#ffffff")), mentions("a colour", "weft::Vec2"));
    EXPECT_THAT(fault_in(property("Guard" + std::string(5000, '.'), "int", "1")), mentions("more than 128 dots"));

    put_prefab("knight", R"("Shield": {}, "Health": {})");
    EXPECT_THAT(fault_in(property("hp", "int", "1"), "Knight"), mentions("both", "\"level_game::Health.hp\""));
    EXPECT_EQ(fault_in(property("level_game::Health.hp", "int", "1"), "Knight"), "none");
    put_prefab("ghost", R"("Health": {"hp": []})");
    EXPECT_THAT(fault_in({}, "Ghost"), mentions(":2: layer \"things\": object 4", "prefabs/ghost.json:1"));
}

TEST_F(Spawning, AFailedSpawnLeavesTheWorldAsItWas) {
    const weft::Hash before = world.hash();
    const std::string layers =
        tiles("1,1,1,1") + objects(object(1, "type='Gem'") + object(2, "type='Gem'", property("worth", "string", "x")));
    EXPECT_THAT(error_from([&] { spawn(layers); }), mentions("cave.tmx:3"));
    const weft::Commands commands(world);
    EXPECT_THAT(error_from([&] { levels.spawn(commands, "cave.tmx"); }), mentions("cave.tmx:3"));
    EXPECT_THAT(error_from([&] { levels.spawn(commands, "nowhere.tmx"); }), mentions("nowhere.tmx"));
    commands.apply();
    EXPECT_EQ(world.hash(), before);
}

TEST_F(Spawning, ShapesAreGivenByTileClassOrIntGridValue) {
    spawn(tiles("1,2,0,0"), {.shapes = {{"Rock", weft::TileShape::slope(0, 1)}}});
    EXPECT_EQ(*of<TileGrid>("ground").shape(1), weft::TileShape::slope(0, 1));
    EXPECT_EQ(of<TileGrid>("ground").shape(2), nullptr);
    EXPECT_THAT(levels.check("cave.tmx", {.shapes = {{"Rok", {}}}}).error().what(),
                mentions("cave.tmx", "\"Rok\"", "did you mean 'Rock'?"));

    folder.put("world.ldtk", ldtk_project(ldtk_level("West", 0, {})));
    level = levels.spawn(world, "world.ldtk",
                         {.shapes = {{"stone", weft::TileShape::solid()}, {"2", weft::TileShape::platform()}}});
    EXPECT_EQ(*of<TileGrid>("Walls").shape(1), weft::TileShape::solid());
    EXPECT_EQ(*of<TileGrid>("Walls").shape(2), weft::TileShape::platform());
}

TEST_F(Spawning, TheLevelsOfAWorldLieAtTheirPlacesAndReferToOneAnother) {
    folder.put("world.ldtk",
               ldtk_project(ldtk_level("West", -32, ldtk_entity("Lever", "lever", ldtk_reference("door", "door"))) +
                            "," + ldtk_level("East", 64, ldtk_entity("Door", "door"))));
    const std::vector<Entity> both = levels.spawn_world(world, "world.ldtk", {.position = {0, 10}});
    ASSERT_EQ(both.size(), 2U);
    level = both[0];
    EXPECT_EQ(of<Lever>("lever").door, weft::find_object(world, both[1], "door"));
    EXPECT_EQ(world.get<Transform>(of<Lever>("lever").door).position, (Vec2{72, 14}));
    EXPECT_EQ(world.get<weft::LoadedLevel>(both[0]).bounds.position, (Vec2{-32, 10}));

    level = levels.spawn(world, "world.ldtk", {.level = "West"});
    EXPECT_EQ(of<Lever>("lever").door, Entity{});
    EXPECT_EQ(of<Transform>("lever").position, (Vec2{8, 4}));
    EXPECT_THAT(levels.check("world.ldtk", {.level = "Eest"}).error().what(), mentions("world.ldtk", "'East'"));
}

TEST_F(Spawning, LevelsMadeInCodeNeedNoIds) {
    spawn_made({{.objects = {{.name = "a"}, {.name = "b"}}}, {.name = "second"}});
    EXPECT_EQ(world.size(), 5U);
    EXPECT_NE(thing("a"), thing("b"));
    EXPECT_EQ(levels.get("made").value()->levels.at(0).layers.size(), 2U);
    EXPECT_THAT(error_from([&] { levels.add("made", {}); }), mentions("'made' already"));
    weft::Simulation bare;
    EXPECT_THAT(error_from([&] { return weft::Levels(bare); }), mentions("add_levels"));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

} // namespace
} // namespace level_game
