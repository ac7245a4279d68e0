#pragma once

// Puts levels into the world:
//
//     void start(weft::World& world, const weft::Levels& levels) { levels.spawn(world, "levels/cave.tmx"); }

#include <weft/ecs/system_param.hpp>
#include <weft/tilemap/level.hpp>

namespace weft {

class Commands;
class Simulation;

namespace detail::tilemap {
class LevelLibrary;
}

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
    /// What is solid of the tiles of each class, or of each IntGrid value by its name or number, in place of any shape
    /// drawn in the editor. It is an error if nothing in the file has the name.
    std::map<std::string, TileShape> shapes;
};

/// A simulation's levels, each read once through its `Assets`. Any system may take `const Levels&`.
/// A file that changes on disk arrives as a message, so the change is in replays and is undone by a rewind.
class Levels {
public:
    /// A handle, valid for as long as the simulation. Throws unless that was given to `add_levels`.
    explicit Levels(Simulation& simulation);

    /// Returns the level's entity. Its layers are its children, and its objects have no parent. An object's class
    /// picks a prefab or a component, and its properties fill their fields. Observers run once all of it is there.
    /// Throws what `check` would return, with the world as it was.
    Entity spawn(World& world, AssetId file, const LevelOptions& options = {}) const;
    /// The same. The handle can be used at once, and all of it comes alive when the commands are applied.
    Entity spawn(const Commands& commands, AssetId file, const LevelOptions& options = {}) const;

    /// Spawns every level of the LDtk world that `options.level` is in, or is the name of, each at its place from
    /// `options.position`. Their objects can refer to one another. Returns them in the file's order.
    std::vector<Entity> spawn_world(World& world, AssetId file, const LevelOptions& options = {}) const;
    std::vector<Entity> spawn_world(const Commands& commands, AssetId file, const LevelOptions& options = {}) const;

    /// Whether the level can be spawned. The error names the file, the line, the layer, the object and the cause.
    [[nodiscard]] Result<> check(AssetId file, const LevelOptions& options = {}) const;

    /// The file as plain data. Blocks the first time, and costs a look-up after that. A failure stands until a reload.
    /// Safe on any thread.
    [[nodiscard]] Result<Shared<LevelFile>> get(AssetId file) const;

    /// Gives a name to levels that were made in code. Throws if the name is in use.
    void add(AssetId name, LevelFile levels);

private:
    friend class SystemParam<Levels>;
    explicit Levels(SystemSetup& setup);

    detail::tilemap::LevelLibrary* library_;
    const World* world_;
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

/// On each layer and object of a spawned level. An object that loses it no longer goes or reloads with the level.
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

// The first that is alive with this name, or else with this id. `Entity{}` if there is none, or the level has gone.
// O(layers) and O(objects).

[[nodiscard]] Entity find_layer(const World& world, Entity level, std::string_view name);
[[nodiscard]] Entity find_object(const World& world, Entity level, std::string_view name);

template <>
class SystemParam<Levels> {
public:
    explicit SystemParam(SystemSetup& setup) : levels_(setup) {}

    [[nodiscard]] const Levels& get() const { return levels_; }

private:
    Levels levels_;
};

} // namespace weft
