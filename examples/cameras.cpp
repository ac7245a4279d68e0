// Two players on a split screen, with a map between them. WASD and the arrows walk, a click makes a blast,
// and holding H hides the first player.
#include <weft/weft.hpp>

using weft::Camera, weft::CameraFollow, weft::Color, weft::Shape, weft::Transform, weft::Vec2;

enum class Action { Move, Hide };

struct Walker {
    int player = 0;
};

constexpr weft::Rect meadow{{0, 0}, {1600, 1000}};

void walk(weft::Query<Transform, const Walker> walkers, const weft::Input& input, const weft::Time& time) {
    for (auto [entity, transform, walker] : walkers) {
        const Vec2 step = input.player(walker.player).axis2(Action::Move) * 260 * time.dt;
        transform.position = meadow.clamp(transform.position + step);
    }
}

void blast(const weft::Devices& devices, const weft::Canvas& canvas, weft::Cameras& cameras,
           weft::Particles& particles) {
    if (!devices.pressed(weft::MouseButton::Left)) return;
    // Through whichever camera the pointer is over.
    const Vec2 where = canvas.screen_to_world(devices.pointer());
    particles.burst({.lifetime = {0.3F, 0.8F}, .speed = {50, 400}, .drag = 4, .sizes = {10, 0}}, where, 60);
    cameras.shake(10, {.roll = 0.02F});
}

void hide(weft::Query<const Walker> walkers, const weft::Input& input, weft::Commands commands) {
    for (auto [entity, walker] : walkers) {
        if (input.player(walker.player).pressed(Action::Hide)) commands.add(entity, weft::Hidden{});
        if (input.player(walker.player).released(Action::Hide)) commands.remove<weft::Hidden>(entity);
    }
}

void plant_meadow(weft::World& world) {
    world.spawn(Transform{meadow.center()}, Shape::rectangle(meadow.size, Color::from_hex(0x2c5a3c), -1));
    weft::Random random = weft::Random::seeded(3);
    for (int bush = 0; bush < 160; ++bush) {
        const float x = random.range(0.0F, meadow.size.x);
        const float y = random.range(0.0F, meadow.size.y);
        const float size = random.range(24.0F, 70.0F);
        const Color color = lerp(weft::colors::teal, weft::colors::lime, random.unit());
        world.spawn(Transform{{x, y}}, Shape{.size = {size, size}, .color = color, .y_sort = true});
    }
}

int main(int argc, char** argv) {
    weft::App app({.title = "Cameras"}, argc, argv);
    app.bind(0, Action::Move, weft::wasd_keys);
    app.bind(0, Action::Hide, weft::Key::H);
    app.bind(1, Action::Move, weft::arrow_keys);
    plant_meadow(app.world());
    const Shape body{.kind = Shape::Kind::Rectangle, .size = {26, 34}, .corner_radius = 8, .y_sort = true};
    const weft::Entity one = app.world().spawn(Transform{{700, 500}}, Walker{0}, body);
    const weft::Entity two = app.world().spawn(Transform{{780, 520}}, Walker{1}, body);
    app.world().get<Shape>(two).color = weft::colors::orange;

    // The left one is smooth, and has a dead zone. The right one draws the same world as pixel art.
    app.view().spawn(Transform{}, Camera{.zoom = 1.5F, .viewport = {{0, 0}, {0.497F, 1}}, .bounds = meadow},
                     CameraFollow{.target = one, .dead_zone = {120, 90}, .lag = 0.15F});
    app.view().spawn(Transform{},
                     Camera{.zoom = 4, .viewport = {{0.503F, 0}, {0.497F, 1}}, .bounds = meadow, .pixel_art = true},
                     CameraFollow{.target = two});
    app.view().spawn(Transform{meadow.center()}, Camera{.zoom = 0.15F,
                                                        .viewport = {{0.4F, 0.02F}, {0.2F, 0.23F}},
                                                        .background = weft::colors::black,
                                                        .shake_scale = 0});

    app.add_system<walk>(weft::Phase::Update);
    app.add_system<hide>(weft::Phase::Update);
    app.add_system<blast>(weft::Phase::Frame);
    return app.run();
}
