#include "formats.hpp"
#include "village.hpp"

#include <support/scratch_folder.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/define_type.hpp>
#include <weft/core/random.hpp>
#include <weft/ecs/dynamic.hpp>

#include <cstring>

namespace saves {
namespace {

using support::mentions;

struct Numbers {
    std::vector<float> floats;
    std::vector<double> doubles;
};

struct Texts {
    std::vector<std::string> list;
    std::map<std::string, int> keyed;
};

struct Tree {
    std::vector<Tree> branches;
};

template <class T>
struct Boxed {
    T value{};
};

struct HoldsPointer {
    int* pointer = nullptr;
};

struct Weather {
    int rain = 0;
};

IN_BOTH_FORMATS(RoundTrip);

// Under ctest this is a process of its own, in which no type is used before the load.
TEST_P(RoundTrip, TheCommittedSaveOfFormat1OpensAndGoesOnAsItsGameDoes) {
    weft::World loaded;
    const std::filesystem::path fixture = std::filesystem::path(WEFT_FIXTURES) / ("format1-" + file_name());
    EXPECT_EQ(to_string(weft::load_world(loaded, fixture).value()), "");
    weft::World unbroken = village::founded();
    EXPECT_EQ(loaded.hash(), unbroken.hash());
    village::live(loaded, 20);
    village::live(unbroken, 20);
    EXPECT_EQ(loaded.hash(), unbroken.hash());
}

TEST_P(RoundTrip, AGameSavedOnEveryDayEndsAsAnUnbrokenOneDoes) {
    weft::World unbroken = village::founded();
    weft::World broken = village::founded();
    for (int day = 0; day < 30; ++day) {
        weft::World next;
        ASSERT_EQ(reload(broken, next), "");
        ASSERT_EQ(saved(next), saved(broken));
        broken = std::move(next);
        village::live(broken, 1);
        village::live(unbroken, 1);
        ASSERT_EQ(broken.hash(), unbroken.hash()) << "day " << day;
    }
}

TEST_P(RoundTrip, LoadingOverAWrongFutureRestoresHandlesAndOrderAndKeepsQueriesAndObservers) {
    weft::World world = village::founded();
    const Bytes file = saved(world);
    auto places = world.query<const village::Place>();
    const auto order = [&] {
        std::vector<weft::Entity> visited;
        places.each([&](weft::Entity entity, const village::Place&) { visited.push_back(entity); });
        visited.push_back(world.spawn(Weather{}));
        return visited;
    };
    const std::vector<weft::Entity> before = order();
    village::live(world, 5);
    world.spawn(village::Place{}, Weather{}, Tree{});
    int added = 0;
    world.observe<village::Place>(weft::Change::Add, [&](weft::World&, weft::Entity, village::Place&) { ++added; });

    expect_clean(weft::world_from_bytes(world, file));
    EXPECT_EQ(order(), before);
    EXPECT_EQ(added, 0);
    world.spawn(village::Place{});
    EXPECT_EQ(added, 1);
}

TEST_P(RoundTrip, AnEmptyWorldEmptiesAnother) {
    weft::World world = village::founded();
    EXPECT_EQ(reload(weft::World(), world), "");
    EXPECT_EQ(world.hash(), weft::World().hash());
}

TEST_P(RoundTrip, FloatsKeepEveryBit) {
    // 0x15ae43fd comes back wrong if its digits are read as a double first.
    std::vector<std::uint32_t> narrow{0x80000000, 1,          0x007fffff, 0x7f7fffff, 0x7f800000, 0xff800000,
                                      0x7fc00000, 0xffc00000, 0x7f800001, 0x15ae43fd, 0x5f000000};
    std::vector<std::uint64_t> wide{1ULL << 63U, 1, 0x7fefffffffffffff, 0xfff0000000000000, 0x7ff0000000000001};
    auto random = weft::Random::seeded(1);
    while (wide.size() < 5000) {
        wide.push_back(random.next());
        narrow.push_back(static_cast<std::uint32_t>(wide.back()));
    }
    Numbers numbers{std::vector<float>(narrow.size()), std::vector<double>(wide.size())};
    std::memcpy(numbers.floats.data(), narrow.data(), narrow.size() * 4);
    std::memcpy(numbers.doubles.data(), wide.data(), wide.size() * 8);
    weft::World world;
    world.insert_resource(numbers);

    weft::World loaded;
    ASSERT_EQ(reload(world, loaded), "");
    const Numbers& got = loaded.resource<Numbers>();
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(got.floats)), std::as_bytes(std::span(narrow))));
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(got.doubles)), std::as_bytes(std::span(wide))));
}

TEST_P(RoundTrip, TextKeepsEveryByteWhetherOrNotItIsUtf8) {
    Texts texts{.list = {"", "é€😀", "a\"b\\c\r\n\t// /* ,]", std::string("\0\x01\x1a\x7f", 4), "\xff\xfe", "\xc0\xaf",
                         "\xed\xa0\x80", "\xf4\x90\x80\x80", "cut \xe2\x82"}};
    for (const std::string& text : texts.list) texts.keyed[text] = static_cast<int>(text.size());
    weft::World world;
    world.insert_resource(texts);
    weft::World loaded;
    ASSERT_EQ(reload(world, loaded), "");
    EXPECT_EQ(loaded.resource<Texts>().list, texts.list);
    EXPECT_EQ(loaded.resource<Texts>().keyed, texts.keyed);
}

TEST_P(RoundTrip, TypesDefinedAtRunTimeAreSavedToo) {
    const weft::TypeInfo& mana = weft::define_type("Mana", {{"left", weft::OwnedValue(weft::type_of<int>())}});
    weft::OwnedValue value(mana);
    value.get().field("left").set_int(12);
    weft::World world;
    const weft::Entity mage = weft::spawn_values(world, std::array{std::as_const(value).get()});
    weft::World loaded;
    ASSERT_EQ(reload(world, loaded), "");
    EXPECT_EQ(weft::read_component(loaded, mage, mana)->field("left").as_int(), 12);
}

TEST_P(RoundTrip, WhatCouldNotBeLoadedIsRefusedByNameWhenSaving) {
    const auto refusal = [](auto component) {
        weft::World world;
        world.spawn(std::move(component));
        return error_of(weft::world_to_bytes(world, GetParam()));
    };
    EXPECT_THAT(refusal(Boxed<int>{}), mentions("Boxed<int>", "type_name"));
    EXPECT_THAT(refusal(HoldsPointer{}), mentions("HoldsPointer", "not reflected", "pointer"));
    Tree deep;
    for (int level = 0; level < 200; ++level) deep = Tree{{deep}};
    EXPECT_THAT(refusal(deep), mentions("Tree", "nest more than 256"));
    EXPECT_THAT(error_of(weft::world_to_bytes(weft::World(weft::Role::View))), mentions("view world"));
}

TEST_P(RoundTrip, ResourcesThatTheSaveLacksAreKeptOnlyWhenAsked) {
    const Bytes file = saved(village::founded());
    weft::World world;
    world.insert_resource(Weather{3});
    world.insert_resource(village::Land{.day = 99});
    expect_clean(weft::world_from_bytes(world, file, {.keep_other_resources = true}));
    EXPECT_EQ(world.resource<Weather>().rain, 3);
    EXPECT_EQ(world.resource<village::Land>().day, 9U);
    expect_clean(weft::world_from_bytes(world, file));
    EXPECT_EQ(world.try_resource<Weather>(), nullptr);
}

TEST_P(RoundTrip, TheNameOfAFilePicksItsFormatAndItsContentsAreBelieved) {
    const support::ScratchFolder folder;
    const weft::World world = village::founded();
    weft::save_world(world, folder / file_name()).value();
    EXPECT_EQ(weft::read_file(folder / file_name()).value(), saved(world));
    EXPECT_EQ(weft::format_for("A.JSON"), weft::SaveFormat::Json);

    std::filesystem::rename(folder / file_name(), folder / "misnamed.txt");
    weft::World loaded;
    expect_clean(weft::load_world(loaded, folder / "misnamed.txt"));
    EXPECT_EQ(loaded.hash(), world.hash());
}

} // namespace
} // namespace saves
