#include "run_files.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/save/slots.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <ctime>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

std::string time_stamp() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y%m%d-%H%M%S", &local)};
}

/// Makes an empty file, in one step that fails if the name is taken, so that two programs cannot both have it.
Result<fs::path> claim_name(const fs::path& folder, const RunFileKind& kind) {
    const std::string stem = concat(kind.prefix, time_stamp());
    for (int attempt = 1;; ++attempt) {
        fs::path path = folder / concat(stem, attempt > 1 ? concat('-', attempt) : "", kind.extension);
        if (std::FILE* file = std::fopen(path.string().c_str(), "wbx")) {
            static_cast<void>(std::fclose(file));
            return path;
        }
        if (errno != EEXIST)
            return Error(concat(path.string(), ": cannot be made: ", std::generic_category().message(errno)));
    }
}

/// Only files that this engine named. One that cannot be removed is no reason to fail.
void remove_oldest(const fs::path& newest, const RunFileKind& kind) {
    std::vector<std::pair<fs::file_time_type, fs::path>> older;
    std::error_code ignored;
    for (fs::directory_iterator entry(newest.parent_path(), ignored); entry != fs::directory_iterator();
         entry.increment(ignored)) {
        const std::string name = entry->path().filename().string();
        if (entry->path() == newest || !name.starts_with(kind.prefix) || !name.ends_with(kind.extension)) continue;
        if (name.find_first_not_of("0123456789-", kind.prefix.size()) != name.size() - kind.extension.size()) continue;
        if (entry->is_regular_file(ignored)) older.emplace_back(entry->last_write_time(ignored), entry->path());
    }
    std::ranges::sort(older, std::greater());
    for (std::size_t index = kind.kept - 1; index < older.size(); ++index) fs::remove(older[index].second, ignored);
}

Result<fs::path> write_in(const fs::path& folder, const RunFileKind& kind, std::span<const std::byte> bytes) {
    std::error_code failure;
    const fs::path place = fs::absolute(folder, failure);
    if (!failure) fs::create_directories(place, failure);
    if (failure) return Error(concat(folder.string(), ": cannot be made: ", failure.message()));
    Result<fs::path> path = claim_name(place, kind);
    if (!path) return path;
    if (const Result<> written = write_file(*path, bytes); !written) {
        fs::remove(*path, failure);
        return written.error();
    }
    if (kind.kept > 0) remove_oldest(*path, kind);
    return path;
}

} // namespace

Result<fs::path> write_run_file(const AppOptions& options, const RunFileKind& kind, std::span<const std::byte> bytes) {
    if (!options.crash_folder.empty()) return write_in(options.crash_folder, kind, bytes);
    if (!options.headless && !options.name.empty()) {
        const fs::path saves = SaveSlots(options.name).folder();
        if (!saves.empty())
            if (Result<fs::path> path = write_in(saves.parent_path() / kind.folder, kind, bytes)) return path;
    }
    std::error_code failure;
    const fs::path temporary = fs::temp_directory_path(failure);
    if (failure) return Error(concat("there is no folder for temporary files: ", failure.message()));
    return write_in(temporary, kind, bytes);
}

} // namespace weft::detail
