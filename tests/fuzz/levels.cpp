// A Tiled map or an LDtk project as maps/a, and up to two files that it may name: maps/b and maps/c. It is spawned.

#include "common/folder.hpp"
#include "common/worlds.hpp"

#include <weft/assets/assets.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/tilemap/levels.hpp>

namespace fuzz {
namespace {

struct LevelFolder : Folder {
    LevelFolder() {
        // Only as much of a PNG as gives its size, 48 by 32.
        put("maps/t.png", {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x30\0\0\0\x20", 24});
        put("prefabs/guard.json", R"({"components": {"Person": {}, "Pack": {}, "Transform": {"scale": [2, 2]}},
                                      "children": {"hat": {"components": {"Sprite": {"layer": 1}}}}})");
    }
};

} // namespace

Verdict try_input(std::string_view input) {
    if (may_leave_folder(input)) return Verdict::Skipped;
    static const LevelFolder folder;
    std::string_view rest = input;
    for (const char* name : {"maps/a", "maps/b", "maps/c"}) folder.put(name, take_file(rest));

    const weft::Assets assets({folder.path()});
    weft::Result<weft::LevelFile> file = weft::load_levels(assets, "maps/a");
    if (!file) return refused(file.error(), {"maps/"});

    weft::Simulation simulation;
    simulation.assets() = assets;
    simulation.prefabs() = weft::Prefabs(assets);
    weft::add_scene_systems(simulation);
    weft::add_levels(simulation);
    weft::World& world = simulation.world();
    spawn_someone(world);
    weft::Levels levels(simulation);
    levels.add("maps/a", *std::move(file));

    const weft::Hash before = world.hash();
    const std::size_t entities = world.size();
    std::vector<weft::Entity> roots;
    try {
        roots = levels.spawn_world(world, "maps/a");
    } catch (const weft::Error& error) {
        require(world.hash() == before, "a refusal leaves the world as it was");
        return refused(error, {"maps/"});
    }
    simulation.tick().value();
    if (weft::hash_text(input) % 4 == 0) require_round_trip(world, format_to_try(input));
    for (const weft::Entity root : roots) world.destroy(root);
    require(world.size() == entities, "all that a level spawns goes with it");
    return Verdict::Taken;
}

} // namespace fuzz
