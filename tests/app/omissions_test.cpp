#include "support/captured_warnings.hpp"
#include "support/errors.hpp"

#include <weft/physics.hpp>
#include <weft/weft.hpp>

namespace {

class Omissions : public testing::Test {
protected:
    std::vector<std::string> warnings_of_a_run() {
        support::CapturedWarnings warnings;
        app.step(3);
        return warnings.take();
    }

    weft::App app{{.headless = true}};
};

struct Bought {};

TEST_F(Omissions, AShapeWithNoTransformIsNamedOnce) {
    app.world().spawn(weft::Shape::circle(5), weft::Transform{});
    const weft::Entity lost = app.world().spawn(weft::Shape::circle(5));
    EXPECT_THAT(warnings_of_a_run(), testing::ElementsAre(support::mentions(weft::concat(lost), "no weft::Transform")));
}

TEST_F(Omissions, ABodyWithoutPhysicsNamesTheMissingCall) {
    app.world().spawn(weft::Transform{}, weft::Body{});
    EXPECT_THAT(warnings_of_a_run(), testing::ElementsAre(support::mentions("weft::Body", "add_physics")));
}

TEST_F(Omissions, AnEventFromTheViewThatOnlyATickReadsPointsToMessages) {
    app.add_system(weft::Phase::Draw, [](weft::EventWriter<Bought>) {}, {.name = "menu"});
    app.add_system(weft::Phase::Update, [](weft::EventReader<Bought>) {}, {.name = "shop"});
    EXPECT_THAT(warnings_of_a_run(), testing::ElementsAre(support::mentions("'menu'", "'shop'", "Bought", "message")));
}

TEST_F(Omissions, AMissingResourceOfTheEnginesPointsToItsOptIn) {
    app.add_system(weft::Phase::Update, [](const weft::PhysicsSettings&) {});
    EXPECT_THAT(support::error_from([&] { app.simulation().tick().value(); }),
                support::mentions("PhysicsSettings", "add_"));
}

TEST_F(Omissions, AGameThatOmitsNothingIsNotWarned) {
    weft::add_physics(app);
    app.world().spawn(weft::Transform{}, weft::Body{}, weft::Shape::circle(5));
    app.add_system(weft::Phase::Draw, [](weft::EventWriter<Bought>, weft::EventReader<Bought>) {});
    app.add_system(weft::Phase::Update, [](weft::EventReader<Bought>) {});
    EXPECT_THAT(warnings_of_a_run(), testing::IsEmpty());
}

} // namespace
