#pragma once

#include "level_plan.hpp"

namespace weft::detail::tilemap {

/// What a level was spawned from, and what became of it. It is in the world, so a reload can merge after a rewind, or
/// after loading a save that is older than the file.
struct Provenance {
    static constexpr const char* type_name = "weft::LevelProvenance";

    LevelRequest request;
    Hash version = 0;                 ///< Of the file.
    Entity batch;                     ///< The same for levels that were spawned together.
    std::vector<PieceKey> companions; ///< All of those, so that one that the game destroyed is not taken for new.

    Level level;                ///< Without its tilesets, which are most of a small level's size in a save.
    std::vector<Hash> tilesets; ///< Of each plane in turn.

    // Of each piece, in the file's order.
    std::vector<PieceKey> keys;
    std::vector<Entity> entities;
};

/// On a level's entity.
struct LevelRecord {
    static constexpr const char* type_name = "weft::LevelRecord";

    Shared<Provenance> provenance;
};

/// One version of a file.
struct LevelsVersion {
    static constexpr const char* type_name = "weft::LevelsVersion";

    Hash hash = 0;
    Shared<LevelFile> levels;
};

/// Has objects go where their level's entity goes: out of the world, or into a scene.
void observe_levels(World& world);

/// Gives a level's objects the scene that its entity was given, unless they have one.
void share_scene(World& world, Entity level);

} // namespace weft::detail::tilemap
