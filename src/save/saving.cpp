#include <weft/save/save_file.hpp>

#include "copy_entities.hpp"
#include "damaged_files.hpp"
#include "save_body.hpp"
#include "stored_formats.hpp"
#include <weft/core/detail/letters.hpp>
#include <weft/save/detail/guarded.hpp>

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;

constexpr std::string_view unnamed_save = "the save";

/// Counts those inside text too, which errs on the safe side.
bool has_too_many_values(std::span<const std::byte> json) {
    const auto precedes_value = [](std::byte byte) {
        return byte == std::byte{','} || byte == std::byte{'['} || byte == std::byte{'{'};
    };
    return json.size() / 2 > detail::max_json_values &&
           static_cast<std::size_t>(std::ranges::count_if(json, precedes_value)) >= detail::max_json_values;
}

Bytes encode_world(const World& world, SaveFormat format) {
    const Bytes body = detail::write_body(world);
    Bytes file = format == SaveFormat::Json ? detail::body_to_json(body) : pack_file(detail::save_format, body).value();
    if (format == SaveFormat::Json && has_too_many_values(file))
        throw Error(concat("is too large for JSON: the limit is ", detail::max_json_values, " values"));
    if (file.size() > max_file_size)
        throw Error(concat("is too large: ", file.size(), " bytes, and the limit is ", max_file_size));
    return file;
}

Bytes encode_entities(const World& world, std::span<const Entity> entities, SaveFormat format) {
    for (const Entity entity : entities)
        if (!world.alive(entity)) throw Error(concat("cannot save entity ", entity, ", because it is not alive"));
    World chosen;
    std::vector<Entity> roots;
    detail::copy_entities(world, entities, chosen, roots);
    return encode_world(chosen, format);
}

/// The old file is copied, not renamed, so that there is no moment without a save under its own name.
Result<> back_up(const fs::path& path, std::span<const std::byte> old, bool intact) {
    if (old.empty()) return {};
    if (intact) return write_file(backup_of(path), old);
    // A damaged save must not displace the backup that the player has just fallen back on, nor be lost itself.
    const Result<fs::path> kept = detail::keep_damaged(path, old);
    return kept ? Result<>() : kept.error();
}

Result<> make_way(const fs::path& path) {
    if (std::error_code unknown; !fs::is_regular_file(path, unknown)) return {};
    const auto no_backup = [&](const Error& error) {
        return Error(concat(path.string(), ": was not saved, for want of a backup: ", error.what()));
    };
    const Result<Bytes> old = read_file(path);
    if (!old) return no_backup(old.error());
    const Result<detail::FileLabel> label = detail::label_of(*old);
    if (label)
        if (Result<> replaceable = detail::check_replaceable(path, *label); !replaceable) return replaceable;
    const Result<> kept = back_up(path, *old, static_cast<bool>(label));
    return kept ? Result<>() : no_backup(kept.error());
}

Result<> write_save(const fs::path& path, const Result<Bytes>& file) {
    if (!file) return file.error();
    if (Result<> made = make_way(path); !made) return made;
    return write_file(path, *file);
}

} // namespace

SaveFormat format_for(const fs::path& path) {
    std::string name = path.filename().string();
    for (char& letter : name) letter = detail::lower_case(letter);
    return name.ends_with(".json") ? SaveFormat::Json : SaveFormat::Binary;
}

fs::path backup_of(const fs::path& path) {
    return fs::path(path) += ".bak";
}

Result<> save_world(const World& world, const fs::path& path) {
    return write_save(path, detail::guarded(path.string(), [&] { return encode_world(world, format_for(path)); }));
}

Result<Bytes> world_to_bytes(const World& world, SaveFormat format) {
    return detail::guarded(unnamed_save, [&] { return encode_world(world, format); });
}

Result<> save_entities(const World& world, std::span<const Entity> entities, const fs::path& path) {
    return write_save(
        path, detail::guarded(path.string(), [&] { return encode_entities(world, entities, format_for(path)); }));
}

Result<Bytes> entities_to_bytes(const World& world, std::span<const Entity> entities, SaveFormat format) {
    return detail::guarded(unnamed_save, [&] { return encode_entities(world, entities, format); });
}

} // namespace weft
