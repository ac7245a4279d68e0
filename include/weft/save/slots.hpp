#pragma once

#include <weft/save/save_file.hpp>

#include <chrono>
#include <string>

namespace weft {

struct SlotInfo {
    std::string name;
    std::chrono::system_clock::time_point saved_at;
    std::uintmax_t bytes = 0;
};

struct SlotOptions {
    /// False for a headless run: there are no slots, and saving succeeds without touching the disk.
    bool enabled = true;
    /// In place of the user's data folder.
    std::filesystem::path folder;
};

/// A game's named binary saves, in `$XDG_DATA_HOME/<game>/saves`, or else `~/.local/share/<game>/saves`.
/// A slot's name is whatever the player types, from 1 to 80 bytes. The folder is made by the first save.
class SaveSlots {
public:
    /// Throws for an empty name.
    explicit SaveSlots(std::string_view game, const SlotOptions& options = {});

    /// Empty if they are disabled, or the user has no home.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    /// Newest first.
    [[nodiscard]] Result<std::vector<SlotInfo>> list() const;
    [[nodiscard]] bool has(std::string_view slot) const;

    Result<> save(std::string_view slot, const World& world) const;
    /// A damaged slot falls back on its backup, and the report says so. A file that is refused is copied to
    /// `NAME.save.damaged`, which no save overwrites.
    Result<LoadReport> load(std::string_view slot, World& world, const LoadOptions& options = {}) const;
    /// Removes its backup too. A slot that is not there is no failure.
    Result<> remove(std::string_view slot) const;

    /// The slot's file, with its folder made, for an `Autosave`. Empty if slots are disabled.
    [[nodiscard]] Result<std::filesystem::path> prepare(std::string_view slot) const;

private:
    [[nodiscard]] Result<std::filesystem::path> path_of(std::string_view slot) const;

    bool enabled_;
    std::filesystem::path folder_;
};

} // namespace weft
