// A grid, arrows and labels that keep their thickness on the screen while the camera zooms and turns.
#include <weft/weft.hpp>

#include <cmath>

void show(weft::Canvas& canvas, const weft::FrameTime& time) {
    const auto seconds = static_cast<float>(time.seconds);
    canvas.set_camera({.zoom = std::exp2(1.5F * std::sin(seconds / 2)), .rotation = std::sin(seconds / 5) / 4});

    const weft::Vec2 moon = weft::direction(seconds) * 100;
    canvas.circle({0, 0}, 28, {.color = weft::colors::orange});
    canvas.circle(moon, 10);

    weft::debug::grid(canvas, {.cell = {25, 25}});
    weft::debug::circle(canvas, {0, 0}, 100, {.color = weft::colors::cyan, .width = 1});
    weft::debug::rect(canvas, weft::Rect::centered(moon, {24, 24}), {.color = weft::colors::green, .width = 1});
    weft::debug::arrow(canvas, moon, moon + perpendicular(moon) * 0.7F);
    weft::debug::arrow(canvas, moon, moon * 0.55F, {.color = weft::colors::red});
    weft::debug::label(canvas, weft::concat(std::lround(moon.x), ", ", std::lround(moon.y)), moon * 1.3F);
}

int main(int argc, char** argv) {
    weft::App app({.title = "Debug drawing", .size = {960, 540}}, argc, argv);
    app.add_system<show>(weft::Phase::Draw);
    return app.run();
}
