#include "rig.hpp"

#include "support/captured_warnings.hpp"
#include "support/scratch_folder.hpp"

#include <weft/core/shared.hpp>

#include <map>
#include <variant>

namespace rig {

enum class Mood : std::uint8_t { Calm, Cross, Wild };
enum class Powers : std::uint8_t { None = 0, Swim = 1, Fly = 2, Dig = 4 };

struct Plain {
    bool awake = false;
    std::int8_t tiny = 0;
    std::uint64_t huge = 0;
    double angle = 0;
    Mood mood = Mood::Calm;
    Powers powers = Powers::Swim;
    weft::AssetId face;
    weft::Layers layers;
    weft::Entity rival;
};

struct Nested {
    std::optional<int> luck;
    std::variant<Health, Name> pet;
    std::vector<int> dice{1, 2, 3};
    std::map<std::string, int> purse{{"gold", 5}};
    weft::Shared<Health> twin;
};

struct Stunned {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
};

struct Wired {
    int* wire = nullptr;
};

/// A name that counts how often it is read.
struct CountedText {
    static inline int reads = 0;
    bool special = false;

    [[nodiscard]] std::string to_text() const {
        ++reads;
        return special ? "needle" : "hay";
    }
    static CountedText from_text(std::string_view text) { return {text == "needle"}; }
};

struct Straw {
    CountedText name;
};

namespace {

using testing::ElementsAre, testing::Pair;
using weft::Entity, weft::Key, weft::Shape, weft::Transform;

bool lists(Game& game, Entity entity) {
    return game.shows({"Inspector", "entities", to_string(entity)});
}

TEST(Inspector, SearchesByIdNameAndComponent) {
    Game game;
    const Entity bat = game.world.spawn(Name{"Cave Bat"}, Stunned{});
    const Entity rock = game.world.spawn(Transform{});
    game.inspect({});
    const auto found = [&](const char* words) {
        game.type({"Inspector", "search"}, words);
        std::vector<Entity> listed{game.hero, bat, rock};
        std::erase_if(listed, [&](Entity entity) { return !lists(game, entity); });
        return listed;
    };
    EXPECT_THAT(found("bat"), ElementsAre(bat));
    EXPECT_THAT(found("transform"), ElementsAre(game.hero, rock));
    EXPECT_THAT(found("transform her"), ElementsAre(game.hero));
    EXPECT_THAT(found("stun"), ElementsAre(bat));
    EXPECT_THAT(found("2"), ElementsAre(rock));
    EXPECT_THAT(found("1v1"), ElementsAre(bat));
    EXPECT_THAT(found("1v2"), ElementsAre());
}

TEST(Inspector, SearchesALargeWorldASliceAtATime) {
    Game game;
    std::vector<Straw> straws(70'000);
    straws.back().name.special = true;
    const Entity needle = game.world.spawn_many(straws).back();
    game.control().paused = true;
    game.inspect({});
    game.click({"Inspector", "search"});
    game.app.inject(weft::TextEvent{"needle"});
    int frames = 0;
    for (; !lists(game, needle); ++frames) {
        ASSERT_LT(frames, 6);
        CountedText::reads = 0;
        game.app.step();
        EXPECT_LT(CountedText::reads, 33'000);
    }
    EXPECT_GE(frames, 3);
}

TEST(Inspector, EditsARotationByItsAnglesAndAPositionInDoubles) {
    Game game;
    const Entity lamp = game.world.spawn(weft::Transform3{{}, weft::Quat::from_euler(1, 0.5F, -0.25F)});
    const auto place = [&] { return game.world.get<const weft::Transform3>(lamp); };
    game.inspect(lamp);
    // Past straight up, where the same rotation has another yaw and roll.
    game.type({"Transform3", "rotation", "pitch"}, "2");
    game.type({"Transform3", "rotation", "roll"}, "0.5");
    const weft::Transform3 wanted{{}, weft::Quat::from_euler(1, 2, 0.5F)};
    EXPECT_LT(distance(place().apply({1, 2, 3}), wanted.apply({1, 2, 3})), 1e-4);
    game.type({"Transform3", "position", "x"}, "30000000.125");
    EXPECT_EQ(place().position.x, 30'000'000.125);
}

TEST(Inspector, ShowsChildrenUnderAParentThatIsOpened) {
    Game game;
    const Entity arm = game.world.spawn(Name{"arm"});
    const Entity hand = game.world.spawn(Name{"hand"});
    game.world.set_parent(arm, game.hero);
    game.world.set_parent(hand, arm);
    game.inspect({});
    EXPECT_FALSE(lists(game, arm));
    game.inspect(hand);
    EXPECT_TRUE(lists(game, hand));
    game.click({"entities", "arm"});
    EXPECT_EQ(game.tools().selection().entity, arm);
}

TEST(Inspector, PicksThroughACameraAndCyclesDownwards) {
    Game game;
    const Entity floor = game.world.spawn(Transform{{500, 300}, 0.3F}, Shape::rectangle({200, 80}));
    const Entity zone = game.world.spawn(Transform{{500, 300}}, weft::Collider{weft::Circle{30}, true});
    const Entity sign =
        game.app.view().spawn(Transform{{495, 295}}, weft::Sprite{.layer = 5, .size = {30, 30}, .pivot = {}});
    game.world.spawn(Transform{{500, 300}}, Shape::circle(50), weft::Hidden{});
    game.world.spawn(Transform{{520, 280}, 1}, weft::Camera{.zoom = 2});
    game.app.inject(weft::ResizeEvent{{1600, 720}});
    game.inspect({});
    game.click({"Inspector", "Pick"});
    const weft::Canvas& canvas = game.app.view().resource<weft::Canvas>();
    const auto pick = [&](weft::Vec2 point) {
        game.click_at(canvas.screen_to_window(canvas.world_to_screen(point)));
        return game.tools().selection().entity;
    };
    for (const Entity expected : {sign, game.hero, floor, zone, sign}) EXPECT_EQ(pick({505, 305}), expected);
    EXPECT_EQ(pick({585, 335}), floor);
    const std::size_t outlined = canvas.command_count();
    EXPECT_EQ(pick({585, 265}), Entity{});
    EXPECT_LT(canvas.command_count(), outlined);
    EXPECT_EQ(game.shots(), 0);
}

TEST(Inspector, ControlAndAClickPickEvenWhileTyping) {
    Game game;
    game.inspect({});
    game.click({"Inspector", "search"});
    game.app.inject(weft::KeyEvent{Key::LeftCtrl});
    game.click_at({500, 300});
    EXPECT_EQ(game.tools().selection().entity, game.hero);

    game.press(Key::F1);
    game.app.inject(weft::KeyEvent{Key::LeftCtrl, false});
    game.press(Key::F1);
    game.click_at({600, 400});
    EXPECT_EQ(game.shots(), 1);
}

TEST(Inspector, EditsEachKindOfPlainField) {
    Game game;
    const Entity thing = game.world.spawn(Plain{});
    game.inspect(thing);
    game.click({"Plain", "awake", "value"});
    game.type({"Plain", "tiny", "value"}, "-300");
    game.type({"Plain", "huge", "value"}, "18446744073709551615");
    game.type({"Plain", "angle", "value"}, "7.125");
    game.click({"Plain", "mood", "value"});
    game.click({"Wild"});
    game.type({"Plain", "face", "value"}, "art/face.png");
    game.type({"Plain", "layers", "value"}, "1 3");
    game.type({"Plain", "rival", "value"}, to_string(game.hero));
    game.click({"Plain", "powers", "open"});
    game.click({"Plain", "powers", "Dig"});
    EXPECT_THAT(game.world.get<const Plain>(thing),
                testing::FieldsAre(true, -128, UINT64_MAX, 7.125, Mood::Wild, Powers{5}, weft::AssetId("art/face.png"),
                                   weft::layers(1, 3), game.hero));
    game.click({"Plain", "powers", "open"});
    game.click({"Plain", "rival", "follow"});
    EXPECT_EQ(game.tools().selection().entity, game.hero);
}

TEST(Inspector, RefusesTextThatItsTypeRefusesAndForgetsWhatIsCanceled) {
    Game game;
    const Entity thing = game.world.spawn(Plain{});
    game.inspect(thing);
    game.type({"Plain", "face", "value"}, "half/a/pa", Key::Escape);
    game.type({"Plain", "rival", "value"}, "bob");
    EXPECT_TRUE(
        game.shows({"cannot edit 1v1 rig::Plain.rival: 'bob' is not an entity; write one such as 12v3, or none"}));
    game.type({"Plain", "layers", "value"}, "99");
    EXPECT_EQ(weft::to_string(weft::value_of(game.world.get<const Plain>(thing))),
              weft::to_string(weft::value_of(Plain{})));
}

TEST(Inspector, EditsEachKindOfContainer) {
    Game game;
    const Entity thing = game.world.spawn(Nested{});
    game.inspect(thing);
    const auto now = [&] { return game.world.get<const Nested>(thing); };
    game.click({"luck", "set"});
    game.type({"luck", "value"}, "7");
    EXPECT_EQ(now().luck, 7);

    game.click({"twin", "open"});
    game.type({"twin", "current", "value"}, "4");
    EXPECT_EQ(now().twin->current, 4);

    game.click({"purse", "open"});
    game.type({"purse", "new key", "value"}, "silver");
    game.click({"purse", "Add this key"});
    game.type({"purse", "silver", "value"}, "9");
    game.click({"purse", "gold", "remove"});
    EXPECT_THAT(now().purse, ElementsAre(Pair("silver", 9)));

    game.click({"dice", "add"});
    game.click({"dice", "0", "remove"});
    game.type({"dice", "2", "value"}, "6");
    EXPECT_THAT(now().dice, ElementsAre(2, 3, 6));

    game.click({"pet", "kind"});
    game.click({"Name"});
    game.type({"pet", "text", "value"}, "Rex");
    EXPECT_EQ(std::get<Name>(now().pet).text, "Rex");
}

TEST(Inspector, AddsAndRemovesComponentsAndDestroys) {
    Game game;
    const Entity thing = game.world.spawn(Name{"thing"});
    game.inspect(thing);
    game.click({"Inspector", "Add"});
    game.type({"filter"}, "heal");
    game.click({"types", "Health"});
    EXPECT_TRUE(game.world.has<Health>(thing));
    game.click({"Name", "remove"});
    EXPECT_FALSE(game.world.has<Name>(thing));
    game.click({"Inspector", "Destroy"});
    EXPECT_FALSE(game.world.alive(thing));
}

TEST(Inspector, EditsResourcesOfBothWorlds) {
    Game game;
    game.inspect({});
    game.click({"Inspector", "Resources"});
    game.type({"Tally", "shots", "value"}, "40");
    EXPECT_EQ(game.shots(), 40);
    game.click({"Inspector", "world"});
    game.click({"View"});
    game.click({"AppControl", "weft::AppControl"});
    game.click({"AppControl", "paused", "value"});
    EXPECT_TRUE(game.control().paused);
}

TEST(Inspector, AFieldOffersItsHistory) {
    Game game;
    game.inspect(game.hero);
    game.click({"Health", "current", "history"});
    EXPECT_EQ(game.tools().selection().field, (weft::FieldRef{game.hero, "rig::Health", {"current"}}));
    EXPECT_TRUE(game.tools().shown("History"));
}

TEST(Inspector, AnEditWhilePausedShowsAtOnceButEntersTheWorldWithTheNextTick) {
    Game game;
    int drawn = 0;
    game.app.add_system(weft::Phase::Draw,
                        [&](const weft::World& world) { drawn = world.get<Health>(game.hero).current; });
    game.inspect(game.hero);
    game.control().paused = true;
    const weft::Hash paused = game.world.hash();
    game.type({"Health", "current", "value"}, "77");
    EXPECT_EQ(drawn, 77);
    EXPECT_EQ(game.world.hash(), paused);
    game.click({"Inspector", "Discard"});
    EXPECT_EQ(drawn, 10);

    game.type({"Health", "current", "value"}, "5");
    game.type({"Health", "current", "value"}, "6");
    EXPECT_TRUE(game.shows({"1 edit waits for the next tick"}));
    game.control().single_step = true;
    game.app.step();
    EXPECT_EQ(game.health(), 6);
}

TEST(Inspector, AWaitingEditsObserversNeitherLogNorEndTheGameBeforeItsTick) {
    Game game;
    game.world.observe<Health>(weft::Change::Replace, [](weft::World&, Entity, Health& health) {
        weft::log::warning("health is ", health.current);
        if (health.current == 0) throw std::domain_error("no health");
    });
    game.inspect(game.hero);
    game.control().paused = true;
    const weft::Hash paused = game.world.hash();
    support::CapturedWarnings warnings;
    game.type({"Health", "current", "value"}, "0");
    EXPECT_EQ(game.world.hash(), paused);
    game.type({"Health", "current", "value"}, "6");
    game.control().single_step = true;
    game.app.step();
    EXPECT_THAT(warnings.take(), ElementsAre("health is 6"));
}

TEST(Inspector, EditsAWorldThatCannotBeSnapshotted) {
    Game game;
    game.world.add(game.hero, Wired{});
    game.inspect(game.hero);
    EXPECT_TRUE(game.shows({"Wired", "not reflected"}));
    game.control().paused = true;
    game.type({"Health", "current", "value"}, "77");
    game.control().paused = false;
    game.app.step();
    EXPECT_EQ(game.health(), 77);
}

TEST(Inspector, ItsEditsReplayAndAReplayCannotBeEdited) {
    const support::ScratchFolder folder;
    const std::string file = folder / "run.replay";
    Game game({"--headless", "--record", file.c_str(), "--ticks", "80"});
    game.inspect(game.hero);
    game.type({"Health", "current", "value"}, "77");
    ASSERT_EQ(game.app.run(), 0);

    Game again({"--headless", "--replay", file.c_str()});
    again.inspect(again.hero);
    again.type({"Health", "current", "value"}, "1");
    EXPECT_TRUE(again.shows({"A replay cannot be edited."}));
    ASSERT_EQ(again.app.run(), 0);
    EXPECT_EQ(again.health(), 77);
    EXPECT_EQ(again.world.hash(), game.world.hash());
}

} // namespace
} // namespace rig
