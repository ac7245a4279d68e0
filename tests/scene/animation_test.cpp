#include <weft/assets/assets.hpp>
#include <weft/core/log.hpp>
#include <weft/save.hpp>
#include <weft/scene.hpp>
#include <weft/sim.hpp>

#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

namespace {

using support::error_from, support::mentions, testing::ElementsAre, testing::IsEmpty;
using weft::Animation, weft::Entity, weft::Insets, weft::Phase, weft::Rect, weft::Repeat, weft::Sheet, weft::Sprite,
    weft::Vec2;

/// Cells of 10 x 10 in a row, for a tenth of a second each, which is one tick here.
constexpr const char* strip = R"({"grid": {"cell": 10, "columns": 6}, "events": {"4": ["step", "dust"]}, "clips": {
    "uneven": {"from": 0, "to": 2, "seconds": [0.1, 0.2, 0.3], "repeat": "ping-pong"},
    "three": {"from": 0, "to": 2},
    "walk": {"frames": [3, 4, 5]},
    "still": {"frames": [5], "repeat": "PingPong"},
    "twice": {"from": 0, "to": 1, "passes": 2}}})";

class Animations : public testing::Test, public weft::log::Sink {
public:
    ~Animations() override { weft::log::set_sink(old_sink_); }
    void write(weft::log::Level level, std::string_view message) override {
        if (level >= weft::log::Level::Warning) warnings.emplace_back(message);
    }

protected:
    Animations() {
        folder.put("strip.json", strip);
        prepare(simulation);
        simulation.add_system(Phase::Frame, [this](weft::EventReader<weft::AnimationEvent> events,
                                                   weft::EventReader<weft::AnimationFinished> endings) {
            for (const auto& event : events) heard.push_back(weft::concat(event.name, '@', event.frame));
            for (const auto& ending : endings) heard.push_back("end of " + ending.clip);
        });
    }

    void prepare(weft::Simulation& game) const {
        game.assets().add_root(folder.path());
        weft::add_scene_systems(game);
    }

    Entity spawn(Animation animation) {
        if (!animation.sheet) animation.sheet = "strip.json";
        return hero = world.spawn(std::move(animation));
    }
    Animation& animation() { return world.get<Animation>(hero); }

    weft::TickInput take_input() {
        simulation.schedule().run_controls();
        weft::TickInput input;
        simulation.take_input(input);
        return input;
    }

    /// The cell that the sprite shows after each tick.
    std::string play(int ticks) {
        std::string cells;
        for (int tick = 0; tick < ticks; ++tick) {
            simulation.tick(take_input()).value();
            simulation.schedule().run_frame();
            const Sprite* sprite = world.try_get<Sprite>(hero);
            cells += sprite == nullptr ? "-" : weft::concat(sprite->region.left() / 10);
        }
        return cells;
    }

    std::string play(Animation chosen, int ticks) {
        world.destroy(hero);
        spawn(std::move(chosen));
        return play(ticks);
    }

    void save_sheet(std::string_view text) {
        folder.put("strip.json", text);
        simulation.assets().reload_changed();
    }

    support::ScratchFolder folder;
    weft::Simulation simulation{{.tick_rate = 10, .check_determinism = true}};
    weft::World& world = simulation.world();
    Entity hero;
    std::vector<std::string> heard;
    std::vector<std::string> warnings;

private:
    weft::log::Sink* old_sink_ = weft::log::set_sink(this);
};

TEST_F(Animations, APingPongOfThreeFramesShowsEachForItsOwnTime) {
    EXPECT_EQ(play({.clip = "three", .repeat = Repeat::PingPong}, 6), "012101");
    EXPECT_EQ(play({.clip = "uneven"}, 14), "01122211011222");
}

TEST_F(Animations, AClipOfOneFrameStaysPut) {
    EXPECT_EQ(play({.clip = "still"}, 4), "5555");
    EXPECT_EQ(play({.clip = "still", .speed = -1e9F, .repeat = Repeat::Loop}, 3), "555");
    EXPECT_THAT(heard, IsEmpty());
}

TEST_F(Animations, ALongStepSkipsFramesAndKeepsTheRemainder) {
    EXPECT_EQ(play({.speed = 2.5F}, 6), "025140");
    EXPECT_EQ(animation().state.elapsed, weft::flicks_per_second / 20);
    EXPECT_THAT(heard, ElementsAre("step@4", "dust@4", "step@4", "dust@4"));
}

TEST_F(Animations, AStepOfManyLapsEndsWhereSingleStepsWould) {
    // 2^20 + 5 ticks are 131,072 laps of 01122211, and five more.
    EXPECT_EQ(play({.clip = "uneven", .speed = 1048581}, 2), "02");
    EXPECT_EQ(animation().state.elapsed, weft::flicks_per_second / 5);
    // The first pass takes three ticks, and each later one two.
    EXPECT_EQ(play({.clip = "three", .speed = 200000, .repeat = Repeat::PingPong, .passes = 100000}, 2), "00");
    EXPECT_FALSE(animation().finished());
    animation().speed = 1;
    EXPECT_EQ(play(1), "0");
    EXPECT_TRUE(animation().finished());
    EXPECT_EQ(play({.clip = "three", .speed = INFINITY, .passes = 2'000'000'000}, 2), "02");
    EXPECT_EQ(play({.clip = "three", .speed = NAN}, 3), "000");
}

TEST_F(Animations, LoopOnceReverseAndPasses) {
    EXPECT_EQ(play({.clip = "walk"}, 7), "3453453");
    EXPECT_EQ(play({.clip = "walk", .reverse = true}, 5), "54354");
    EXPECT_EQ(play({.clip = "walk", .speed = -0.5F}, 7), "5544335");
    EXPECT_EQ(play({.clip = "walk", .repeat = Repeat::Once}, 5), "34555");
    EXPECT_EQ(play({.clip = "twice"}, 6), "010111");
    EXPECT_EQ(play({.clip = "twice", .repeat = Repeat::Loop}, 6), "010101");
    EXPECT_EQ(play({.clip = "walk", .repeat = Repeat::PingPong, .passes = 2, .reverse = true}, 7), "5434555");
}

TEST_F(Animations, ItFinishesOnceWhenItsLastFrameHasHadItsTime) {
    EXPECT_EQ(play({.clip = "three", .repeat = Repeat::Once}, 3), "012");
    EXPECT_FALSE(animation().finished());
    EXPECT_EQ(play(3), "222");
    EXPECT_THAT(heard, ElementsAre("end of three"));
    animation().reverse = true;
    animation().restart();
    animation().destroy_on_finish = true;
    EXPECT_EQ(play(4), "210-");
    EXPECT_FALSE(world.alive(hero));
}

TEST_F(Animations, PausingTurningSeekingAndChangingClips) {
    EXPECT_EQ(play({.clip = "three"}, 2), "01");
    animation().paused = true;
    EXPECT_EQ(play(2), "11");
    animation().paused = false;
    world.add(hero, weft::Paused{});
    EXPECT_EQ(play(2), "11");
    world.remove<weft::Paused>(hero);
    animation().reverse = true;
    EXPECT_EQ(play(2), "02");
    animation().clip = "walk";
    EXPECT_EQ(play(1), "4");
    animation().play("walk");
    EXPECT_EQ(play(1), "3");
    animation().reverse = false;
    animation().play("three");
    EXPECT_EQ(play(2), "01");
    animation().seek(99);
    EXPECT_EQ(play(2), "20");
}

TEST_F(Animations, CuesAreSentForTheFirstFrameTooAndOnlyForTheirClip) {
    play({.clip = "walk", .cues = {{"walk", 0, "go"}, {"three", 1, "never"}}}, 4);
    EXPECT_THAT(heard, ElementsAre("go@0", "step@1", "dust@1", "go@0"));
}

TEST_F(Animations, SeparateImagesInAPrefabKeepTheSpritesOwnLook) {
    folder.put("art/blink.json", R"({"images": ["open.png", "shut.png"], "seconds": [0.2, 0.1], "pivot": [0.5, 1]})");
    folder.put("eye.json", R"({"components": {"Sprite": {"layer": 4},
        "Animation": {"sheet": "art/blink.json", "repeat": "Once"}}})");
    hero = simulation.prefabs().spawn(world, "eye.json");
    const Entity still = world.spawn(Animation{.sheet = "art/blink.json", .clip = "shut.png", .keep_pivot = true});
    simulation.start();
    EXPECT_EQ(world.get<Sprite>(hero).image.path(), "art/open.png");
    EXPECT_EQ(world.get<Sprite>(still).image.path(), "art/shut.png");
    play(2);
    EXPECT_EQ(world.get<Sprite>(hero).image.path(), "art/open.png");
    play(5);
    EXPECT_EQ(world.get<Sprite>(hero).image.path(), "art/shut.png");
    EXPECT_EQ(world.get<Sprite>(hero).layer, 4);
    EXPECT_EQ(world.get<Sprite>(hero).pivot, (Vec2{0.5F, 1}));
    EXPECT_EQ(world.get<Sprite>(still).pivot, (Vec2{0.5F, 0.5F}));
}

TEST_F(Animations, AGridMadeInCodeFollowsFrameTimeInTheView) {
    const weft::SheetGrid grid{
        .cell = {8, 6}, .columns = 2, .rows = 2, .count = 3, .margin = {1, 2}, .spacing = {3, 4}};
    weft::Sheets sheets(simulation);
    sheets.add("boom", Sheet::from_grid("boom.png", grid));
    EXPECT_THAT(error_from([&] { sheets.add("boom", Sheet::from_images({"a.png"})); }), mentions("already"));
    EXPECT_THAT(error_from([&] { sheets.add("none", {}); }), mentions("'none'", "no frames"));

    weft::World& view = simulation.view();
    const Entity boom = view.spawn(Animation{.sheet = "boom", .repeat = Repeat::Once, .destroy_on_finish = true});
    view.resource<weft::FrameTime>().dt = 0.11F;
    for (const Vec2 corner : {Vec2{1, 2}, Vec2{12, 2}, Vec2{1, 12}}) {
        simulation.schedule().run_frame();
        EXPECT_EQ(view.get<Sprite>(boom).region, (Rect{corner, {8, 6}}));
    }
    simulation.schedule().run_frame();
    EXPECT_FALSE(view.alive(boom));
    simulation.schedule().run_frame();
    EXPECT_THAT(heard, ElementsAre("end of "));
}

TEST_F(Animations, AMissingClipOrSheetIsLoggedOnceAndAMendedFileStartsIt) {
    EXPECT_EQ(play({.clip = "wlak"}, 3), "---");
    EXPECT_EQ(play({.sheet = "late.json"}, 3), "---");
    EXPECT_THAT(warnings, ElementsAre(mentions("strip.json", "'wlak'", "did you mean 'walk'"),
                                      mentions("late.json: no such file")));
    folder.put("late.json", strip);
    EXPECT_EQ(play(1), "-");
    simulation.assets().reload_changed();
    EXPECT_EQ(play(3), "012");
}

constexpr const char* edited_strip = R"({"grid": {"cell": 10, "columns": 9}, "clips": {"walk": {"frames": [7, 8]}}})";

TEST_F(Animations, AChangedSheetReloadsAndABrokenOneKeepsTheLastGoodVersion) {
    EXPECT_EQ(play({.clip = "walk"}, 3), "345");
    save_sheet(edited_strip);
    EXPECT_EQ(play(3), "787");
    EXPECT_THAT(take_input().messages, IsEmpty());
    save_sheet("{\"grid\": {\"cell\": 10,\n\"columns\": \"many\"}}");
    EXPECT_EQ(play(2), "87");
    EXPECT_THAT(warnings, ElementsAre(mentions("strip.json:2: 'columns' must be a number", "last good version")));
    save_sheet(strip);
    EXPECT_EQ(play(2), "45");
}

TEST_F(Animations, AReloadIsPartOfTheInputAndOfTheValue) {
    spawn({.clip = "walk"});
    play(1);
    const weft::Snapshot before = simulation.snapshot();
    save_sheet(edited_strip);
    const weft::TickInput reload = take_input();
    ASSERT_EQ(reload.messages.size(), 1U);
    simulation.tick(reload).value();
    EXPECT_EQ(world.get<Sprite>(hero).region.left(), 80);
    const weft::Hash reloaded = world.hash();
    const auto save = weft::world_to_bytes(world, weft::SaveFormat::Json).value();
    take_input();

    // A tick that is run again without the message sees the old sheet, and the view then sends the new one again.
    simulation.restore(before);
    simulation.tick().value();
    EXPECT_EQ(world.get<Sprite>(hero).region.left(), 40);
    EXPECT_EQ(play(1), "7");

    // Another machine, whose file was never edited.
    folder.put("strip.json", strip);
    weft::Simulation other({.tick_rate = 10});
    prepare(other);
    other.load(before);
    other.tick(reload).value();
    EXPECT_EQ(other.world().hash(), reloaded);
    ASSERT_TRUE(weft::world_from_bytes(other.world(), save));
    EXPECT_EQ(other.world().hash(), reloaded);
}

TEST_F(Animations, AReplayFilePlaysAnEditAtItsTick) {
    spawn({.clip = "walk"});
    simulation.start();
    weft::ReplayRecorder recorder(simulation, {});
    for (int tick = 0; tick < 6; ++tick) {
        if (tick == 3) save_sheet(edited_strip);
        recorder.tick(take_input()).value();
    }
    ASSERT_TRUE(weft::save_replay(recorder.replay(), folder / "run.replay"));
    const weft::Replay replay = weft::load_replay(folder / "run.replay").value();
    EXPECT_THAT(weft::replay_to_json(replay), mentions("weft::SheetChanged", "strip.json"));

    folder.put("strip.json", strip);
    weft::Simulation other({.tick_rate = 10});
    prepare(other);
    auto player = weft::ReplayPlayer::begin(other, replay, {}).value();
    EXPECT_THAT(player.differences(), IsEmpty());
    while (!player.finished()) player.tick().value();
    EXPECT_EQ(other.world().hash(), world.hash());
    EXPECT_GE(other.world().get<Sprite>(hero).region.left(), 70);
}

Sheet parse(std::string_view text) {
    return weft::parse_sheet(std::as_bytes(std::span(text)), "hero.json").value();
}

TEST(Sheets, HashFormKeepsTheFilesOrderAndTagsKeepTheirDirections) {
    const Sheet sheet = parse(R"({"frames": {
        "b 10": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 83},
        "b 2": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}},
        "a": {"frame": {"x": 8, "y": 0, "w": 4, "h": 4}}},
      "meta": {"frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "forward"},
                             {"name": "go", "from": 1, "to": 2, "direction": "reverse", "repeat": "1"},
                             {"name": "sway", "from": 0, "to": 2, "direction": "pingpong"},
                             {"name": "", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": 3}],
               "layers": [{"name": "feet", "cels": [{"frame": 1, "data": "step"}, {"frame": 7, "data": "cut"}]}]}})");
    EXPECT_EQ(sheet.find_frame("b 2"), 1);
    EXPECT_EQ(sheet.frames[0].seconds, 0.083F);
    EXPECT_THAT(sheet.frames[1].events, ElementsAre("step"));
    using testing::FieldsAre, testing::Pair;
    EXPECT_THAT(sheet.clips,
                ElementsAre(Pair("go", FieldsAre(ElementsAre(0, 1), IsEmpty(), Repeat::Loop, 0, false)),
                            Pair("go 2", FieldsAre(ElementsAre(1, 2), IsEmpty(), Repeat::Loop, 1, true)),
                            Pair("sway", FieldsAre(ElementsAre(0, 1, 2), IsEmpty(), Repeat::PingPong, 0, false)),
                            Pair("unnamed", FieldsAre(ElementsAre(0, 1, 2), IsEmpty(), Repeat::PingPong, 3, true))));
}

TEST(Sheets, ASpeckOfASizeCountsAsNoneAndLeavesThePivotAlone) {
    const Sheet sheet = parse(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 1e-45}}], "meta": {"slices": [
        {"name": "pivot", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 4, "h": 4}}]}]}})");
    EXPECT_EQ(sheet.frames.at(0).size(), (Vec2{8, 0}));
    EXPECT_FALSE(sheet.frames.at(0).pivot);
}

TEST(Sheets, TexturePackersPagesNumberedNamesPivotsAndBorders) {
    const Sheet sheet = parse(R"({"textures": [
        {"image": "one.png", "frames": [
            {"filename": "run_10.png", "frame": {"x": 1, "y": 2, "w": 6, "h": 4}, "rotated": true,
             "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4}, "sourceSize": {"w": 10, "h": 10},
             "pivot": {"x": 0.25, "y": 1}, "scale9Borders": {"x": 1, "y": 2, "w": 6, "h": 4}}]},
        {"image": "two.png", "frames": [
            {"filename": "run_9.png", "frame": {"x": 0, "y": 0, "w": 0, "h": 0}, "sourceSize": {"w": 10, "h": 10}}]}]})");
    EXPECT_THAT(sheet.clips.at("run").frames, ElementsAre(1, 0));
    const Sprite sprite = sheet.sprite(0);
    EXPECT_EQ(sprite.image.path(), "one.png");
    EXPECT_TRUE(sprite.turned);
    EXPECT_EQ(sprite.region, (Rect{{1, 2}, {4, 6}}));
    EXPECT_EQ(sprite.trim, (Insets{1, 2, 3, 4}));
    EXPECT_EQ(sprite.nine_slice, (Insets{1, 2, 3, 4}));
    EXPECT_EQ(sprite.pivot, (Vec2{0.25F, 1}));
    EXPECT_FALSE(sheet.sprite(1).image);
    EXPECT_EQ(sheet.frames[1].size(), (Vec2{10, 10}));
}

TEST(Sheets, PolygonsAreRefusedOnlyWhereTheirRectanglesOverlap) {
    const auto packed_at = [](int x, int y) {
        std::string frames;
        for (const weft::IVec2 corner : {weft::IVec2{0, 0}, {0, 4}, {0, 4}, {4, 2}, {x, y}})
            frames += weft::concat(R"({"frame": {"x": )", corner.x, R"(, "y": )", corner.y,
                                   R"(, "w": 4, "h": 4}, "vertices": [[0, 0], [4, 0], [0, 4]]},)");
        return parse("{\n\"frames\": [" + frames + "]}");
    };
    EXPECT_EQ(packed_at(4, 6).frames.size(), 5U);
    EXPECT_EQ(packed_at(8, 3).frames.size(), 5U);
    for (const weft::IVec2 corner : {weft::IVec2{3, 7}, {7, 0}, {4, 5}})
        EXPECT_THAT(error_from([&] { return packed_at(corner.x, corner.y); }),
                    mentions("hero.json:2: is packed as polygons", "MaxRects"));
}

TEST(Sheets, SlicesFollowTheirKeysAndAreCutFromTrimmedAndTurnedFrames) {
    const std::string frame = R"({"frame": {"x": 100, "y": 200, "w": 6, "h": 4}, "sourceSize": {"w": 10, "h": 10},
        "spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4}, "rotated": )";
    const Sheet sheet = parse(R"({"frames": [)" + frame + "false}," + frame + "false}," + frame + R"(true}],
      "meta": {"slices": [
        {"name": "fist", "data": "hit", "keys": [{"frame": 1, "bounds": {"x": 4, "y": 1, "w": 4, "h": 4},
             "center": {"x": 1, "y": 1, "w": 1, "h": 2}, "pivot": {"x": 1, "y": 4}}]},
        {"name": "pivot", "keys": [{"frame": 0, "bounds": {"x": 4, "y": 9, "w": 2, "h": 2}}]}]}})");
    EXPECT_EQ(sheet.slices.at("fist").at(0), nullptr);
    EXPECT_FALSE(sheet.slice_sprite("fist", 0).image);
    EXPECT_EQ(sheet.slices.at("fist").at(2)->bounds, (Rect{{4, 1}, {4, 4}}));
    const Sprite fist = sheet.slice_sprite("fist", 1);
    EXPECT_EQ(fist.region, (Rect{{103, 200}, {3, 3}}));
    EXPECT_EQ(fist.trim, (Insets{0, 1, 1, 0}));
    EXPECT_EQ(fist.nine_slice, (Insets{1, 1, 2, 1}));
    EXPECT_EQ(fist.pivot, (Vec2{0.25F, 1}));
    EXPECT_EQ(sheet.slice_sprite("fist", 2).region, (Rect{{101, 203}, {3, 3}}));
    EXPECT_EQ(sheet.sprite(2).pivot, (Vec2{0.5F, 1}));
    EXPECT_THAT(error_from([&] { return sheet.slice_sprite("fsit"); }), mentions("did you mean 'fist'"));
    EXPECT_THAT(error_from([&] { return sheet.sprite(3); }), mentions("frame 3", "0 to 2"));
}

TEST(Sheets, AWrongImageFallsBackToTheOneOfTheSameBaseName) {
    const support::ScratchFolder folder;
    for (const char* image : {"art/hero.png", "art/named.png", "art/photo.jpg", "common.png"}) folder.put(image, "");
    const auto image_of = [&](const char* file, const std::string& written) {
        Sheet sheet = parse(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": ")" +
                            written + "\"}}");
        weft::locate_images(sheet, file, weft::Assets({folder.path()}));
        return sheet.frames[0].image.path();
    };
    EXPECT_EQ(image_of("art/hero.json", "named.png"), "art/named.png");
    EXPECT_EQ(image_of("art/hero.json", "../common.png"), "common.png");
    EXPECT_EQ(image_of("art/hero.json", "examples/old.png"), "art/hero.png");
    EXPECT_EQ(image_of("art/hero.json", ""), "art/hero.png");
    EXPECT_EQ(image_of("art/hero.aseprite.json", "old.png"), "art/hero.png");
    EXPECT_EQ(image_of("art/photo.json", "old.png"), "art/photo.jpg");
    EXPECT_EQ(image_of("art/other.json", R"(C:\\Users\\me\\named.png)"), "art/named.png");
    EXPECT_EQ(image_of("art/other.json", "/home/me/gone.png"), "art/gone.png");
}

TEST(Sheets, ErrorsNameTheFileTheLineAndTheCause) {
    const std::string one = R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],)"
                            "\n";
    const std::string grid = R"({"grid": {"cell": 8, "columns": 2},)"
                             "\n";
    const std::vector<std::pair<std::string, const char*>> cases{
        {"\n[]", "a sprite sheet must be an object"},
        {"\n{}", "is not a sprite sheet"},
        {"{\n\"frames\": []}", "has no frames"},
        {"{\n\"frames\": [{\"frame\"", "is truncated"},
        {"{\"frames\": {\n\"a\": {}}}", "'a' has no 'frame'"},
        {"{\"frames\": [\n{\"frame\": {\"x\": 0, \"y\": 0, \"w\": -1, \"h\": 1}}]}",
         "'w' must be zero or more, not -1"},
        {"{\"frames\": [\n{\"frame\": {\"x\": 1e30}}]}", "'x' must be from -16777216 to 16777216"},
        {one + R"("meta": {"frameTags": [{"name": "go", "from": 0, "to": 1}]}})", "the clip 'go' uses frame 1, but"},
        {one + R"("meta": {"frameTags": [{"name": "go", "from": 0, "to": 0, "direction": "up"}]}})",
         "'direction' must"},
        {one + R"("animations": {"go": ["ghost"]}})", "there is no frame 'ghost'"},
        {"{\n\"grid\": {\"cell\": 8, \"columns\": 99999, \"rows\": 99999}}", "the grid has 99999 columns"},
        {grid + R"("clisp": {}})", "unknown key 'clisp'; did you mean 'clips'?"},
        {grid + R"("seconds": 0})", "'seconds' must be above zero"},
        {grid + R"("clips": {"go": {"frames": [0], "seconds": [1, 2]}}})", "the clip 'go' has 2 times for 1 frames"},
        {grid + R"("events": {"2": "step"}})", "uses frame 2, but the sheet's frames are from 0 to 1"}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(error_from([&source = text] { parse(source); }),
                    testing::StartsWith(weft::concat("hero.json:2: ", cause)));
}

} // namespace
