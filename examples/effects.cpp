// Render targets, shaders and post-processing. The files in assets/effects reload when they are saved.
#include <weft/weft.hpp>

namespace colors = weft::colors;

void draw_flag(weft::Canvas& canvas, const weft::FrameTime& time) {
    // A target keeps its picture, so this one is drawn only once.
    if (time.frame == 0) {
        weft::Canvas& flag = canvas.target("flag", {300, 220});
        flag.rect({{0, 20}, {300, 180}}, {.color = colors::navy, .corner_radius = 12});
        flag.rect({{0, 20}, {300, 180}}, {.color = colors::cyan, .outline = 4, .corner_radius = 12});
        flag.text("Weft", {150, 110},
                  {.size = 90, .bold = true, .align = weft::Align::Center, .vertical_align = weft::Align::Center});
    }
    canvas.shaded("wave.glsl", {{"time", time.seconds}}, [&] { canvas.sprite("flag", {480, 270}); });
}

void draw_spirograph(weft::Canvas& canvas, const weft::FrameTime& time) {
    const auto pen = [](float t) {
        return weft::Vec2{130, 130} + weft::direction(t) * 75 + weft::direction(t * -2.5F) * 45;
    };
    const float now = static_cast<float>(time.seconds) * 3;
    weft::Canvas& paper = canvas.target("paper", {260, 260}, {.keep = true});
    paper.line(pen(now - time.dt * 3), pen(now),
               {.color = weft::Color::from_hsv(now / 12, 0.7F, 1), .width = 3, .round_ends = true});
    canvas.sprite("paper", {160, 270});
}

void draw_sun(weft::Canvas& canvas) {
    canvas.shaded("gradient.glsl", {{"top", colors::yellow}, {"bottom", colors::magenta}},
                  [&] { canvas.circle({800, 270}, 90); });
}

void finish_picture(weft::Canvas& canvas, const weft::Devices& devices) {
    canvas.post(weft::Bloom{.threshold = 0.4F, .intensity = 1.8F});
    canvas.post("lens.glsl", {{"amount", 0.008}});
    canvas.post(weft::Vignette{});
    if (devices.held(weft::Key::Space)) {
        canvas.post(weft::Blur{});
        canvas.post(weft::ColorGrade{.saturation = 0});
    }
    canvas.text("Hold Space to blur. The HUD is left as it is.", {480, 480},
                {.size = 24, .align = weft::Align::Center, .space = weft::Space::Screen});
}

int main(int argc, char** argv) {
    weft::App app({.title = "Effects", .size = {960, 540}}, argc, argv);
    app.add_system<draw_flag>(weft::Phase::Draw);
    app.add_system<draw_spirograph>(weft::Phase::Draw);
    app.add_system<draw_sun>(weft::Phase::Draw);
    app.add_system<finish_picture>(weft::Phase::Draw);
    return app.run();
}
