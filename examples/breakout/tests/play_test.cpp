#include "game.hpp"

// Passes if half a second of the right arrow key moves the paddle right.
int main() {
    weft::App app({.headless = true});
    add_game(app);
    app.inject(weft::KeyEvent{weft::Key::Right});
    app.step(30);
    const weft::Entity paddle = app.world().query<const Paddle>().single();
    return app.world().get<weft::Transform>(paddle).position.x > 800 ? 0 : 1;
}
