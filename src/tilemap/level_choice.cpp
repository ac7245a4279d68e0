// Which levels a spawn or a reload is of.

#include "level_build.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>

namespace weft::detail::tilemap {
namespace {

std::vector<const Level*> levels_of_world(const LevelFile& file, std::string_view world) {
    std::vector<const Level*> levels;
    for (const Level& level : file.levels)
        if (level.world == world) levels.push_back(&level);
    return levels;
}

std::vector<const Level*> levels_asked_for(const LevelFile& file, const LevelRequest& request) {
    const std::string& name = request.options.level;
    if (request.whole_world && !name.empty())
        if (std::vector<const Level*> levels = levels_of_world(file, name); !levels.empty()) return levels;
    const Result<const Level*> level = file.find(name);
    if (!level) {
        const std::string_view cause = level.error().what();
        throw Error(concat(cause.starts_with(request.file.path()) ? "" : concat(request.file.path(), ": "), cause));
    }
    return request.whole_world ? levels_of_world(file, (*level)->world) : std::vector{*level};
}

std::vector<PieceKey> keys_of(std::span<const Level* const> levels) {
    std::vector<PieceKey> keys;
    keys.reserve(levels.size());
    for (const Level* level : levels) keys.push_back(key_of(*level));
    return keys;
}

using Tilesets = std::map<Hash, Shared<Tileset>>;

Tilesets tilesets_of(const LevelFile& file) {
    Tilesets tilesets;
    for (const Level& level : file.levels)
        for (const LevelLayer& layer : level.layers)
            for (const TilePlane& plane : layer.planes)
                tilesets.emplace(hash_value(value_of(plane.look.tileset)), plane.look.tileset);
    return tilesets;
}

/// The level as it was spawned. A tileset that the file no longer has stays empty, which differs from the new one too.
Level with_tilesets(const Provenance& provenance, Tilesets& tilesets) {
    Level level = provenance.level;
    auto hash = provenance.tilesets.begin();
    for (LevelLayer& layer : level.layers)
        for (TilePlane& plane : layer.planes)
            if (hash != provenance.tilesets.end()) plane.look.tileset = tilesets[*hash++];
    return level;
}

Build prepare_reload(std::span<const Provenance* const> batch, const LevelsVersion& version, PrefabFolders& folders) {
    const LevelFile& file = *version.levels;
    const Provenance& first = *batch.front();
    Build build{{.request = first.request, .version = version.hash, .batch = first.batch}};

    Tilesets tilesets = tilesets_of(file);
    std::vector<Level> old_levels;
    std::vector<const Level*> old_places;
    old_levels.reserve(batch.size());
    old_places.reserve(batch.size());
    for (const Provenance* provenance : batch) {
        old_places.push_back(&old_levels.emplace_back(with_tilesets(*provenance, tilesets)));
        for (std::size_t index = 0; index < std::min(provenance->keys.size(), provenance->entities.size()); ++index)
            build.entities.emplace(provenance->keys[index], provenance->entities[index]);
    }

    const auto was_spawned = [&](const Level& level) {
        return std::ranges::count(first.companions, key_of(level)) > 0;
    };
    const auto survivor = std::ranges::find_if(file.levels, was_spawned);
    if (survivor == file.levels.end())
        throw Error(concat(first.request.file.path(), ": the level \"", first.level.name, "\" is no longer there"));
    std::vector<const Level*> levels{&*survivor};
    if (first.request.whole_world) levels = levels_of_world(file, survivor->world);
    build.common.companions = keys_of(levels);
    std::erase_if(levels,
                  [&](const Level* level) { return was_spawned(*level) && !build.entities.contains(key_of(*level)); });

    check_shape_names(file, first.request);
    build.plan = plan_levels(levels, first.request, folders);
    build.before = plan_levels(old_places, first.request, folders, Faults::Skip);
    return build;
}

} // namespace

Build prepare_spawn(const LevelsVersion& version, const LevelRequest& request, PrefabFolders& folders) {
    const std::vector<const Level*> levels = levels_asked_for(*version.levels, request);
    check_shape_names(*version.levels, request);
    // Not inside the braces below: GCC 12 destroys a nested aggregate twice if a later initialiser throws.
    Plan plan = plan_levels(levels, request, folders);
    return {{.request = request, .version = version.hash, .companions = keys_of(levels)}, std::move(plan)};
}

std::vector<Build> prepare_reloads(const World& world, AssetId file, const LevelsVersion& version,
                                   PrefabFolders& folders) {
    std::map<Entity, std::vector<const Provenance*>> batches;
    world.query<const LevelRecord, Maybe<const Disabled>>().each(
        [&](Entity level, const LevelRecord& record, const Disabled* /*disabled*/) {
            const Provenance& provenance = *record.provenance;
            // Merging a save clears a reference to a level that has gone.
            if (provenance.request.file == file && provenance.version != version.hash)
                batches[provenance.batch ? provenance.batch : level].push_back(&provenance);
        });
    std::vector<Build> builds;
    builds.reserve(batches.size());
    for (const auto& entry : batches) builds.push_back(prepare_reload(entry.second, version, folders));
    return builds;
}

} // namespace weft::detail::tilemap
