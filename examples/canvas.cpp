// What the canvas can draw, a feature to a card.
#include <weft/weft.hpp>

#include <array>

using weft::Blend, weft::Canvas, weft::ImageFilter, weft::Rect, weft::Vec2;
namespace colors = weft::colors;

constexpr float turn = 6.2831853F;

void shapes(Canvas& canvas, Vec2 at, float time) {
    canvas.circle(at + Vec2{-80, -50}, 38, {.color = colors::red});
    canvas.circle(at + Vec2{-80, 50}, 38, {.color = colors::red, .outline = 6});
    canvas.rect(Rect::centered(at + Vec2{0, -50}, {58, 58}),
                {.color = colors::gold, .corner_radius = 14, .rotation = time});
    canvas.rect(Rect::centered(at + Vec2{0, 50}, {58, 74}), {.color = colors::gold, .outline = 6, .corner_radius = 14});
    canvas.triangle(at + Vec2{80, -86}, at + Vec2{118, -14}, at + Vec2{42, -14}, {.color = colors::teal});
    canvas.triangle(at + Vec2{80, 14}, at + Vec2{118, 86}, at + Vec2{42, 86}, {.color = colors::teal, .outline = 6});
}

void polygons(Canvas& canvas, Vec2 at, float time) {
    std::array<Vec2, 14> star;
    for (std::size_t i = 0; i < star.size(); ++i)
        star[i] = at + weft::direction(time / 3 + turn * static_cast<float>(i) / 14) * (i % 2 == 0 ? 105.0F : 52.0F);
    canvas.polygon(star, {.color = colors::purple.with_alpha(0.4F)});
    canvas.polygon(star, {.color = colors::purple, .outline = 5});
}

void lines(Canvas& canvas, Vec2 at, float time) {
    std::array<Vec2, 90> knot;
    for (std::size_t i = 0; i < knot.size(); ++i) {
        const float along = static_cast<float>(i) * 0.062F + time;
        knot[i] = at + Vec2{weft::math::sin(2 * along) * 100, weft::math::sin(3 * along) * 68 - 20};
    }
    canvas.polyline(knot, {.color = colors::cyan.with_alpha(0.55F), .width = 14, .round_ends = true});
    canvas.line(at + Vec2{-108, 98}, at + Vec2{108, 90}, {.width = 3});
    canvas.line(at + Vec2{-108, 84}, at + Vec2{108, 76});
}

void blending(Canvas& canvas, Vec2 at, float time) {
    const auto three = [&](Vec2 center, std::array<weft::Color, 3> inks, Blend blend) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec2 offset = weft::direction(time + turn * static_cast<float>(i) / 3) * 17;
            canvas.circle(center + offset, 30, {.color = inks[i], .blend = blend});
        }
    };
    three(at + Vec2{0, -56}, {colors::red.faded(0.6F), colors::green.faded(0.6F), colors::blue.faded(0.6F)},
          Blend::Alpha);
    three(at + Vec2{-62, 50}, {colors::red, colors::green, colors::blue}, Blend::Additive);
    canvas.circle(at + Vec2{62, 50}, 54);
    three(at + Vec2{62, 50}, {colors::cyan, colors::magenta, colors::yellow}, weft::Blend::Multiply);
}

void sprites(Canvas& canvas, Vec2 at, float time) {
    const auto hero = [&](Vec2 offset, weft::SpriteOptions options) {
        options.scale = {5, 5};
        options.filter = ImageFilter::Nearest;
        canvas.sprite("hero.png", at + offset, options);
    };
    canvas.sprite("hero.png", at + Vec2{-80, -50}, {.scale = {5, 5}});
    hero({0, -50}, {});
    hero({80, -50}, {.flip_x = true});
    hero({-80, 50}, {.tint = colors::sky});
    hero({0, 85}, {.pivot = {0.5F, 1}, .rotation = weft::math::sin(time * 3) * 0.25F});
    hero({80, 50}, {.region = {{0, 0}, {12, 8}}});
}

void nine_slice(Canvas& canvas, Vec2 at, float time) {
    const auto panel = [&](Vec2 offset, Vec2 size) {
        canvas.sprite(
            "panel.png", at + offset,
            {.size = size, .scale = {4, 4}, .filter = ImageFilter::Nearest, .nine_slice = weft::Insets::all(4)});
    };
    panel({-88, -72}, {12, 12});
    panel({30, -72}, {41, 12});
    panel({0, 36}, {48 + weft::math::sin(time * 2) * 8, 32});
}

void clipping(Canvas& canvas, Vec2 at, float time) {
    const Rect window = Rect::centered(at, {200, 170});
    canvas.clipped(window, [&] {
        const Vec2 center = at + weft::direction(time) * 60;
        for (int ring = 12; ring > 0; --ring)
            canvas.circle(center, static_cast<float>(ring) * 18,
                          {.color = ring % 2 == 0 ? colors::navy : colors::blue});
    });
    canvas.rect(window.grown(3), {.outline = 3});
}

void crowd(Canvas& canvas, Vec2 at, float time) {
    constexpr std::size_t count = 700;
    std::array<float, count> x{};
    std::array<float, count> y{};
    std::array<float, count> scale{};
    std::array<weft::Color, count> tint;
    for (std::size_t i = 0; i < count; ++i) {
        const float out = weft::math::sqrt(static_cast<float>(i) / count);
        const Vec2 place = at + weft::direction(static_cast<float>(i) * 2.39996F + time / 4) * out * 104;
        x[i] = place.x;
        y[i] = place.y;
        scale[i] = 0.5F + out / 2;
        tint[i] = weft::Color::from_hsv(0.15F - out * 0.3F, 0.7F, 1);
    }
    canvas.circles(3.2F, {.x = x, .y = y, .scale = scale, .tint = tint});
}

void gallery(Canvas& canvas, const weft::FrameTime& time) {
    int place = 0;
    const auto card = [&](std::string_view title, void (*draw)(Canvas&, Vec2, float)) {
        const Rect area{Vec2{16, 16} + weft::to_vec2({place % 4 * 296, place / 4 * 316}), {280, 300}};
        canvas.rect(area, {.color = weft::Color::from_hex(0x2b3040), .corner_radius = 12, .layer = -1});
        canvas.text(title, area.position + Vec2{20, 14}, {.color = colors::light_gray});
        draw(canvas, area.center() + Vec2{0, 18}, static_cast<float>(time.seconds));
        ++place;
    };
    card("Shapes", shapes);
    card("Polygons", polygons);
    card("Lines", lines);
    card("Alpha, add, multiply", blending);
    card("Sprites", sprites);
    card("Nine-slice", nine_slice);
    card("Clipping", clipping);
    card("A crowd in one call", crowd);
}

int main(int argc, char** argv) {
    weft::App app({.title = "Canvas", .size = {1200, 648}}, argc, argv);
    app.add_system<gallery>(weft::Phase::Draw);
    return app.run();
}
