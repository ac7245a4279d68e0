#include <weft/platform/image.hpp>
#include <weft/weft.hpp>

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace {

using weft::Entity, weft::Phase, weft::Shape, weft::Transform, weft::Vec2;
namespace colors = weft::colors;

struct Numbered {
    int number = 0;
};

TEST(Frames, At15And240ASecondEachEventIsReadOnceInOrderByTicksAndFrames) {
    std::vector<int> expected(100);
    std::iota(expected.begin(), expected.end(), 0);
    for (const int rate : {15, 240}) {
        weft::App app({.headless = true, .threads = 1});
        app.add_system(Phase::Update, [](weft::EventWriter<Numbered> events, const weft::Time& time) {
            if (time.tick < 100) events.send({static_cast<int>(time.tick)});
        });
        std::map<Phase, std::vector<int>> read;
        for (const Phase phase : {Phase::Controls, Phase::Input, Phase::Late, Phase::Frame, Phase::Draw}) {
            app.add_system(phase, [&read, phase](weft::EventReader<Numbered> events) {
                for (const Numbered& event : events) read[phase].push_back(event.number);
            });
        }
        for (int frame = 0; frame < 2 * rate; ++frame) app.step_seconds(1.0 / rate);
        EXPECT_EQ(app.simulation().ticks(), 120);
        EXPECT_EQ(read.size(), 5);
        for (const auto& [phase, numbers] : read)
            EXPECT_EQ(numbers, expected) << rate << ' ' << static_cast<int>(phase);
    }
}

class Frame : public testing::Test {
protected:
    weft::Color pixel(int x, int y) { return app.screenshot().value().at(x, y); }

    /// The middle of what is white in the row at y = 10.
    float white_x() {
        const weft::Image picture = app.screenshot().value();
        std::vector<float> lit;
        for (int x = 0; x < picture.size().x; ++x)
            if (picture.at(x, 10) == colors::white) lit.push_back(static_cast<float>(x) + 0.5F);
        return lit.empty() ? -1 : (lit.front() + lit.back()) / 2;
    }

    weft::App app{{.size = {200, 100}, .tick_rate = 10, .headless = true, .threads = 1}};
    weft::World& world = app.world();
    weft::AppControl& control = app.view().resource<weft::AppControl>();
    const weft::FrameTime& time = app.view().resource<weft::FrameTime>();
};

TEST_F(Frame, AfterTheClockJumpsAnHourItRunsTheCatchUpCap) {
    app.step_seconds(3600);
    EXPECT_EQ(app.simulation().ticks(), 8);
    EXPECT_EQ(time.real_dt, 0.25F);
}

TEST_F(Frame, PauseStepAndTimeScaleChangeHowOftenTicksRunButNotTheirLength) {
    control.time_scale = 0.5F;
    app.step(4);
    EXPECT_EQ(app.simulation().ticks(), 2);
    EXPECT_EQ(world.resource<weft::Time>().dt, 0.1F);
    EXPECT_EQ(time.dt, 0.05F);

    control.single_step = true;
    app.step(4);
    EXPECT_EQ(app.simulation().ticks(), 3);
    EXPECT_TRUE(control.paused);
    EXPECT_EQ(time.dt, 0);
    EXPECT_EQ(time.real_dt, 0.1F);
    EXPECT_EQ(time.frame, 8);
}

TEST_F(Frame, DrawsBetweenTheLastTwoTicksAndSnapsAfterARestore) {
    const Entity ball = world.spawn(Transform{{20, 10}}, weft::Velocity{{200, 0}}, Shape::rectangle({8, 8}));
    app.step_seconds(0.225);
    EXPECT_EQ(white_x(), 45);
    app.step_seconds(0.025);
    EXPECT_EQ(white_x(), 50);

    world.get<Transform>(ball).position.x = 150;
    app.simulation().restore(world.snapshot());
    app.step_seconds(0);
    EXPECT_EQ(white_x(), 150);
}

TEST_F(Frame, DrawsAChildWhereItsParentPutsItUnderTheBestCamera) {
    const Entity child = world.spawn(Transform{{10, 0}}, Shape::circle(3));
    world.set_parent(child, world.spawn(Transform{{100, 10}}));
    app.step();
    EXPECT_EQ(white_x(), 110);

    const Entity own = world.spawn(Transform{{120, 30}}, weft::Camera{.zoom = 2});
    world.spawn(Transform{}, weft::Camera{.priority = 9, .active = false});
    app.step();
    EXPECT_EQ(white_x(), 80);

    const Entity shown = app.view().spawn(Transform{{90, 50}}, weft::Camera{});
    app.step();
    EXPECT_EQ(white_x(), 120);

    world.destroy(own);
    app.view().destroy(shown);
    app.step();
    EXPECT_EQ(white_x(), 110);
}

TEST_F(Frame, OrderWithinALayerOutlastsChangesToOtherEntities) {
    const Entity bystander = world.spawn(Transform{{150, 50}}, Shape::circle(5));
    const Entity under = world.spawn(Transform{{50, 50}}, Shape::circle(20, colors::red));
    const Entity over = world.spawn(Transform{{50, 50}}, Shape::circle(20, colors::green));
    app.step();
    EXPECT_EQ(pixel(50, 50), colors::green);
    world.destroy(bystander);
    app.step();
    EXPECT_EQ(pixel(50, 50), colors::green);
    world.add(under, Numbered{});
    app.step();
    EXPECT_EQ(pixel(50, 50), colors::green);

    world.get<Shape>(over).layer = -1;
    app.step();
    EXPECT_EQ(pixel(50, 50), colors::red);
}

TEST_F(Frame, DrawsTheSpritesOfBothWorldsUnlessHiddenOrDisabled) {
    const support::ScratchFolder folder;
    weft::Image image({20, 10}, colors::blue);
    for (int y = 0; y < 10; ++y)
        for (int x = 0; x < 10; ++x) image.at(x, y) = colors::gold;
    weft::save_png(image, folder / "flag.png").value();
    app.assets().add_root(folder.path());

    world.spawn(Transform{{20, 20}}, weft::Sprite{"flag.png"});
    app.view().spawn(Transform{{60, 20}}, weft::Sprite{.image = "flag.png", .flip_x = true});
    world.spawn(Transform{{100, 20}}, weft::Sprite{.image = "flag.png", .visible = false});
    world.spawn(Transform{{140, 20}}, weft::Sprite{"flag.png"}, weft::Disabled{});
    app.step();
    EXPECT_EQ(pixel(15, 20), colors::gold);
    EXPECT_EQ(pixel(55, 20), colors::blue);
    EXPECT_EQ(pixel(95, 20), pixel(0, 99));
    EXPECT_EQ(pixel(135, 20), pixel(0, 99));
}

TEST(Frames, FilesLoadInTheBackgroundAndAreWatchedOnlyWithAWindow) {
    for (const bool headless : {false, true}) {
        weft::App app({.headless = headless, .threads = 1});
        EXPECT_EQ(app.assets().live_options().background, !headless);
        EXPECT_EQ(app.assets().live_options().watch, !headless);
    }
}

TEST(Frames, AHeadlessScreenshotShowsWhatEveryFramePaintedIntoAKeptTarget) {
    const support::ScratchFolder folder;
    const std::string file = folder / "shot.png";
    const std::array arguments{"game", "--headless", "--ticks", "4", "--screenshot", file.c_str()};
    weft::App app({.size = {4, 1}, .threads = 1}, arguments.size(), arguments.data());
    app.add_system(Phase::Draw, [](weft::Canvas& canvas, const weft::FrameTime& time) {
        canvas.target("paint", {4, 1}, {.keep = true}).rect({{static_cast<float>(time.frame), 0}, {1, 1}});
        canvas.sprite("paint", canvas.size() / 2);
    });
    ASSERT_EQ(app.run(), 0);
    EXPECT_EQ(weft::load_image(file).value(), weft::Image({4, 1}, colors::white));
}

} // namespace
