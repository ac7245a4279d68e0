#pragma once

// Cairnwold, a land of blocks with no edge, to walk in and to build on.

#include "journey.hpp"
#include "quality.hpp"

#include <weft/app/app.hpp>

namespace voxels {

struct Settings {
    voxel::VoxelOptions land;
    /// With one, the run opens a new world in place of the last that was saved.
    std::optional<Beginning> beginning;
    std::optional<Quality> quality; ///< For this run, in place of the player's choice.
    bool hud = true;
    /// Where worlds and the player's settings are kept. If empty: the user's data folder, or nowhere when headless.
    std::string save_folder;
};

void add_game(weft::App& app, const Settings& settings = {});

} // namespace voxels
