// Plays a round by the keyboard, with no window.
#include "game.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

using game::Screen, weft::Key, weft::KeyEvent, weft::Vec2;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "expected that %s\n", what);
    std::exit(1);
}

template <class Component>
Vec2 position_of(weft::World& world) {
    return world.get<weft::Transform>(world.query<const Component>().single()).position;
}

void press_space(weft::App& app) {
    app.inject(KeyEvent{Key::Space});
    app.inject(KeyEvent{Key::Space, false});
    app.step(2);
}

void step_towards_the_star(weft::App& app) {
    const Vec2 way = position_of<game::Star>(app.world()) - position_of<game::Player>(app.world());
    app.inject(KeyEvent{Key::Left, way.x < -10});
    app.inject(KeyEvent{Key::Right, way.x > 10});
    app.inject(KeyEvent{Key::Up, way.y < -10});
    app.inject(KeyEvent{Key::Down, way.y > 10});
    app.step();
}

} // namespace

int main() {
    weft::App app({.size = game::screen_size, .headless = true});
    game::add_rules(app);
    const auto screen = [&] { return app.world().resource<weft::State<Screen>>().current; };
    const auto score = [&] { return app.world().resource<game::Score>(); };

    press_space(app);
    expect(screen() == Screen::Playing, "Space starts a round");

    for (int tick = 0; tick < 10 * 60 * 60 && app.world().query<const game::Player>().count() == 1; ++tick)
        step_towards_the_star(app);
    app.step();
    expect(score().stars >= 3, "a player who heads for the stars catches some");
    expect(screen() == Screen::Over, "a player who ignores the mines loses");

    const int stars = score().stars;
    press_space(app);
    expect(score().stars == 0 && score().best == stars, "a new round keeps only the best score");
    expect(app.world().query<const game::Mine>().count() == 0, "a new round has no mines");
}
