#include <weft/save/save_file.hpp>

#include "copy_entities.hpp"
#include "save_body.hpp"
#include <weft/save/detail/guarded.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/detail/absent_resources.hpp>

#include <algorithm>

namespace weft {
namespace {

using detail::Loaded;

Result<Loaded> build_either_format(const World& live, std::span<const std::byte> file, std::string_view name) {
    if (!looks_packed(file)) return detail::guarded(name, [&] { return detail::load_json(file, live); });
    const Result<Unpacked> unpacked = unpack_file(detail::save_format, file, name);
    if (!unpacked) return unpacked.error();
    return detail::guarded(name, [&] { return detail::load_body(unpacked->body, live); });
}

Result<Loaded> build(const World& live, std::span<const std::byte> file, std::string_view name, bool strict) {
    Result<Loaded> loaded = build_either_format(live, file, name);
    if (!loaded || !strict || loaded->report.empty()) return loaded;
    return Error(detail::in_file(name, to_string(loaded->report)));
}

Result<Loaded> build_one_file(const World& live, const std::filesystem::path& path, bool strict) {
    const Result<std::vector<std::byte>> file = read_file(path);
    if (!file) return file.error();
    return build(live, *file, path.string(), strict);
}

Result<Loaded> build(const World& live, const std::filesystem::path& path, const LoadOptions& options) {
    Result<Loaded> loaded = build_one_file(live, path, options.strict);
    if (loaded || !options.use_backup) return loaded;
    Result<Loaded> backup = build_one_file(live, backup_of(path), options.strict);
    if (!backup) return loaded;
    backup->report.used_backup_because = loaded.error().what();
    return backup;
}

Result<LoadReport> replace_world(World& world, Result<Loaded> loaded, const LoadOptions& options) {
    if (!loaded) return loaded.error();
    const std::vector<const TypeInfo*> absent = detail::absent_resources(loaded->world);
    if (options.keep_other_resources) {
        for (const TypeInfo* type : resource_types(world)) {
            if (read_resource(loaded->world, *type) || std::ranges::count(absent, type) > 0) continue;
            insert_resource(loaded->world, *read_resource(world, *type));
            loaded->report.kept_resources.emplace_back(type->name);
        }
    }
    world.restore(loaded->world.snapshot());
    for (const TypeInfo* type : absent) detail::remember_resource(world, *type);
    return std::move(loaded->report);
}

Result<Merged> merge_into(World& world, Result<Loaded> loaded) {
    if (!loaded) return loaded.error();
    std::vector<Entity> all(detail::indices_used(loaded->world));
    for (const detail::TableView& table : detail::tables_of(loaded->world))
        if (table.kind == detail::TableKind::Entities)
            for (const Entity entity : table.entities) all[entity.index()] = entity;
    std::erase(all, Entity{});
    Merged merged{.report = std::move(loaded->report)};
    merged.entities = detail::copy_entities(loaded->world, all, world, merged.roots);
    return merged;
}

} // namespace

Result<LoadReport> load_world(World& world, const std::filesystem::path& path, const LoadOptions& options) {
    return replace_world(world, build(world, path, options), options);
}

Result<LoadReport> world_from_bytes(World& world, std::span<const std::byte> bytes, const LoadOptions& options) {
    return replace_world(world, build(world, bytes, options.name, options.strict), options);
}

Result<Merged> merge_save(World& world, const std::filesystem::path& path, const LoadOptions& options) {
    return merge_into(world, build(world, path, options));
}

Result<Merged> merge_bytes(World& world, std::span<const std::byte> bytes, const LoadOptions& options) {
    return merge_into(world, build(world, bytes, options.name, options.strict));
}

} // namespace weft
