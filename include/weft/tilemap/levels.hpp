#pragma once

#include <weft/ecs/system_param.hpp>
#include <weft/tilemap/level.hpp>

namespace weft {

class Simulation;

/// Lets systems take `const Levels&`, and has a level that is saved in its editor reload in the running game.
/// A second call does nothing.
void add_levels(Simulation& simulation);

struct LevelOptions {
    static constexpr const char* type_name = "weft::LevelOptions";

    std::string level; ///< Which of an LDtk project's, by name or id. The first, if empty.
    Vec2 position;     ///< Of the level's origin.
    /// The folder of prefabs: an object of class "BigCoin" is "BigCoin.json" or "big_coin.json" there.
    std::string prefabs = "prefabs";
    int top_layer = -1; ///< What the editor's top layer is drawn on. Each below it is on one lower.
};

/// On the entity that stands for a spawned level, beside the level's `Properties`. Its layers are its children.
/// Destroying it destroys them, and the level's objects.
struct LoadedLevel {
    static constexpr const char* type_name = "weft::LoadedLevel";

    AssetId file;
    std::string name;
    Rect bounds; ///< In the world.
    Color background;
};

/// On each layer and object of a spawned level.
struct FromLevel {
    static constexpr const char* type_name = "weft::FromLevel";

    Entity level;
    std::string id;
    std::string name;
    std::string type; ///< Its class.
};

/// A spawned level has been changed to match its file.
struct LevelReloaded {
    static constexpr const char* type_name = "weft::LevelReloaded";

    Entity level;
};

} // namespace weft
