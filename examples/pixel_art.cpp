// A walk in the woods, seen twice: in sharp pixels that scroll smoothly, and from above on a map. Trees and the walker
// are sorted by y, so the walker passes behind some and before others.
#include <weft/weft.hpp>

#include <array>

using weft::Color, weft::Rect, weft::Vec2;

enum Layer : std::int8_t { Ground, Shadows, Figures };

void figure(weft::Canvas& canvas, weft::AssetId image, Vec2 feet, bool flipped = false) {
    canvas.rect(Rect::centered(feet, {12, 4}), {.color = {10, 30, 40, 70}, .corner_radius = 2, .layer = Shadows});
    canvas.sprite(image, feet, {.pivot = {0.5F, 1}, .flip_x = flipped, .layer = Figures, .y_sort = true});
}

Vec2 on_path(float angle) {
    return weft::direction(angle) * Vec2{170, 100};
}

void woods(weft::Canvas& canvas, const weft::FrameTime& time) {
    const float angle = static_cast<float>(time.seconds) * 0.2F;
    const Vec2 walker = on_path(angle);
    const Rect map{{0.76F, 0.04F}, {0.22F, 0.25F}};
    canvas.set_cameras(std::array{
        weft::CameraView{.center = walker, .zoom = 4, .pixel_art = true, .background = Color::from_hex(0x5aa855)},
        weft::CameraView{.zoom = 0.6F, .viewport = map, .background = weft::colors::navy, .highest_layer = Ground}});

    std::array<Vec2, 49> path;
    for (std::size_t i = 0; i < path.size(); ++i) path[i] = on_path(static_cast<float>(i) * 0.1309F);
    canvas.polyline(path, {.color = Color::from_hex(0xd9b779), .width = 14, .round_ends = true, .layer = Ground});
    canvas.circle({70, 0}, 42, {.color = Color::from_hex(0x4f9be0), .layer = Ground});
    canvas.circle({70, 0}, 43, {.color = Color::from_hex(0xbfe6ff), .outline = 2, .layer = Ground});

    auto random = weft::Random::seeded(7);
    for (int tree = 0; tree < 420; ++tree) {
        const Vec2 feet = to_vec2(floor_to_int(Vec2{random.unit(), random.unit()} * Vec2{700, 460})) - Vec2{350, 220};
        const bool on_the_path = weft::math::abs(length(feet / Vec2{170, 100}) - 1) < 0.09F;
        if (!on_the_path && distance(feet, {70, 0}) > 50) figure(canvas, "tree.png", feet);
    }
    figure(canvas, "hero.png", walker, walker.y > 0);

    const weft::CircleOptions marker{.color = weft::colors::red, .layer = Figures + 1, .space = weft::Space::Screen};
    canvas.circle(canvas.world_to_screen(walker, canvas.cameras()[1]), 7, marker);
}

int main(int argc, char** argv) {
    weft::App app({.title = "Pixel art", .size = {1280, 720}}, argc, argv);
    app.add_system<woods>(weft::Phase::Draw);
    return app.run();
}
