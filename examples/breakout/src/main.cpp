#include "game.hpp"

int main(int argc, char** argv) {
    weft::App app({.title = "Breakout", .size = {960, 640}}, argc, argv);
    add_game(app);
    return app.run();
}
