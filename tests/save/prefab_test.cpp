#include "formats.hpp"

#include <support/scratch_folder.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>

namespace saves {
namespace {

using support::error_from, support::mentions, testing::ElementsAre, weft::Entity, weft::Override, weft::Prefab;

enum class Ammo : std::uint8_t { Laser, Rocket };

struct Hull {
    static constexpr const char* type_name = "fleet::Hull";
    int hp = 1;
    float mass = 1;
    std::string name;
};

struct Gun {
    static constexpr const char* type_name = "Gun";
    float rate = 1;
    Ammo ammo = Ammo::Laser;
    Entity muzzle;
};

struct Pilot {
    static constexpr const char* type_name = "Pilot";
    std::vector<Entity> watches;
};

struct Mooring {
    static constexpr const char* type_name = "Mooring";
    weft::Vec2 place;
};

struct Shielded {
    static constexpr const char* type_name = "Shielded";
};

Prefab turret() {
    Prefab made;
    made.set_child("muzzle", Prefab());
    return made.set(Gun{.rate = 2, .muzzle = made.part("muzzle")});
}

Prefab ship() {
    Prefab made;
    made.set(Hull{5, 2, "ship"}).set_child("left", turret()).set_child("right", turret());
    return made.set(Override("right", &Gun::ammo, Ammo::Rocket), Pilot{{made.part(""), made.part("right/muzzle")}});
}

/// Checks all that `ship` promises, but for the hull.
void expect_ship(const weft::World& world, Entity root) {
    const std::vector<Entity> turrets = world.children(root);
    ASSERT_EQ(turrets.size(), 2U);
    for (const Entity part : turrets) EXPECT_THAT(world.children(part), ElementsAre(world.get<Gun>(part).muzzle));
    EXPECT_EQ(world.get<Gun>(turrets[0]).ammo, Ammo::Laser);
    EXPECT_EQ(world.get<Gun>(turrets[1]).ammo, Ammo::Rocket);
    EXPECT_EQ(world.get<Gun>(turrets[1]).rate, 2);
    EXPECT_THAT(world.get<Pilot>(root).watches, ElementsAre(root, world.get<Gun>(turrets[1]).muzzle));
}

TEST(Prefab, EachInstanceRefersToItsOwnParts) {
    weft::World world;
    const Entity first = ship().spawn(world);
    expect_ship(world, ship().spawn(world));
    expect_ship(world, first);
    EXPECT_EQ(world.size(), 10U);
}

TEST(Prefab, OverridesChangeOneInstanceAndLaterOnesWin) {
    weft::World world;
    const Prefab prefab = ship();
    const Entity outsider = world.spawn();
    const Entity root = prefab.spawn(world, Override(&Hull::hp, 9), Shielded{}, Override("left", Gun{.rate = 7}),
                                     Override("left", &Gun::muzzle, outsider), Override("right", &Hull::mass, 4));
    EXPECT_EQ(world.get<Hull>(root).hp, 9);
    EXPECT_EQ(world.get<Hull>(root).name, "ship");
    EXPECT_TRUE(world.has<Shielded>(root));
    const std::vector<Entity> turrets = world.children(root);
    EXPECT_EQ(world.get<Gun>(turrets[0]).rate, 7);
    EXPECT_EQ(world.get<Gun>(turrets[0]).muzzle, outsider);
    EXPECT_EQ(std::pair(world.get<Hull>(turrets[1]).hp, world.get<Hull>(turrets[1]).mass), std::pair(1, 4.0F));
    EXPECT_EQ(world.get<Hull>(prefab.spawn(world)).hp, 5);
}

TEST(Prefab, AnOverrideOfAnInheritedFieldReachesTheComponentThatInheritsIt) {
    struct Armour : Hull {};
    struct Keel : Hull {};
    weft::World world;
    const Entity root = Prefab().set(Armour{{.name = "steel"}}).spawn(world, Override(&Armour::hp, 4));
    EXPECT_EQ(world.get<Armour>(root).hp, 4);
    EXPECT_EQ(world.get<Armour>(root).name, "steel");
    EXPECT_FALSE(world.has<Hull>(root));
    EXPECT_THAT(error_from([&] { Prefab().spawn(world, Armour{}, Keel{}, Override(&Keel::hp, 4)); }),
                mentions("Armour or Keel", "whole component"));
}

TEST(Prefab, ACopyChangesAloneAndReferencesToARemovedPartBecomeNone) {
    const Prefab base = ship();
    Prefab wreck = base;
    wreck.remove_child("right").remove<Hull>();
    weft::World world;
    const Entity root = wreck.spawn(world);
    EXPECT_EQ(world.size(), 3U);
    EXPECT_THAT(world.get<Pilot>(root).watches, ElementsAre(root, Entity{}));
    EXPECT_EQ(wreck.try_get<Hull>(), nullptr);
    EXPECT_EQ(base.try_get<Hull>()->hp, 5);
    expect_ship(world, base.spawn(world));
}

TEST(Prefab, CanBeGivenACopyOfItselfAsAChild) {
    Prefab prefab = turret();
    prefab.set_child("muzzle/spare", prefab);
    weft::World world;
    prefab.spawn(world);
    EXPECT_EQ(world.size(), 4U);
}

TEST(Prefab, MisuseThrowsBeforeAnythingIsSpawned) {
    weft::World world;
    EXPECT_THAT(error_from([&] { ship().spawn(world, Override("rihgt", Gun{})); }), mentions("did you mean 'right'?"));
    EXPECT_THAT(error_from([&] { ship().spawn(world, weft::Parent{}); }), mentions("weft::Parent"));
    EXPECT_EQ(world.size(), 0U);
}

TEST(Prefab, AnObserverSeesTheWholePrefabHoweverItIsSpawned) {
    weft::World world;
    int seen = 0;
    world.observe<Hull>(weft::Change::Add, [&](weft::World& all, Entity root, Hull& hull) {
        expect_ship(all, root);
        EXPECT_EQ(hull.hp, 9);
        ++seen;
    });
    ship().spawn(world, Override(&Hull::hp, 9));
    world.query<Pilot>().each([&](Pilot&) { ship().spawn(world, Override(&Hull::hp, 9)); });
    const weft::Commands commands(world);
    ship().spawn(commands, Override(&Hull::hp, 9));
    EXPECT_EQ(seen, 2);
    commands.apply();
    EXPECT_EQ(seen, 3);
}

TEST(Prefab, ASystemsLaterCommandsApplyToTheRoot) {
    weft::World world;
    const Entity fleet = world.spawn();
    weft::Schedule schedule(world);
    schedule.add_system(weft::Phase::Update, [fleet, prefab = ship()](weft::Commands commands) {
        const Entity root = prefab.spawn(commands);
        commands.add(root, Hull{.hp = 77});
        commands.set_parent(root, fleet);
        commands.destroy(prefab.spawn(commands));
    });
    schedule.run_tick();
    ASSERT_EQ(world.size(), 6U);
    expect_ship(world, world.children(fleet).at(0));
    EXPECT_EQ(world.get<Hull>(world.children(fleet).at(0)).hp, 77);
}

class PrefabFiles : public testing::Test {
protected:
    PrefabFiles() {
        folder.put("parts/turret.json", R"({"components": {"Gun": {"rate": 2, "muzzle": "muzzle"}},
                                            "children": {"muzzle": {}}})");
        folder.put("ship.json", R"({
            // A namespace can be left out.
            "components": {"Hull": [5, 2, "ship"], "Pilot": {"watches": [".", "right/muzzle"]}},
            "children": {
                "left": {"base": "parts/turret.json"},
                "right": {"base": "parts/turret.json", "components": {"Gun": {"ammo": "Rocket"}}},
            },
        })");
    }

    std::string refusal_of(std::string_view text) {
        folder.put("bad.json", text);
        return error_of(weft::Prefabs(weft::Assets({folder.path()})).get("bad.json"));
    }

    support::ScratchFolder folder;
    weft::Assets assets{{folder.path()}};
    weft::Prefabs prefabs{assets};
    weft::World world;
};

TEST_F(PrefabFiles, AFileGivesTheWorldThatCodeDoesAndIsRecordedAsAnAsset) {
    expect_ship(world, prefabs.spawn(world, "ship.json"));
    weft::World from_code;
    ship().spawn(from_code);
    EXPECT_EQ(world.hash(), from_code.hash());
    EXPECT_EQ(assets.records().size(), 2U);
}

TEST_F(PrefabFiles, ANewerFormatOrAnotherKindOfFileIsRefusedAsThat) {
    EXPECT_THAT(refusal_of(R"({"variants": [], "format": 2})"),
                mentions("bad.json:1: is newer than this program: it is a prefab of format 2"));
    EXPECT_THAT(refusal_of(R"({"weft": "save", "entities": {}})"), mentions(R"(is not a prefab, but a "save")"));
    EXPECT_THAT(refusal_of(R"({"children": {"gun": {"format": 1}}})"), mentions("unknown key 'format'"));
}

TEST_F(PrefabFiles, OneBasedOnAnotherOverridesFieldsAndAddsRemovesAndReplaces) {
    prefabs.add("shield", Prefab().set(Shielded{}));
    folder.put("boss.json", R"({
        "base": "ship.json",
        "components": {"fleet::Hull": {"hp": 50, "mass": 3.14159265358979}, "Pilot": null},
        "children": {
            "left": {"base": "shield"},
            "right": {"components": {"Gun": {"rate": 9}}, "children": {"muzzle": null}},
            "top": {"base": "parts/turret.json", "components": {"Gun": {"muzzle": "left"}}}
        }})");
    const Entity boss = prefabs.spawn(world, "boss.json");
    EXPECT_EQ(world.get<Hull>(boss).hp, 50);
    EXPECT_EQ(world.get<Hull>(boss).name, "ship");
    EXPECT_FALSE(world.has<Pilot>(boss));
    const std::vector<Entity> parts = world.children(boss);
    ASSERT_EQ(parts.size(), 3U);
    EXPECT_TRUE(world.has<Shielded>(parts[0]) && !world.has<Gun>(parts[0]));
    const Gun right = world.get<Gun>(parts[1]);
    EXPECT_EQ(std::tuple(right.rate, right.ammo, right.muzzle), std::tuple(9.0F, Ammo::Rocket, Entity{}));
    EXPECT_EQ(world.get<Gun>(parts[2]).muzzle, parts[0]);
    EXPECT_EQ(world.size(), 5U);
    expect_ship(world, prefabs.spawn(world, "ship.json"));
}

TEST_F(PrefabFiles, AnUnknownNameGivesTheFileTheLineAndTheNearest) {
    const auto with = [&](std::string_view components) {
        return refusal_of("{\"base\": \"ship.json\", \"components\": {\n" + std::string(components) + "}}");
    };
    EXPECT_EQ(with(R"("Gnu": {})"), "bad.json:2: Gnu: the program has no such type; did you mean 'Gun'?");
    EXPECT_EQ(with(R"("Gun": {"rat": 1})"), "bad.json:2: Gun.rat: there is no such field; did you mean 'rate'?");
    EXPECT_THAT(with(R"("Gun": {"ammo": "Rockets"})"), mentions("bad.json:2: Gun.ammo", "did you mean 'Rocket'?"));
    EXPECT_THAT(with(R"("Gun": {"muzzle": "left/muzle"})"), mentions("bad.json:2: Gun.muzzle", "mean 'muzzle'?"));
    EXPECT_THAT(with(R"("Gun": null)"), mentions("bad.json:2: Gun", "write {}"));
    EXPECT_THAT(with(R"("Hull": {"hp": 1.5})"), mentions("bad.json:2: fleet::Hull.hp: 1.5 does not fit"));
    EXPECT_THAT(with(R"("weft::Parent": {})"), mentions("bad.json:2:", "give it children"));
    EXPECT_THAT(refusal_of("{\n\"base\": \"parts/turet.json\"}"), mentions("bad.json:2:", "mean 'parts/turret.json'?"));
    EXPECT_THAT(refusal_of(R"({"component": {}})"), mentions("bad.json:1:", "did you mean 'components'?"));
    EXPECT_THAT(error_from([&] { prefabs.spawn(world, "shop.json"); }), mentions("did you mean 'ship.json'?"));
}

TEST_F(PrefabFiles, AListOfFieldsOutlastsANewFieldButAVectorNeedsThemAll) {
    folder.put("old.json", R"({"components": {"Hull": [5]}})");
    const Hull hull = world.get<Hull>(prefabs.spawn(world, "old.json"));
    EXPECT_EQ(std::pair(hull.hp, hull.mass), std::pair(5, 1.0F));

    world.spawn(Mooring{});
    EXPECT_THAT(refusal_of(R"({"components": {"Mooring": {"place": [1]}}})"), mentions("bad.json:1:", "Mooring.place"));
    EXPECT_THAT(refusal_of(R"({"components": {"Hull": []}})"), mentions("bad.json:1: fleet::Hull"));
    EXPECT_THAT(refusal_of(R"({"components": {"Hull": [5, 2, "ship", 4]}})"), mentions("bad.json:1: fleet::Hull"));
}

TEST_F(PrefabFiles, ACycleIsRefusedWithItsFiles) {
    folder.put("other.json", R"({"children": {"again": {"base": "bad.json"}}})");
    EXPECT_THAT(refusal_of(R"({"base": "other.json"})"), mentions("bad.json -> other.json -> bad.json"));
}

TEST_F(PrefabFiles, DeepFilesBasedOnDeepFilesWork) {
    constexpr int files = 60;
    constexpr int depth = 500;
    folder.put("0.json", "{}");
    for (int file = 1; file <= files; ++file) {
        std::string text;
        for (int level = 0; level < depth; ++level) text += R"({"children": {"a": )";
        text += R"({"base": ")" + std::to_string(file - 1) + R"(.json"})";
        folder.put(std::to_string(file) + ".json", text.append(std::size_t{2} * depth, '}'));
    }
    prefabs.spawn(world, std::to_string(files) + ".json");
    EXPECT_EQ(world.size(), std::size_t{files} * depth + 1);
}

TEST_F(PrefabFiles, FilesThatDoubleEachOtherMeetTheLimit) {
    folder.put("0.json", "{}");
    for (int level = 1; level <= 40; ++level) {
        const std::string base = R"({"base": ")" + std::to_string(level - 1) + R"(.json"})";
        folder.put(std::to_string(level) + ".json",
                   weft::concat(R"({"children": {"a": )", base, R"(, "b": )", base, "}}"));
    }
    EXPECT_THAT(error_of(prefabs.get("40.json")), mentions("16.json:1:", "at most 65536 parts"));
}

} // namespace
} // namespace saves
