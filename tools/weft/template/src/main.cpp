#include "game.hpp"

int main(int argc, char** argv) {
    weft::App app({.title = "my_game", .size = game::screen_size, .name = "my_game"}, argc, argv);
    game::add_rules(app);
    game::add_view(app);
    return app.run();
}
