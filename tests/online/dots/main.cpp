#include "dots.hpp"

#include <weft/core/log.hpp>

int main(int argc, char** argv) {
    bool rollback = false;
    weft::App app({.title = "Dots", .threads = 1, .flags = {{"--rollback", &rollback, "in place of a server"}}}, argc,
                  argv);
    dots::add_game(app, rollback ? dots::Model::Rollback : dots::Model::Server, 0.2F);
    app.add_system(weft::Phase::Draw, [](const weft::FrameTime& time) {
        if (time.frame == 0) weft::log::info("drawing");
    });
    return app.run();
}
