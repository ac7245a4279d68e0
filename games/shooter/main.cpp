#include "game.hpp"

int main(int argc, char** argv) {
    shooter::Settings settings;
    weft::App app(shooter::app_options(settings), argc, argv);
    shooter::add_game(app, settings);
    return app.run();
}
