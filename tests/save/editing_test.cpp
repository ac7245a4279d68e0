// JSON saves as people read, edit and save them.

#include "formats.hpp"

#include <weft/assets/asset_id.hpp>

namespace saves {
namespace {

using support::mentions, testing::ElementsAre, weft::Entity;

enum class Mood : std::uint8_t { Calm, Angry };

struct Orc {
    static constexpr const char* type_name = "Orc";
    int hp = 10;
    float speed = 1;
    Mood mood = Mood::Calm;
    Entity foe;
    weft::AssetId art;
};

struct Chief {
    static constexpr const char* type_name = "Chief";
};

struct Seed {
    static constexpr const char* type_name = "Seed";
    std::uint64_t bits = 0;
};

constexpr std::string_view camp = R"({
  "weft": "save",
  "format": 1,
  "versions": {
    "Chief": 1,
    "Orc": 1
  },
  "entities": {
    "0v1": {
      "Chief": {},
      "Orc": {"hp": 30, "speed": 0.1, "mood": "Angry", "foe": "none", "art": "art/örc😀.png"},
      "weft::Children": ["2v1", "1v1"]
    },
    "1v1": {
      "Orc": {"hp": 10, "speed": 1.0, "mood": "Calm", "foe": "0v1", "art": ""}
    },
    "2v1": {}
  },
  "indices": 4,
  "free": [
    "3v2"
  ]
}
)";

constexpr Entity handle(std::uint32_t index) {
    return Entity::from_parts(index, 1);
}

class Editing : public testing::Test {
protected:
    /// Returns the report, or the error.
    std::string load(std::string_view text) {
        const auto loaded = weft::world_from_bytes(world, bytes_of(text), {.name = "camp.json"});
        return loaded ? to_string(*loaded) : loaded.error().what();
    }
    std::string load_with(std::string_view from, std::string_view to) {
        return load(replaced(std::string(camp), from, to));
    }

    weft::World world;
};

TEST_F(Editing, ASaveHasALineForEachComponent) {
    const Entity chief = world.spawn(Orc{30, 0.1F, Mood::Angry, {}, "art/örc😀.png"}, Chief{});
    const Entity grunt = world.spawn(Orc{.foe = chief});
    world.set_parent(world.spawn(), chief);
    world.set_parent(grunt, chief);
    world.destroy(world.spawn());
    EXPECT_EQ(json_of(world), camp);
}

TEST_F(Editing, AnEntityIsAddedUnderAnyNameAndOthersCanReferToIt) {
    EXPECT_EQ(load_with(R"("2v1": {})", R"("2v1": {"Orc": {"foe": "troll"}},
                                          "troll": {"Orc": {"hp": 99}, "weft::Parent": "0v1"})"),
              "");
    const Entity troll = world.get<Orc>(handle(2)).foe;
    EXPECT_EQ(world.get<Orc>(troll).hp, 99);
    EXPECT_EQ(world.get<Orc>(troll).speed, 1);
    EXPECT_THAT(world.children(handle(0)), ElementsAre(handle(2), handle(1), troll));
}

TEST_F(Editing, AnEntityAddedUnderAFreeOrAnUnusedIndexKeepsItsHandle) {
    EXPECT_EQ(load_with(R"("2v1": {})", R"("2v1": {}, "3v1": {"Chief": {}}, "50v1": {"Chief": {}})"), "");
    EXPECT_TRUE(world.has<Chief>(handle(3)) && world.has<Chief>(handle(50)));
    EXPECT_EQ(world.spawn(), handle(51));
}

TEST_F(Editing, APastedCopyBecomesANewEntity) {
    EXPECT_THAT(load_with(R"("2v1": {})", R"("2v1": {}, "1v1": {"Orc": {"hp": 5}})"),
                mentions("line 17", "'1v1' is taken", "4v1"));
    EXPECT_EQ(world.get<Orc>(handle(1)).hp, 10);
    EXPECT_EQ(world.get<Orc>(handle(4)).hp, 5);
}

TEST_F(Editing, ADeletedChildLeavesItsSiblingsAndItsHandleStaysDead) {
    EXPECT_EQ(load_with(R"("2v1": {})", ""), "");
    EXPECT_THAT(world.children(handle(0)), ElementsAre(handle(1)));
    for (int more = 0; more < 5; ++more) world.spawn();
    EXPECT_FALSE(world.alive(handle(2)));
}

TEST_F(Editing, TheChildrenOfADeletedParentBecomeRoots) {
    std::string text(camp);
    text.erase(text.find(R"("0v1": {)"), text.find(R"("1v1": {)") - text.find(R"("0v1": {)"));
    EXPECT_EQ(load(text), "");
    EXPECT_EQ(world.parent(handle(1)), Entity{});
    EXPECT_FALSE(world.alive(world.get<Orc>(handle(1)).foe));
}

TEST_F(Editing, SlipsAreReportedWithTheirLineAndTheNearestName) {
    EXPECT_EQ(load_with(R"("hp": 30)", R"("ph": 30)"), "line 11: Orc.ph: there is no such field; did you mean 'hp'?");
    EXPECT_THAT(load_with("Angry", "angry"), mentions("line 11: Orc.mood", "did you mean 'Angry'?"));
    EXPECT_THAT(load_with(R"("Chief": {})", R"("Cheif": {})"), mentions("line 10: Cheif", "did you mean 'Chief'?"));
    EXPECT_EQ(load_with("30", R"("30")"), R"(line 11: Orc.hp: expected a number, not "30")");
    EXPECT_EQ(load_with("30", R"(30, "hp": 31)"), "line 11: Orc.hp: it is given twice");
    EXPECT_EQ(load_with(R"("Chief": {})", R"("Chief": {}, "Chief": {})"), "line 10: Chief: it is given twice");
    EXPECT_THAT(load_with(R"("foe": "0v1")", R"("foe": "elf")"), mentions("line 15: Orc.foe", "no entity 'elf'"));
    EXPECT_THAT(load_with(R"("2v1": {})", R"("2v1": {"weft::Children": ["1v1"]})"), mentions("has a parent already"));
}

TEST_F(Editing, WhatCannotMeanAWorldIsRefusedWithItsLine) {
    EXPECT_THAT(load_with(R"("2v1": {})", R"("2v1": {"weft::Children": ["0v1"]})"),
                mentions("camp.json:17:", "own ancestor"));
    EXPECT_THAT(load_with(R"("2v1": {})", R"("2v1": 7)"), mentions("camp.json:17:", "must be an object"));
    EXPECT_THAT(load_with("entities", "entitys"), mentions("camp.json:8:", "did you mean 'entities'?"));
    EXPECT_THAT(load_with("3v2", "three"), mentions("camp.json:21:", "no handle"));
    EXPECT_THAT(load_with(R"("2v1": {})", R"("4000000000v1": {})"), mentions("camp.json:17:", "limit"));
    EXPECT_THAT(load_with(R"("format": 1)", R"("format": 2)"), mentions("camp.json:3:", "newer"));
    EXPECT_THAT(load(R"({"name": "a package"})"), mentions("camp.json:1:", "not a Weft save"));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Editing, BrokenJsonIsRefusedWithItsLineAndCause) {
    EXPECT_THAT(load_with(R"("Chief": {},)", R"("Chief": {})"), mentions("camp.json:11:", "comma missing"));
    EXPECT_THAT(load_with(R"("Angry")", "'Angry'"), mentions("camp.json:11:", "single or curly quote"));
    EXPECT_THAT(load_with(R"("Angry")", "“Angry”"), mentions("camp.json:11:", "single or curly quote"));
    EXPECT_THAT(load_with(R"("3v2")", R"("3v2)"), mentions("camp.json:21:", "closing quote"));
    EXPECT_THAT(load_with("0.1", "NaN"), mentions("camp.json:11:", "needs quotes", R"("nan")"));
    EXPECT_THAT(load_with("ö", "\xf6"), mentions("camp.json:11:", "not UTF-8"));
    EXPECT_THAT(load_with("art/", "art\\"), mentions("camp.json:11:", "backslash"));
    EXPECT_THAT(load_with(R"("indices")", R"(/* "indices")"), mentions("camp.json:19:", "never closed"));
    EXPECT_THAT(load_with(R"("3v2")", ","), mentions("camp.json:21:", "not valid JSON"));
    EXPECT_THAT(load(camp.substr(0, camp.find("\"2v1\": "))), mentions("camp.json:16:", "truncated"));
    EXPECT_THAT(load(" \n"), mentions("camp.json: is empty"));
    EXPECT_THAT(load(std::string(100'000, '[')), mentions("camp.json:1:", "nests more than 1024"));
}

std::string in_utf16(std::string_view text, bool big_endian) {
    std::u16string units;
    for (const char letter : replaced(std::string(text), "örc😀", "?"))
        units += letter == '?' ? std::u16string(u"örc😀") : std::u16string(1, static_cast<char16_t>(letter));
    std::string bytes;
    for (const char16_t unit : units)
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
    return bytes;
}

TEST_F(Editing, EveryWayOfSavingTheTextGivesTheSameWorld) {
    const std::string plain(camp);
    for (const std::string& text : {
             "\xef\xbb\xbf" + plain,
             replaced(plain, "\n", "\r\n"),
             replaced(plain, "\n", " // it's a \"note\",\r"),
             replaced(plain, ": {", ": /* { */ {"),
             replaced(replaced(plain, "\"\n  ]", "\", // last\n  ],"), "\"}", "\",}"),
             replaced(plain, "  ", "\xc2\xa0\t"),
             replaced(replaced(plain, "30", "3.0e1"), "1.0,", "1,"),
             "\xff\xfe" + in_utf16(plain, false),
             "\xfe\xff" + in_utf16(plain, true),
             in_utf16(plain, false),
         }) {
        world = weft::World();
        EXPECT_EQ(load(text), "") << text;
        EXPECT_EQ(json_of(world), camp) << text;
    }
}

TEST_F(Editing, AWholeNumberWithAPointKeepsAll64Bits) {
    EXPECT_EQ(load(R"({"weft": "save", "resources": {"Seed": {"bits": 18446744073709551615.0}}})"), "");
    EXPECT_EQ(world.resource<Seed>().bits, UINT64_MAX);
}

TEST_F(Editing, LinesAreCountedAlikeWhateverEndsThem) {
    const std::string slip = replaced(std::string(camp), "Calm", "Clam");
    for (const char* ending : {"\r\n", "\r", " /* a */ // b\n"})
        EXPECT_THAT(load(replaced(slip, "\n", ending)), mentions("line 15:"));
}

} // namespace
} // namespace saves
