// Up to three prefab files, a.json to c.json. The first is spawned.

#include "common/folder.hpp"
#include "common/worlds.hpp"

#include <weft/assets/assets.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>

fuzz::Verdict fuzz::try_input(std::string_view input) {
    if (may_leave_folder(input)) return Verdict::Skipped;
    static const Folder folder;
    std::string_view rest = input;
    for (const char* name : {"a.json", "b.json", "c.json"}) folder.put(name, take_file(rest));

    weft::World world;
    world.add(spawn_someone(world), weft::Transform{});
    world.spawn(weft::TileGrid{});
    weft::Prefabs prefabs(weft::Assets({folder.path()}));
    prefabs.add("in code", weft::Prefab().set(Elder{}).set_child("hat", weft::Prefab()));
    const weft::Result<weft::Prefab> prefab = prefabs.get("a.json");
    if (!prefab) return refused(prefab.error(), {"a.json"});

    const std::size_t before = world.size();
    const weft::Entity first = prefab->spawn(world);
    const std::size_t parts = world.size() - before;
    if (parts > 1000) return Verdict::Skipped;
    const weft::Entity second = prefab->spawn(world);
    require(weft::entities_to_bytes(world, {&first, 1}).value() == weft::entities_to_bytes(world, {&second, 1}).value(),
            "two instances are alike");
    world.destroy(first);
    require(world.size() == before + parts, "all parts of an instance go with its root");
    require_round_trip(world, format_to_try(input));
    return Verdict::Taken;
}
