#pragma once

// Saves that outlive the program that wrote them. Types are found by name and need no registration.

#include <weft/core/result.hpp>
#include <weft/ecs/entity.hpp>
#include <weft/save/report.hpp>

#include <filesystem>
#include <span>
#include <string_view>

namespace weft {

class World;

enum class SaveFormat : std::uint8_t {
    Binary, ///< Compressed and checksummed.
    Json,   ///< For people to read, compare and edit.
};

/// JSON for a name that ends in `.json`, in any letter case, and otherwise binary.
[[nodiscard]] SaveFormat format_for(const std::filesystem::path& path);
/// Where saving keeps what the file held before: its name and `.bak`.
[[nodiscard]] std::filesystem::path backup_of(const std::filesystem::path& path);

// Saving takes time in proportion to the world. It fails, naming the type, for one that is not reflected or has no
// portable name, and inside a loop. After a failure or a power cut, the file is the whole old save or the whole new.

Result<> save_world(const World& world, const std::filesystem::path& path);
[[nodiscard]] Result<std::vector<std::byte>> world_to_bytes(const World& world, SaveFormat format = SaveFormat::Binary);

/// Only these entities and their descendants, for merging. Their references to any other become `Entity{}`.
/// Fails if one is dead.
Result<> save_entities(const World& world, std::span<const Entity> entities, const std::filesystem::path& path);
[[nodiscard]] Result<std::vector<std::byte>> entities_to_bytes(const World& world, std::span<const Entity> entities,
                                                               SaveFormat format = SaveFormat::Binary);

// Loading tells the format from the contents. On failure the world is untouched, and the error names the file, the
// place and the cause.

struct LoadOptions {
    /// Fail if anything cannot be placed, instead of reporting it.
    bool strict = false;
    /// If the file fails, try its backup, and say so in the report. A slot always does.
    bool use_backup = false;
    /// Keep the world's resources that the saved one never had, such as those that a newer game has added.
    bool keep_other_resources = false;
    /// What errors call bytes that come from no file.
    std::string_view name = "the save";
};

/// Replaces the world's whole value, as `World::restore` does: observers do not run, and queries stay valid.
/// With the types that wrote it, the world has the hash that it had and goes on as it would have.
Result<LoadReport> load_world(World& world, const std::filesystem::path& path, const LoadOptions& options = {});
Result<LoadReport> world_from_bytes(World& world, std::span<const std::byte> bytes, const LoadOptions& options = {});

struct Merged {
    std::vector<Entity> entities; ///< All that are new, in the order of their indices in the save.
    std::vector<Entity> roots;    ///< Those without a parent. From `save_entities`, in the order given.
    LoadReport report;
};

/// Adds a save's entities under new handles, and leaves out its resources and events. `Entity` fields follow their
/// targets, or become `Entity{}` if those are dead or not in the save. Observers run once everything is there.
Result<Merged> merge_save(World& world, const std::filesystem::path& path, const LoadOptions& options = {});
Result<Merged> merge_bytes(World& world, std::span<const std::byte> bytes, const LoadOptions& options = {});

} // namespace weft
