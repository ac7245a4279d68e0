#include "game.hpp"

int main(int argc, char** argv) {
    platformer::Settings settings;
    weft::App app(platformer::app_options(settings), argc, argv);
    platformer::add_game(app, settings);
    return app.run();
}
