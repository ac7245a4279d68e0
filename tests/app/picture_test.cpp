// Cameras, scenery, hidden entities and particles, as a game sees them.

#include <weft/weft.hpp>

#include "support/pixels.hpp"
#include "support/scratch_folder.hpp"

#include <fstream>

namespace {

using support::blue, support::green, support::is_close_to, support::red;
using testing::HasSubstr, testing::ThrowsMessage;
using weft::Camera, weft::CameraFollow, weft::Color, weft::Entity, weft::ParticleEmitter, weft::Rect, weft::Shape,
    weft::Transform, weft::Vec2;
using weft::colors::black, weft::colors::white;

testing::Matcher<Vec2> is_at(float x, float y) {
    return testing::AllOf(testing::Field("x", &Vec2::x, testing::FloatNear(x, 0.01F)),
                          testing::Field("y", &Vec2::y, testing::FloatNear(y, 0.01F)));
}

struct Stage {
    Stage() { canvas.set_clear_color(black); }

    weft::Image picture() { return app.screenshot().value(); }
    Color pixel(int x, int y) { return picture().at(x, y); }
    Rect ink() { return support::ink_bounds(picture(), black); }
    Vec2 center() { return canvas.camera().center; }

    weft::App app{{.size = {200, 100}, .tick_rate = 10, .headless = true, .threads = 1}};
    weft::World& world = app.world();
    weft::World& view = app.view();
    weft::Canvas& canvas = view.resource<weft::Canvas>();
    weft::Cameras& cameras = view.resource<weft::Cameras>();
    weft::Particles& particles = view.resource<weft::Particles>();
    weft::AppControl& control = view.resource<weft::AppControl>();
};

struct Picture : testing::Test, Stage {};
using Cameras = Picture;
using Emitters = Picture;
using Scenery = Picture;

TEST_F(Cameras, ZoomAndRotationPutAPointWhereTheConversionsSay) {
    world.spawn(Transform{{510, 300}}, Shape::rectangle({2, 2}));
    world.spawn(Transform{{500, 300}, weft::math::pi / 2}, Camera{.zoom = 3});
    app.step();
    EXPECT_EQ(ink(), Rect::centered({100, 20}, {6, 6}));
    EXPECT_THAT(canvas.world_to_screen({510, 300}), is_at(100, 20));
    EXPECT_THAT(canvas.screen_to_world({100, 20}), is_at(510, 300));
}

TEST_F(Cameras, EachViewportShowsItsOwnViewAndASmallerOneLiesOnTop) {
    world.spawn(Transform{{0, 0}}, Shape::rectangle({500, 500}, red));
    world.spawn(Transform{{1000, 0}}, Shape::rectangle({10, 10}, green));
    world.spawn(Transform{{0, 0}}, Shape::rectangle({20, 20}, white, 5));
    const Entity left = world.spawn(Transform{}, Camera{.viewport = {{0, 0}, {0.5F, 1}}, .highest_layer = 4});
    const Entity right = world.spawn(Transform{{1000, 0}}, Camera{.zoom = 2, .viewport = {{0.5F, 0}, {0.5F, 1}}});
    const Entity map =
        world.spawn(Transform{},
                    Camera{.zoom = 0.5F, .viewport = {{0.4F, 0}, {0.2F, 0.2F}}, .background = blue, .lowest_layer = 5});
    const Entity beaten = world.spawn(Transform{}, Camera{.priority = -1, .viewport = {{0.5F, 0}, {0.5F, 1}}});
    app.step();

    const weft::Image image = picture();
    EXPECT_EQ(image.at(50, 50), red);
    EXPECT_EQ(image.at(99, 50), red);
    EXPECT_EQ(image.at(100, 50), black);
    EXPECT_EQ(image.at(141, 50), green);
    EXPECT_EQ(image.at(85, 10), blue);
    EXPECT_EQ(image.at(100, 10), white);

    EXPECT_THAT(canvas.screen_to_world({60, 50}), is_at(10, 0));
    EXPECT_THAT(canvas.screen_to_world({160, 50}), is_at(1005, 0));
    EXPECT_THAT(canvas.screen_to_world({110, 10}), is_at(20, 0));
    EXPECT_THAT(canvas.world_to_screen({}, cameras.view_of(left).value()), is_at(50, 50));
    EXPECT_THAT(canvas.world_to_screen({1000, 0}, cameras.view_of(right).value()), is_at(150, 50));
    EXPECT_THAT(canvas.world_to_screen({}, cameras.view_of(map).value()), is_at(100, 10));
    EXPECT_FALSE(cameras.view_of(beaten));
}

TEST_F(Cameras, TwoWithDifferentLayersShareAViewport) {
    world.spawn(Transform{{1000, 0}}, Shape::rectangle({20, 20}, red));
    world.spawn(Transform{{0, 0}}, Shape::rectangle({40, 40}, blue, -1));
    world.spawn(Transform{{1000, 0}}, Camera{.lowest_layer = 0});
    world.spawn(Transform{}, Camera{.highest_layer = -1});
    app.step();
    EXPECT_EQ(pixel(100, 50), red);
    EXPECT_EQ(pixel(115, 50), blue);
}

TEST_F(Cameras, PixelArtKeepsWholeSquaresWhileItScrollsByOnePixelOfTheWindow) {
    world.spawn(Transform{{0.5F, 0.5F}}, Shape::rectangle({1, 1}));
    const Entity camera = world.spawn(Transform{}, Camera{.zoom = 2, .pixel_art = true});
    // Two and a half times the screen: a world unit is five pixels, with a little to spare.
    app.inject(weft::ResizeEvent{{520, 270}});
    for (int fifth = 0; fifth <= 10; ++fifth) {
        world.get<Transform>(camera).position.x = static_cast<float>(fifth) / 5;
        app.step();
        ASSERT_EQ(ink(), (Rect{{260 - static_cast<float>(fifth), 135}, {5, 5}})) << fifth;
        ASSERT_EQ(pixel(260 - fifth, 135), white);
    }
}

TEST(CameraFollow, TakesTheSamePathAtAnyFrameRate) {
    for (const int rate : {5, 30, 144}) {
        Stage stage;
        const Entity runner = stage.view.spawn(Transform{}, weft::Velocity{{100, 0}});
        stage.view.spawn(Transform{}, Camera{}, CameraFollow{.target = runner, .lag = 0.5F});
        stage.app.step_seconds(0);
        for (int frame = 0; frame < rate; ++frame) stage.app.step_seconds(1.0 / rate);
        EXPECT_THAT(stage.center(), is_at(100 - 50 * (1 - std::exp(-2.0F)), 0)) << rate;
    }
}

TEST_F(Cameras, ARigidFollowerHoldsItsTargetStillBetweenTicks) {
    const Entity hero = world.spawn(Transform{}, weft::Velocity{{330, 70}}, Shape::rectangle({10, 10}));
    const Entity camera = view.spawn(Transform{}, Camera{}, CameraFollow{.target = hero, .offset = {20, 0}, .lag = 0});
    view.set_parent(view.spawn(Transform{{-20, 0}}, Shape::rectangle({4, 4}, red)), camera);
    for (int frame = 0; frame < 8; ++frame) {
        app.step_seconds(0.037);
        ASSERT_EQ(ink(), Rect::centered({80, 50}, {10, 10}));
        ASSERT_EQ(pixel(80, 50), red);
    }
    EXPECT_GT(center().x, 60);
    EXPECT_EQ(view.get<Transform>(camera).position, center());
}

TEST_F(Cameras, TheDeadZoneLetsTheTargetWander) {
    const Entity hero = world.spawn(Transform{{500, 500}}, Camera{}, CameraFollow{.dead_zone = {40, 20}, .lag = 0});
    const auto center_for = [&](Vec2 place) {
        world.get<Transform>(hero).position = place;
        app.step();
        EXPECT_EQ(world.get<Transform>(hero).position, place);
        return center();
    };
    EXPECT_THAT(center_for({500, 500}), is_at(500, 500));
    EXPECT_THAT(center_for({519, 491}), is_at(500, 500));
    EXPECT_THAT(center_for({550, 480}), is_at(530, 490));
    EXPECT_THAT(center_for({515, 495}), is_at(530, 490));
}

TEST_F(Cameras, BoundsHoldAllThatIsShownAndALevelSmallerThanTheViewIsCentred) {
    const Rect level{{0, 0}, {400, 300}};
    world.spawn(Transform{level.center()}, Shape::rectangle(level.size));
    const Entity camera = world.spawn(Transform{{-900, 900}}, Camera{.zoom = 2, .bounds = level});
    app.step();
    EXPECT_THAT(center(), is_at(50, 275));

    world.get<Transform>(camera).rotation = 0.6F;
    app.step();
    EXPECT_TRUE(support::ink_bounds(picture(), white).size.x <= 1) << "only a corner may touch the edge";

    world.add(camera, Transform{{-900, 900}}, Camera{.zoom = 0.4F, .bounds = level}, CameraFollow{});
    app.step();
    EXPECT_THAT(center(), is_at(200, 175));
}

TEST_F(Cameras, AFollowerJumpsAfterATeleportOrALoadAndGlidesToANewTarget) {
    const Entity hero = world.spawn(Transform{{100, 0}});
    const Entity other = world.spawn(Transform{.position = {200, 0}, .teleports = 7});
    const Entity camera = view.spawn(Transform{}, Camera{}, CameraFollow{.target = hero, .lag = 0.1F});
    app.step();
    EXPECT_THAT(center(), is_at(100, 0));
    world.get<Transform>(hero).teleport({5000, 0});
    app.step();
    EXPECT_THAT(center(), is_at(5000, 0));
    world.get<Transform>(hero).position.x = 300;
    app.simulation().load(world.snapshot());
    app.step();
    EXPECT_THAT(center(), is_at(300, 0));

    view.get<CameraFollow>(camera).target = other;
    app.step();
    EXPECT_THAT(center(), is_at(200 + 100 * std::exp(-1.0F), 0));
    world.destroy(other);
    app.step(20);
    EXPECT_THAT(center(), is_at(200, 0));
}

TEST_F(Cameras, AShakeMovesOnlyThePictureStopsInAPauseAndDiesAway) {
    world.spawn(Transform{}, Shape::rectangle({10, 10}));
    const Entity camera = world.spawn(Transform{}, Camera{.zoom = 2});
    cameras.shake(12, {.seconds = 1});
    float furthest = 0;
    for (int frame = 0; frame < 12; ++frame) {
        app.step_seconds(0.01);
        furthest = std::max(furthest, distance(ink().center(), {100, 50}));
    }
    EXPECT_THAT(furthest, testing::AllOf(testing::Gt(8), testing::Lt(12.8F)));
    EXPECT_EQ(world.get<Transform>(camera), Transform{});

    control.paused = true;
    app.step();
    const Vec2 held = center();
    app.step(20);
    EXPECT_EQ(center(), held);
    EXPECT_NE(held, Vec2{});

    control.paused = false;
    app.step(11);
    EXPECT_EQ(ink(), Rect::centered({100, 50}, {20, 20}));
}

TEST_F(Cameras, AShakeCanPickItsCameraBeTurnedDownOrHaveNoCamera) {
    cameras.shake(12, {.seconds = 0.25F, .roll = 0.1F});
    app.step();
    EXPECT_NE(center(), (Vec2{100, 50}));
    EXPECT_NE(canvas.camera().rotation, 0);
    app.step(3);
    EXPECT_TRUE(canvas.cameras().empty());

    const Entity left = world.spawn(Transform{}, Camera{.viewport = {{0, 0}, {0.5F, 1}}});
    const Entity right = world.spawn(Transform{}, Camera{.viewport = {{0.5F, 0}, {0.5F, 1}}});
    cameras.shake(12, {.camera = right});
    app.step();
    EXPECT_EQ(cameras.view_of(left)->center, Vec2{});
    EXPECT_NE(cameras.view_of(right)->center, Vec2{});
    world.get<Camera>(right).shake_scale = 0;
    app.step();
    EXPECT_EQ(cameras.view_of(right)->center, Vec2{});
    EXPECT_THROW(cameras.shake(-1), weft::Error);
}

TEST_F(Cameras, AGameWithNoneKeepsTheViewThatItSet) {
    canvas.set_camera({.center = {7, 8}});
    app.step(2);
    EXPECT_THAT(center(), is_at(7, 8));
}

TEST_F(Cameras, AViewportInPixelsIsRefused) {
    world.spawn(Transform{}, Camera{.viewport = {{0, 0}, {100, 100}}});
    EXPECT_THAT([&] { app.step(); }, ThrowsMessage<weft::Error>(HasSubstr("give it in fractions of the screen")));
}

TEST_F(Picture, HiddenTakesAnEntityAndItsDescendantsOutOfThePictureOnly) {
    const Entity root = world.spawn(Transform{{20, 20}}, weft::Velocity{{100, 0}}, Shape::circle(5), weft::Hidden{});
    const Entity child = world.spawn();
    const Entity grandchild = world.spawn(Transform{{0, 30}}, Shape::circle(5, red));
    world.set_parent(child, root);
    world.set_parent(grandchild, child);
    world.set_parent(world.spawn(Transform{{0, 60}}, ParticleEmitter{{.speed = {0}, .sizes = {8}}, 20}), root);
    // It has the root's index, in the other world.
    view.spawn(Transform{{150, 50}}, Shape::rectangle({4, 4}));
    app.step(2);
    EXPECT_EQ(ink(), Rect::centered({150, 50}, {4, 4}));

    world.remove<weft::Hidden>(root);
    app.step();
    EXPECT_EQ(pixel(50, 20), white);
    EXPECT_EQ(pixel(50, 50), red);
    EXPECT_EQ(pixel(35, 80), white);
}

TEST_F(Picture, OrderAndYSortDecideWithinALayerAcrossBothWorlds) {
    const Entity tree = world.spawn(Transform{{50, 55}}, Shape{.size = {40, 40}, .color = green, .y_sort = true});
    const Entity hero = view.spawn(Transform{{50, 50}}, Shape{.size = {40, 40}, .color = red, .y_sort = true});
    app.step();
    EXPECT_EQ(pixel(50, 50), green);
    view.get<Transform>(hero).position.y = 60;
    app.step();
    EXPECT_EQ(pixel(50, 50), red);
    world.get<Shape>(tree).order = 6;
    app.step();
    EXPECT_EQ(pixel(50, 50), green);
}

TEST_F(Picture, AHundredOverlappingShapesKeepTheirOrderWhileOthersComeAndGo) {
    std::vector<Entity> others;
    for (int index = 0; index < 100; ++index) {
        others.push_back(world.spawn(Transform{{0, 90}}, Shape::circle(2)));
        const Color shade{static_cast<std::uint8_t>(index), 0, 255};
        world.spawn(Transform{{static_cast<float>(index + 50), 10}}, Shape::rectangle({100, 10}, shade));
    }
    for (std::size_t round = 0; round < 4; ++round) {
        for (std::size_t index = round; index < others.size(); index += 4) world.destroy(others[index]);
        world.spawn(Transform{{0, 90}}, Shape::circle(2));
        app.step();
        const weft::Image image = picture();
        for (int x = 0; x < 100; ++x) ASSERT_EQ(image.at(x, 10).r, x);
    }
}

/// A red image and a green one, each 4 x 4, that show for a second in turn.
std::vector<weft::TileFrame> red_then_green() {
    const auto plain = [](Color color) { return weft::embedded_image(encode_png(weft::Image({4, 4}, color)).value()); };
    return {{plain(red), {}, 1}, {plain(green), {}, 1}};
}

weft::TileGrid one_tile() {
    weft::TileGrid grid({4, 4});
    grid.set({0, 0}, {1});
    return grid;
}

weft::TileLayer layer_of(const weft::TileArt& art) {
    return {.tileset = weft::Tileset{.tiles = {{1, art}}}};
}

TEST_F(Scenery, TilesAndFlipbooksKeepTheSimulationsTimeThroughPausesAndRewinds) {
    const Entity tiles = world.spawn(Transform{}, one_tile(), layer_of({.frames = red_then_green()}));
    view.spawn(Transform{{10, 2}}, weft::Sprite{}, weft::Flipbook{red_then_green()});
    const auto shades = [&] { return std::pair(pixel(2, 2), pixel(10, 2)); };
    app.step(9);
    EXPECT_EQ(shades(), std::pair(red, red));
    const weft::Snapshot earlier = world.snapshot();
    control.paused = true;
    app.step(3);
    EXPECT_EQ(shades(), std::pair(red, red));
    control.paused = false;
    app.step();
    EXPECT_EQ(shades(), std::pair(green, green));

    world.add(tiles, weft::Paused{});
    app.step(10);
    EXPECT_EQ(shades(), std::pair(green, red));

    app.step(10);
    app.simulation().load(earlier);
    app.step_seconds(0);
    EXPECT_EQ(shades(), std::pair(red, red));
}

TEST_F(Scenery, IsDrawnInTheOrderOfEntitiesAmongSpritesAndCanBeHidden) {
    world.spawn(Transform{}, Shape::rectangle({20, 20}, blue));
    const Entity tiles = world.spawn(Transform{}, one_tile(), layer_of({}));
    const Entity cover = world.spawn(Transform{}, Shape::rectangle({4, 20}, green));
    const Entity sky =
        view.spawn(Transform{{0, 20}}, weft::Backdrop{.image = red_then_green()[0].image, .repeat_x = true});
    app.step();
    EXPECT_EQ(pixel(1, 1), green);
    EXPECT_EQ(pixel(3, 1), white);
    EXPECT_EQ(pixel(199, 21), red);

    world.set_parent(tiles, cover);
    world.add(cover, weft::Hidden{});
    view.get<weft::Backdrop>(sky).visible = false;
    app.step();
    EXPECT_EQ(pixel(3, 1), blue);
    EXPECT_EQ(pixel(199, 21), black);
}

TEST_F(Scenery, MovesBetweenTicksAndWithItsParallax) {
    world.spawn(Transform{}, weft::Velocity{{100, 0}}, one_tile(), layer_of({}), Shape::rectangle({4, 4}),
                weft::Parallax{.factor = {0.25F, 1}});
    view.spawn(Transform{{40, 0}}, Camera{});
    app.step_seconds(0.25);
    EXPECT_EQ(ink(), (Rect{{103, 48}, {6, 6}}));
}

TEST_F(Scenery, ACaptionIsAlignedAndWrappedInItsBoxAndTurnsWithItsEntity) {
    const Entity sign = world.spawn(Transform{{100, 10}}, weft::Caption{.text = "HHH HHH",
                                                                        .box = {{0, 0}, {60, 80}},
                                                                        .align = weft::Align::End,
                                                                        .vertical_align = weft::Align::End,
                                                                        .wrap = true});
    app.step();
    const Rect upright = ink();
    EXPECT_NEAR(upright.right(), 160, 3);
    EXPECT_NEAR(upright.bottom(), 87, 3);
    EXPECT_GT(upright.size.y, 24);

    world.get<Transform>(sign).rotation = weft::math::pi / 2;
    app.step();
    const Rect turned = ink();
    EXPECT_NEAR(turned.bottom(), upright.right() - 90, 1);
    EXPECT_NEAR(turned.left(), 110 - upright.bottom(), 1);
    EXPECT_NEAR(turned.size.x, upright.size.y, 1);
}

TEST_F(Cameras, WhatAPixelArtCameraFollowsDoesNotWaver) {
    const Entity hero = world.spawn(Transform{{3000, 0}}, weft::Velocity{{3.3F, 1.7F}},
                                    weft::Sprite{.image = red_then_green()[0].image, .size = {3, 5}});
    world.set_parent(world.spawn(Transform{{6, 0}}, Shape::rectangle({1, 1})), hero);
    view.spawn(Transform{}, Camera{.zoom = 4, .pixel_art = true}, CameraFollow{.target = hero, .lag = 0});
    for (int frame = 0; frame < 30; ++frame) {
        app.step_seconds(0.037);
        ASSERT_EQ(ink(), (Rect{{94, 40}, {32, 20}})) << frame;
    }
}

TEST_F(Emitters, ABurstMovesGrowsAndChangesColourUntilItDies) {
    app.add_system(weft::Phase::Frame, [](weft::Particles& sparks, const weft::FrameTime& time) {
        if (time.frame > 0) return;
        sparks.burst({.speed = {100}, .angle = {0}, .gravity = {0, 80}, .colors = {red, blue}, .sizes = {10, 30}},
                     {20, 20}, 1);
    });
    app.step();
    EXPECT_EQ(ink(), Rect::centered({20, 20}, {10, 10}));
    EXPECT_EQ(pixel(20, 20), red);
    app.step(5);
    EXPECT_EQ(ink(), Rect::centered({70, 30}, {20, 20}));
    EXPECT_THAT(pixel(70, 30), is_close_to({128, 0, 128}));
    app.step(6);
    EXPECT_TRUE(ink().empty());
}

TEST_F(Emitters, TheDeadAreNotDrawnBesideTheLiving) {
    const Entity emitter = view.spawn(Transform{{20, 50}}, ParticleEmitter{{.speed = {0}, .sizes = {10}}, 0, {{1}}});
    app.step(6);
    view.get<Transform>(emitter).teleport({150, 50});
    view.get<ParticleEmitter>(emitter).bursts = {{.count = 100, .time = 0.6F}};
    app.step(6);
    EXPECT_EQ(particles.count(), 100);
    EXPECT_EQ(ink(), Rect::centered({150, 50}, {10, 10}));
}

TEST_F(Emitters, OneFromAPrefabFileDrawsItsImageAndItsParticlesOutliveIt) {
    const support::ScratchFolder folder;
    weft::save_png(weft::Image({4, 4}, white), folder / "chip.png").value();
    std::ofstream(folder / "puff.json") << R"({"components": {"Lifetime": {"seconds": 0.2}, "ParticleEmitter": {
        "style": {"image": "chip.png", "lifetime": [2, 2], "speed": [50, 50], "angle": [0, 0],
                  "colors": [[0, 100, 0, 255]], "sizes": [20], "aspect": 0.5, "blend": "Additive"},
        "bursts": [{"count": 2}]}}})";
    app.assets().add_root(folder.path());
    const Entity puff = app.prefabs().spawn(world, "puff.json", Transform{{30, 50}});
    app.step(11);
    EXPECT_FALSE(world.alive(puff));
    EXPECT_EQ(ink(), Rect::centered({80, 50}, {20, 10}));
    EXPECT_THAT(pixel(80, 50), is_close_to({0, 200, 0}));
}

TEST_F(Emitters, ALoadLeavesNoTrail) {
    const Entity torch = world.spawn(Transform{{20, 50}}, ParticleEmitter{{.speed = {0}}, 100});
    app.step();
    world.get<Transform>(torch).position.x = 180;
    app.simulation().load(world.snapshot());
    app.step();
    EXPECT_EQ(ink(), Rect::centered({180, 50}, {4, 4}));
}

TEST_F(Emitters, AStreakLiesAlongTheMotion) {
    particles.burst({.speed = {200}, .angle = {weft::math::pi / 2}, .streak = 0.1F}, {100, 30}, 1);
    app.step();
    EXPECT_EQ(ink(), Rect::centered({100, 50}, {4, 24}));
}

TEST_F(Emitters, TheyFollowThePauseTheTimeScaleAndAPausedScene) {
    const Entity emitter =
        world.spawn(Transform{{10, 50}}, ParticleEmitter{{.lifetime = {9}, .speed = {100}, .angle = {0}}, 0, {{1}}});
    app.step(3);
    EXPECT_EQ(ink().center().x, 30);
    control.paused = true;
    app.step(3);
    EXPECT_EQ(ink().center().x, 30);
    control.paused = false;
    control.time_scale = 0.5F;
    app.step(4);
    EXPECT_EQ(ink().center().x, 50);

    world.add(emitter, weft::Paused{});
    app.step(9);
    EXPECT_EQ(ink().center().x, 55);
    world.destroy(emitter);
    app.step(3);
    EXPECT_EQ(ink().center().x, 65);
}

} // namespace
