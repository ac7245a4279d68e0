#pragma once

#include "level_record.hpp"

namespace weft::detail::tilemap {

/// A spawn or a reload that is known to be sound, and has yet to touch the world.
struct Build {
    Provenance common; ///< Its request, version, batch and companions.
    Plan plan;

    // For a reload: what was spawned before, and as which entities.
    Plan before;
    std::map<PieceKey, Entity> entities;
};

/// Throws for any fault in the levels that are asked for.
[[nodiscard]] Build prepare_spawn(const LevelsVersion& version, const LevelRequest& request, PrefabFolders& folders);

/// A build for each batch of the file's levels that is of another version. Throws for any fault in them.
[[nodiscard]] std::vector<Build> prepare_reloads(const World& world, AssetId file, const LevelsVersion& version,
                                                 PrefabFolders& folders);

/// Returns each level's entity. For a spawn, `roots` are empty entities to use for them, or none.
std::vector<Entity> carry_out(World& world, Build build, std::span<const Entity> roots = {});

} // namespace weft::detail::tilemap
