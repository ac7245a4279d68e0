#include "flags.hpp"

#include <weft/core/log.hpp>

int main(int argc, char** argv) {
    voxels::Flags flags;
    weft::App app(voxels::app_options(flags), argc, argv);
    const weft::Result<voxels::Settings> settings = voxels::settings_from(flags);
    if (!settings) {
        weft::log::error(settings.error().what());
        return 2;
    }
    voxels::add_game(app, *settings);
    return app.run();
}
