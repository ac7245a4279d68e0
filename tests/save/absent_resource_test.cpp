#include "formats.hpp"

#include <support/scratch_folder.hpp>

#include <weft/core/bytes.hpp>

namespace saves {
namespace {

using support::mentions, testing::ElementsAre;

struct Truce {
    static constexpr const char* type_name = "Truce";
    static void describe(weft::Describe<Truce>& type) { type.formerly("Peace"); }

    int days = 3;
};

struct Season {
    static constexpr const char* type_name = "Season";
    int number = 1;
};

constexpr weft::LoadOptions keeping{.keep_other_resources = true};

weft::World at_war() {
    weft::World world;
    world.insert_resource(Truce{});
    world.remove_resource<Truce>();
    return world;
}

/// As the set-up of a later version of the game leaves it.
weft::World updated() {
    weft::World world;
    world.insert_resource(Truce{});
    world.insert_resource(Season{});
    return world;
}

void expect_war_in_a_season(const Bytes& file) {
    weft::World world = updated();
    const weft::LoadReport report = weft::world_from_bytes(world, file, keeping).value();
    EXPECT_TRUE(report.empty());
    EXPECT_THAT(report.kept_resources, ElementsAre("Season"));
    EXPECT_NE(world.try_resource<Season>(), nullptr);
    EXPECT_EQ(world.try_resource<Truce>(), nullptr);
}

IN_BOTH_FORMATS(AbsentResource);

TEST_P(AbsentResource, OneThatWasRemovedStaysRemovedAndOneThatIsNewIsKept) {
    expect_war_in_a_season(saved(at_war()));
}

TEST_P(AbsentResource, IsKnownByAFormerName) {
    expect_war_in_a_season(renamed(saved(at_war()), "Truce", "Peace"));
}

TEST_P(AbsentResource, IsStillAbsentInASaveOfTheLoadedWorld) {
    weft::World between;
    ASSERT_EQ(reload(at_war(), between), "");
    expect_war_in_a_season(saved(between));
}

TEST_P(AbsentResource, OneThatTheProgramNoLongerHasIsNoLoss) {
    weft::World world;
    expect_clean(weft::world_from_bytes(world, renamed(saved(at_war()), "Truce", "Other")));
    EXPECT_EQ(world.hash(), at_war().hash());
}

TEST_P(AbsentResource, IsInAnAutosave) {
    const support::ScratchFolder folder;
    weft::Autosave autosave(folder / file_name());
    autosave.save(at_war());
    autosave.wait().value();
    weft::World world = updated();
    EXPECT_THAT(weft::load_world(world, folder / file_name(), keeping).value().kept_resources, ElementsAre("Season"));
}

TEST(AbsentResources, AreSpelledAsFormat1Says) {
    weft::ByteWriter body;
    // No types, no indices, and one table: of kind 5, with one name.
    for (const unsigned number : {0U, 0U, 1U, 5U, 1U}) body.write_varint(number);
    body.write_text("Truce");
    expect_war_in_a_season(weft::pack_file({"save"}, body.bytes()).value());
    expect_war_in_a_season(bytes_of(R"({"weft": "save", "absent_resources": ["Truce"]})"));

    weft::World world;
    EXPECT_THAT(error_of(weft::world_from_bytes(world, bytes_of(R"({"weft": "save", "absent_resources": [7]})"))),
                mentions(":1: 'absent_resources' lists 7"));
}

} // namespace
} // namespace saves
