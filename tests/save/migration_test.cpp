// Each pair of types shares a name, as one type does in two versions of a game.

#include "formats.hpp"

#include <map>
#include <optional>
#include <variant>

namespace saves {
namespace {

using support::mentions;

namespace before {

struct Hero {
    static constexpr const char* type_name = "Hero";
    int hp = 0;
    float speed = 0;
    std::uint8_t level = 0;
};

enum class Element : std::uint8_t { Fire, Water, Aether };

struct Orb {
    int glow = 0;
};

struct Spell {
    static constexpr const char* type_name = "Spell";
    std::vector<Element> elements;
    std::variant<int, std::string, Orb> focus;
    int range = 0;
    std::array<int, 3> costs{};
};

struct Wide {
    static constexpr const char* type_name = "Stats";
    int gold = 0;
    int debt = 0;
    double weight = 0;
    double mass = 0;
    float share = 0;
    std::int64_t seed = 0;
};

struct Vitals {
    static constexpr const char* type_name = "Vitals";
    int hp = 0;
    int max_hp = 0;
    int unused = 0;
};

struct Party {
    static constexpr const char* type_name = "Party";
    std::map<int, Vitals> members;
};

struct Burning {
    static constexpr const char* type_name = "Burning";
    int heat = 0;
};

} // namespace before

namespace after {

struct Hero {
    static constexpr const char* type_name = "Hero";
    std::int64_t level = 0;
    int armour = 5;
    double speed = 0;
    int health = 100;

    static void describe(weft::Describe<Hero>& type) { type.renamed("hp", "health"); }
};

struct CarelessHero {
    static constexpr const char* type_name = "Hero";
    float speed = 0;
    int health = 100;
    std::uint8_t level = 0;
};

struct HeroWithNewHp {
    static constexpr const char* type_name = "Hero";
    int hp = -1;
    float speed = 0;
    std::uint8_t level = 0;
    int max_hp = 0;

    static void describe(weft::Describe<HeroWithNewHp>& type) { type.renamed("hp", "max_hp"); }
};

enum class Element : std::uint16_t { Earth, Water, Fire };

struct Spell {
    static constexpr const char* type_name = "Spell";
    std::vector<Element> elements;
    std::variant<before::Orb, int> focus;
    std::optional<float> range;
    std::array<int, 2> costs{};
};

struct Narrow {
    static constexpr const char* type_name = "Stats";
    std::uint8_t gold = 1;
    unsigned debt = 2;
    float weight = 3;
    float mass = 4;
    int share = 5;
    float seed = 6;
};

struct Vitals {
    static constexpr const char* type_name = "Vitals";
    float fraction = 1;
    std::string steps;

    static void describe(weft::Describe<Vitals>& type) {
        type.migrate(2, [](Vitals& vitals, const weft::StoredValue& old) {
            if (old["max_hp"].as<int>() == 0) throw std::runtime_error("no maximum");
            vitals.fraction = old["hp"].as<float>() / old.get("max_hp", 1.0F);
            vitals.steps += old.get<std::string>("absent", "2");
        });
        type.migrate(3, [](Vitals& vitals, const weft::StoredValue&) { vitals.steps += "3"; });
    }
};

struct Party {
    static constexpr const char* type_name = "Party";
    std::map<int, Vitals> members;
};

struct Burning {
    static constexpr const char* type_name = "Burning";
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int heat = 0;
};

} // namespace after

struct Marker {
    static constexpr const char* type_name = "Marker";
    int mark = 0;
};

struct Beacon {
    int mark = 0;

    static void describe(weft::Describe<Beacon>& type) { type.formerly("Signal"); }
};

struct Bystander {
    int number = 0;
};

/// A world that has met `T`, and so means that type by its name.
template <class T>
weft::World world_of() {
    weft::World world;
    world.spawn(T{});
    return world;
}

template <class New, class Old>
std::pair<New, std::string> upgrade(Old old, weft::SaveFormat format) {
    weft::World from;
    const weft::Entity entity = from.spawn(std::move(old));
    weft::World to = world_of<New>();
    const weft::LoadReport report = weft::world_from_bytes(to, weft::world_to_bytes(from, format).value()).value();
    return {to.get<New>(entity), to_string(report)};
}

IN_BOTH_FORMATS(Migration);

TEST_P(Migration, RenamedReorderedWidenedAndAddedFieldsJustWork) {
    const auto [hero, report] = upgrade<after::Hero>(before::Hero{7, 1.5F, 200}, GetParam());
    EXPECT_EQ(report, "");
    EXPECT_EQ(std::tuple(hero.health, hero.speed, hero.level, hero.armour), std::tuple(7, 1.5, 200, 5));
}

TEST_P(Migration, AnUndeclaredRenameIsReportedOnceWithItsCount) {
    weft::World from;
    const weft::Entity first = from.spawn(before::Hero{7, 1.5F, 2});
    from.spawn(before::Hero{8, 0, 0});
    weft::World to = world_of<after::CarelessHero>();
    const weft::LoadReport report = weft::world_from_bytes(to, saved(from)).value();
    ASSERT_EQ(report.unplaced.size(), 1U);
    EXPECT_EQ(report.unplaced[0].place, "Hero.hp");
    EXPECT_EQ(report.unplaced[0].count, 2U);
    EXPECT_EQ(to.get<after::CarelessHero>(first).health, 100);
    EXPECT_EQ(to.get<after::CarelessHero>(first).speed, 1.5F);
}

TEST_P(Migration, AStrictLoadFailsInsteadOfReporting) {
    weft::World to = world_of<after::CarelessHero>();
    const weft::Hash untouched = to.hash();
    EXPECT_THAT(error_of(weft::world_from_bytes(to, saved(world_of<before::Hero>()), {.strict = true, .name = "old"})),
                mentions("old:", "Hero.hp", "no such field"));
    EXPECT_EQ(to.hash(), untouched);
}

TEST_P(Migration, ANewFieldMayTakeTheNameThatAnotherGaveUp) {
    const after::HeroWithNewHp old = upgrade<after::HeroWithNewHp>(before::Hero{.hp = 7}, GetParam()).first;
    EXPECT_EQ(std::pair(old.hp, old.max_hp), std::pair(-1, 7));
    const auto fresh = upgrade<after::HeroWithNewHp>(after::HeroWithNewHp{.hp = 3, .max_hp = 9}, GetParam()).first;
    EXPECT_EQ(std::pair(fresh.hp, fresh.max_hp), std::pair(3, 9));
}

TEST_P(Migration, EnumsAndAlternativesGoByName) {
    using enum before::Element;
    const auto [spell, report] =
        upgrade<after::Spell>(before::Spell{{Fire, Water, Aether}, before::Orb{4}, 12, {1, 2, 3}}, GetParam());
    EXPECT_THAT(spell.elements,
                testing::ElementsAre(after::Element::Fire, after::Element::Water, after::Element::Earth));
    EXPECT_EQ(std::get<before::Orb>(spell.focus).glow, 4);
    EXPECT_EQ(spell.range, 12.0F);
    EXPECT_THAT(spell.costs, testing::ElementsAre(1, 2));
    EXPECT_THAT(report, mentions("Spell.elements[]", "\"Aether\"", "Spell.costs", "room for 2 of its 3"));
    EXPECT_THAT(upgrade<after::Spell>(before::Spell{.focus = "wand"}, GetParam()).second,
                mentions("Spell.focus", "no alternative 'string'"));
}

TEST_P(Migration, NarrowingKeepsWhatFitsAndReportsTheRest) {
    const auto [fits, silence] = upgrade<after::Narrow>(before::Wide{255, 0, 0.25, 0.1, -3, 1 << 30}, GetParam());
    EXPECT_EQ(silence, "");
    EXPECT_EQ(std::tuple(fits.gold, fits.debt, fits.weight, fits.mass, fits.share, fits.seed),
              std::tuple(255, 0U, 0.25F, 0.1F, -3, 0x1p30F));

    const auto [lost, report] =
        upgrade<after::Narrow>(before::Wide{256, -1, 1e300, 1.0 / 3, 2.5F, 16777217}, GetParam());
    EXPECT_EQ(std::tuple(lost.gold, lost.debt, lost.weight, lost.mass, lost.share, lost.seed),
              std::tuple(1, 2U, 3.0F, 1.0F / 3, 5, 16777216.0F));
    EXPECT_THAT(report, mentions("Stats.gold: 256 does not fit in u8", "Stats.debt: -1", "Stats.weight: 1e+300",
                                 "Stats.mass: 0.3333333333333333 was rounded", "Stats.share: 2.5", "Stats.seed"));
}

TEST_P(Migration, StepsRunInOrderInsideContainersAndWhatTheyReadIsNotReported) {
    const auto [party, report] = upgrade<after::Party>(before::Party{{{1, {1, 4, 0}}, {2, {3, 4, 0}}}}, GetParam());
    EXPECT_EQ(party.members.at(1).fraction, 0.25F);
    EXPECT_EQ(party.members.at(2).fraction, 0.75F);
    EXPECT_EQ(party.members.at(2).steps, "23");
    EXPECT_THAT(report, mentions("Party.members[].unused", "and 1 more"));
    EXPECT_THAT(report, testing::Not(testing::HasSubstr("hp")));
}

TEST_P(Migration, AValueThatIsUpToDateIsNotMigrated) {
    EXPECT_EQ(upgrade<after::Vitals>(after::Vitals{0.5F, "none"}, GetParam()).first.steps, "none");
}

TEST_P(Migration, AStepThatThrowsOrANewerTypeFailsTheLoad) {
    weft::World newer = world_of<after::Vitals>();
    weft::World older = world_of<before::Vitals>();
    EXPECT_THAT(error_of(weft::world_from_bytes(newer, saved(older))), mentions("Vitals", "version 2", "no maximum"));
    EXPECT_THAT(error_of(weft::world_from_bytes(older, saved(newer))), mentions("newer", "version 3 of Vitals"));
}

TEST_P(Migration, AComponentMayChangeItsStorageEitherWay) {
    weft::World tables;
    const weft::Entity both = tables.spawn(before::Burning{5}, Bystander{1});
    const weft::Entity alone = tables.spawn(before::Burning{6});
    tables.spawn(Bystander{2});
    weft::World sparse = world_of<after::Burning>();
    EXPECT_EQ(reload(tables, sparse), "");
    EXPECT_EQ(sparse.get<after::Burning>(alone).heat, 6);
    EXPECT_EQ((sparse.query<after::Burning, Bystander>().count()), 1U);

    weft::World again = world_of<before::Burning>();
    EXPECT_EQ(reload(sparse, again), "");
    EXPECT_EQ(again.get<before::Burning>(both).heat, 5);
    EXPECT_EQ(again.size(), 3U);
}

TEST_P(Migration, ATypeIsFoundByAFormerNameAndOtherwiseReported) {
    weft::World from;
    const weft::Entity entity = from.spawn(Marker{4}, Bystander{1});
    from.spawn(Bystander{2});
    from.insert_resource(Marker{5});
    from.send(Marker{6});

    weft::World to;
    EXPECT_TRUE(weft::world_from_bytes(to, renamed(saved(from), "Marker", "Signal")).value().empty());
    EXPECT_EQ(to.get<Beacon>(entity).mark, 4);
    EXPECT_EQ(to.resource<Beacon>().mark, 5);

    EXPECT_THAT(to_string(weft::world_from_bytes(to, renamed(saved(from), "Marker", "Marked")).value()),
                mentions("Marked: the program has no such type; did you mean 'Marker'? (and 2 more)"));
    EXPECT_EQ(to.get<Bystander>(entity).number, 1);
    EXPECT_EQ(to.size(), 2U);
}

TEST_P(Migration, ANameThatSeveralTypesShareIsReportedUnlessTheWorldHasChosen) {
    weft::World undecided;
    EXPECT_THAT(reload(world_of<before::Burning>(), undecided), mentions("Burning: the program has 2 types"));
}

} // namespace
} // namespace saves
