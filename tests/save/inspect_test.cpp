#include "formats.hpp"

namespace saves {
namespace {

struct Cargo {
    static constexpr const char* type_name = "Cargo";
    std::vector<int> crates;
    float weight = 0;
};

struct Docked {
    static constexpr const char* type_name = "Docked";
};

std::vector<std::string> differences(const Bytes& left, const Bytes& right) {
    std::vector<std::string> lines;
    for (const weft::SaveDifference& found : weft::diff_saves({"a", left}, {"b", right}).value())
        lines.push_back(found.place + "|" + found.left + "|" + found.right);
    return lines;
}

weft::World harbour() {
    weft::World world;
    world.spawn(Cargo{{1, 2}, 0});
    world.spawn(Cargo{{}, 2});
    world.insert_resource(Cargo{{}, 5});
    return world;
}

IN_BOTH_FORMATS(Inspect);

TEST_P(Inspect, PrintsTheJsonSaveWithoutKnowingTheTypes) {
    const Bytes file = renamed(saved(harbour()), "Cargo", "Alien");
    EXPECT_EQ(weft::save_to_json({"a", file}).value(), replaced(json_of(harbour()), "Cargo", "Alien"));
}

TEST_P(Inspect, ASaveIsLikeItselfInEitherFormatHoweverItsNumbersAreSpelled) {
    EXPECT_THAT(differences(saved(harbour()), bytes_of(replaced(json_of(harbour()), "2.0", "2"))), testing::IsEmpty());
}

TEST_P(Inspect, DifferencesAreGivenByEntityComponentAndField) {
    weft::World changed = harbour();
    changed.get<Cargo>(weft::Entity::from_parts(0, 1)) = {{1, 3, 4}, -0.0F};
    changed.add(weft::Entity::from_parts(1, 1), Docked{});
    changed.resource<Cargo>().weight = 6;
    changed.spawn(Docked{});
    EXPECT_THAT(differences(saved(harbour()), saved(changed)),
                testing::ElementsAre("resource Cargo.weight|5.0|6.0", "entity 0v1 Cargo.crates[1]|2|3",
                                     "entity 0v1 Cargo.crates[2]||4", "entity 0v1 Cargo.weight|0.0|-0.0",
                                     "entity 1v1 Docked||{}", R"(entity 2v1||{"Docked": {}})", "indices|2|3"));
}

TEST_P(Inspect, RowOrderIsADifferenceSinceItDecidesTheGame) {
    weft::World shuffled = harbour();
    shuffled.add(weft::Entity::from_parts(0, 1), Docked{});
    shuffled.remove<Docked>(weft::Entity::from_parts(0, 1));
    EXPECT_THAT(differences(saved(harbour()), saved(shuffled)), testing::ElementsAre(R"(order||["1v1", "0v1"])"));
}

} // namespace
} // namespace saves
