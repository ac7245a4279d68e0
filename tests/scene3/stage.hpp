#pragma once

// A small 3D app with nothing in it.

#include <weft/draw3d/canvas3.hpp>
#include <weft/weft.hpp>

#include <gmock/gmock.h>

namespace scene3 {

using weft::Camera3, weft::DVec3, weft::Entity, weft::FirstPerson, weft::Key, weft::MouseButton, weft::Phase,
    weft::Quat, weft::Transform3, weft::Vec2, weft::Vec3;

enum class Act { Look, Fire };

constexpr float quarter_turn = weft::math::pi / 2;

inline testing::Matcher<DVec3> is_at(DVec3 wanted, double tolerance = 1e-4) {
    return testing::AllOf(testing::Field("x", &DVec3::x, testing::DoubleNear(wanted.x, tolerance)),
                          testing::Field("y", &DVec3::y, testing::DoubleNear(wanted.y, tolerance)),
                          testing::Field("z", &DVec3::z, testing::DoubleNear(wanted.z, tolerance)));
}

inline testing::Matcher<Vec3> points(Vec3 wanted) {
    return testing::ResultOf([](Vec3 way) { return to_dvec3(way); }, is_at(to_dvec3(wanted)));
}

inline float yaw_of(const Transform3& place) {
    return weft::math::atan2(-place.right().z, place.right().x);
}

inline float pitch_of(const Transform3& place) {
    const Vec3 ahead = place.forward();
    return weft::math::atan2(ahead.y, length(Vec2{ahead.x, ahead.z}));
}

class Stage {
public:
    explicit Stage(std::vector<const char*> flags = {"--headless"})
        : words_(with_program(std::move(flags))),
          app({.title = "Stage", .size = {160, 90}, .rewind_budget = 1U << 22U, .threads = 1},
              static_cast<int>(words_.size()), words_.data()) {
        weft::add_3d(app);
        canvas3().quality = {.shadow_cascades = 0, .samples = 1, .bloom = false, .simple_shading = true};
    }

    weft::Canvas3& canvas3() { return view.resource<weft::Canvas3>(); }
    weft::AppControl& control() { return view.resource<weft::AppControl>(); }
    weft::LookControls& look() { return view.resource<weft::LookControls>(); }
    /// Where the first camera was in the last frame.
    Transform3 seen() {
        if (canvas3().cameras().empty()) throw weft::Error("no camera is in use");
        return canvas3().cameras()[0].place;
    }

    void move_mouse(Vec2 delta, Vec2 to = {80, 45}) { app.inject(weft::MouseMoveEvent{to, delta}); }
    void hold(MouseButton button, bool down = true, Vec2 at = {80, 45}) {
        app.inject(weft::MouseButtonEvent{button, down, at});
    }
    void hold(Key key, bool down = true) { app.inject(weft::KeyEvent{key, down}); }

private:
    static std::vector<const char*> with_program(std::vector<const char*> flags) {
        flags.insert(flags.begin(), "stage");
        return flags;
    }

    std::vector<const char*> words_;

public:
    weft::App app;
    weft::World& world = app.world();
    weft::World& view = app.view();
};

struct StageTest : testing::Test, Stage {};

} // namespace scene3
