#include "game.hpp"

int main(int argc, char** argv) {
    dungeon::Settings settings;
    weft::App app(dungeon::app_options(settings), argc, argv);
    dungeon::add_game(app, settings);
    return app.run();
}
