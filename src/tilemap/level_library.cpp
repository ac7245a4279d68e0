#include "level_library.hpp"

#include "reading.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/log.hpp>

namespace weft::detail::tilemap {
namespace {

Result<Hash> hash_of_file(std::span<const std::byte> bytes, std::string_view /*name*/) {
    return hash_bytes(bytes);
}

Hash hash_of_size(IVec2 size) {
    return hash_value(value_of(size));
}

/// 0 if it is damaged, which the level's reader reports.
Result<Hash> hash_of_image_size(std::span<const std::byte> bytes, std::string_view /*name*/) {
    const std::optional<IVec2> size = image_size(bytes);
    return size ? hash_of_size(*size) : Hash{0};
}

LevelsVersion version_of(LevelFile levels) {
    Shared<LevelFile> shared(std::move(levels));
    return {hash_value(value_of(shared)), std::move(shared)};
}

const LevelsVersion* find_reload(const ReloadedLevels* reloaded, AssetId file) {
    if (reloaded == nullptr) return nullptr;
    const auto found = reloaded->files.find(file);
    return found == reloaded->files.end() ? nullptr : &found->second;
}

} // namespace

Result<LevelsVersion> LevelLibrary::read(AssetId file, Sources sources, Entry& entry) {
    Result<LevelFile> levels = load_levels(sources, file);

    std::vector<Source> followed;
    const auto follow = [&](Source source) {
        const auto known = std::ranges::find_if(entry.sources, [&](const Source& other) {
            return other.file == source.file && other.is_image == source.is_image;
        });
        followed.push_back(known != entry.sources.end() ? *known : std::move(source));
    };
    for (const AssetId document : std::vector(sources.files())) {
        if (might_never_end(sources.assets(), document)) continue;
        const Result<std::span<const std::byte>> bytes = sources.read(document);
        follow({document, false, bytes ? hash_bytes(*bytes) : 0});
    }
    for (const auto& [image, size] : sources.images())
        if (!might_never_end(sources.assets(), image)) follow({image, true, size ? hash_of_size(*size) : 0});
    entry.sources = std::move(followed);

    if (!levels) return levels.error();
    for (const std::string& warning : levels->warnings)
        if (std::ranges::count(entry.logged, warning) == 0) log::warning(warning);
    entry.logged = levels->warnings;
    return *(entry.latest = version_of(*std::move(levels)));
}

Result<LevelsVersion> LevelLibrary::get(AssetId file, const ReloadedLevels* reloaded) {
    const std::scoped_lock lock(mutex_);
    if (const LevelsVersion* newer = find_reload(reloaded, file)) return *newer;
    Entry& entry = entries_[file];
    if (!entry.first) {
        // The cache may be older than the disk, which a loaded save may have had read already.
        const std::optional<LevelsVersion> on_disk = entry.latest;
        entry.first = read(file, {assets_, Sources::From::Cache}, entry);
        if (on_disk) entry.latest = on_disk;
    }
    return *entry.first;
}

void LevelLibrary::add(AssetId name, LevelFile levels) {
    if (!name) throw Error("levels need a name");
    const std::scoped_lock lock(mutex_);
    Entry& entry = entries_[name];
    if (entry.first || entry.latest) throw Error(concat("there are levels called '", name.path(), "' already"));
    entry.first = version_of(std::move(levels));
}

bool LevelLibrary::notice_changes(Entry& entry) const {
    bool changed = false;
    for (Source& source : entry.sources) {
        if (!source.on_disk.id())
            source.on_disk = load_live<Hash>(assets_, source.file, source.is_image ? hash_of_image_size : hash_of_file);
        const std::uint32_t version = source.on_disk.version();
        const std::uint32_t seen = std::exchange(source.seen, version);
        changed |= version != seen && (seen != 0 || *source.on_disk.get() != source.as_read);
    }
    return changed;
}

void LevelLibrary::read_again(AssetId file, Entry& entry) const {
    const Result<LevelsVersion> version = read(file, {assets_, Sources::From::Disk}, entry);
    if (!version) log::warning(version.error().what(), entry.latest ? "; keeping the last good version" : "");
}

void LevelLibrary::send_changes(const World& world, Messages& messages) {
    const std::scoped_lock lock(mutex_);
    const auto* reloaded = world.try_resource<ReloadedLevels>();
    const auto records = world.query<const LevelRecord, Maybe<const Disabled>>();

    // A save brings levels that this run never asked for.
    const auto follow = [&](AssetId file) {
        const auto [entry, is_new] = entries_.try_emplace(file);
        if (is_new && assets_.find(file)) read_again(file, entry->second);
    };
    records.each(
        [&](const LevelRecord& record, const Disabled* /*disabled*/) { follow(record.provenance->request.file); });
    if (reloaded != nullptr)
        for (const auto& version : reloaded->files) follow(version.first);

    for (auto& named : entries_) {
        const AssetId file = named.first;
        Entry& entry = named.second;
        if (notice_changes(entry)) read_again(file, entry);
        if (!entry.latest) continue;

        // The world's versions move too: a load or a rewind can bring back an old one. This stays the disk's own hash
        // only if all are up to date.
        const Hash on_disk = entry.latest->hash;
        Hash in_world = on_disk;
        const auto count = [&](Hash version) { in_world += version != on_disk ? hash_combine(on_disk, version) : 0; };
        if (const LevelsVersion* newer = find_reload(reloaded, file))
            count(newer->hash);
        else if (entry.first)
            count(*entry.first ? (*entry.first)->hash : 0);
        records.each([&](const LevelRecord& record, const Disabled* /*disabled*/) {
            if (record.provenance->request.file == file) count(record.provenance->version);
        });

        const std::pair versions(in_world, on_disk);
        const auto before = std::exchange(entry.last_compared, versions);
        // If the disk has gone back to the world's version, an earlier message may still be waiting for a tick.
        const bool undone = before.first != before.second && before.second != on_disk;
        if (versions != before && (in_world != on_disk || undone)) messages.send(LevelsChanged{file, *entry.latest});
    }
}

} // namespace weft::detail::tilemap
