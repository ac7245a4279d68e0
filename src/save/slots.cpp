#include <weft/save/slots.hpp>

#include "damaged_files.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view slot_extension = ".save";
/// Escaped throughout and with a backup's extension, it still fits the 255 bytes of a file's name.
constexpr std::size_t max_slot_name = 80;

/// Writes `%2f` and so on for what some file system forbids or hides.
std::string to_file_name(std::string_view name) {
    constexpr std::string_view forbidden = R"(/\:*?"<>|%)";
    std::string escaped;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || forbidden.find(letter) != std::string_view::npos || (letter == '.' && escaped.empty()))
            escaped += concat('%', to_hex(byte).substr(14));
        else
            escaped += letter;
    }
    return escaped;
}

std::string from_file_name(std::string_view escaped) {
    std::string name;
    for (std::size_t at = 0; at < escaped.size(); ++at) {
        auto byte = static_cast<unsigned char>(escaped[at]);
        if (byte == '%' && at + 2 < escaped.size()) {
            std::from_chars(&escaped[at + 1], &escaped[at + 2] + 1, byte, 16);
            at += 2;
        }
        name += static_cast<char>(byte);
    }
    return name;
}

fs::path user_data_folder() {
    // The XDG Base Directory Specification has a relative path ignored.
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') return data;
    if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/')
        return fs::path(home) / ".local/share";
    return {};
}

/// A file can be whole and still be refused, as one from a newer game is, and saving cannot tell that.
/// Returns what to add to the message.
std::string keep_refused(const fs::path& file) {
    const Result<std::vector<std::byte>> contents = read_file(file);
    if (!contents || contents->empty()) return {};
    const Result<fs::path> kept = detail::keep_damaged(file, *contents);
    return kept ? concat("; a copy is kept as ", kept->filename().string())
                : concat("; no copy could be kept: ", kept.error().what());
}

} // namespace

SaveSlots::SaveSlots(std::string_view game, const SlotOptions& options) : enabled_(options.enabled) {
    if (game.empty()) throw Error("save slots need the name of their game");
    if (!enabled_) return;
    if (!options.folder.empty())
        folder_ = options.folder;
    else if (const fs::path data = user_data_folder(); !data.empty())
        folder_ = data / to_file_name(game) / "saves";
}

Result<fs::path> SaveSlots::path_of(std::string_view slot) const {
    if (slot.empty() || slot.size() > max_slot_name)
        return Error(concat("slot '", slot, "': a name has 1 to ", max_slot_name, " bytes"));
    if (!enabled_) return fs::path();
    if (folder_.empty()) return Error(concat("slot '", slot, "': there is no data folder; set HOME or XDG_DATA_HOME"));
    return folder_ / concat(to_file_name(slot), slot_extension);
}

Result<fs::path> SaveSlots::prepare(std::string_view slot) const {
    Result<fs::path> path = path_of(slot);
    std::error_code failure;
    if (path && enabled_) fs::create_directories(folder_, failure);
    if (failure) return Error(concat(folder_.string(), ": cannot be made: ", failure.message()));
    return path;
}

Result<std::vector<SlotInfo>> SaveSlots::list() const {
    std::vector<SlotInfo> slots;
    std::error_code failure;
    if (folder_.empty() || (!fs::exists(folder_, failure) && !failure)) return slots;
    for (fs::directory_iterator entry(folder_, failure); entry != fs::directory_iterator(); entry.increment(failure)) {
        std::string name = from_file_name(entry->path().stem().string());
        const Result<fs::path> path = path_of(name);
        std::error_code gone;
        if (!path || path->filename() != entry->path().filename() || !entry->is_regular_file(gone)) continue;
        const auto saved_at = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
            std::chrono::file_clock::to_sys(entry->last_write_time(gone)));
        const std::uintmax_t bytes = entry->file_size(gone);
        if (!gone) slots.push_back({std::move(name), saved_at, bytes});
    }
    if (failure) return Error(concat(folder_.string(), ": cannot be listed: ", failure.message()));
    std::ranges::sort(slots, [](const SlotInfo& left, const SlotInfo& right) {
        return left.saved_at != right.saved_at ? left.saved_at > right.saved_at : left.name < right.name;
    });
    return slots;
}

bool SaveSlots::has(std::string_view slot) const {
    const Result<fs::path> path = path_of(slot);
    std::error_code unknown;
    return path && fs::is_regular_file(*path, unknown);
}

Result<> SaveSlots::save(std::string_view slot, const World& world) const {
    const Result<fs::path> path = prepare(slot);
    if (!path) return path.error();
    return enabled_ ? save_world(world, *path) : Result<>();
}

Result<LoadReport> SaveSlots::load(std::string_view slot, World& world, const LoadOptions& options) const {
    const Result<fs::path> path = path_of(slot);
    if (!path) return path.error();
    if (!enabled_) return Error(concat("slot '", slot, "': slots are disabled in this run"));
    LoadOptions with_backup = options;
    with_backup.use_backup = true;
    Result<LoadReport> report = load_world(world, *path, with_backup);
    if (report) {
        if (!report->used_backup_because.empty()) report->used_backup_because += keep_refused(*path);
        return report;
    }
    const std::string message = report.error().what() + keep_refused(*path);
    return Error(message + keep_refused(backup_of(*path)));
}

Result<> SaveSlots::remove(std::string_view slot) const {
    const Result<fs::path> path = path_of(slot);
    if (!path) return path.error();
    if (!enabled_) return {};
    // The backup goes first, or a failure between the two would let it stand in for the slot.
    for (const fs::path& file : {backup_of(*path), *path}) {
        std::error_code failure;
        fs::remove(file, failure);
        if (failure) return Error(concat(file.string(), ": cannot be removed: ", failure.message()));
    }
    return {};
}

} // namespace weft
