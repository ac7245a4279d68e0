#include "source_watch.hpp"

#include <weft/core/log.hpp>

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

/// Editors' lock and swap files begin with one of these, or else have an ending of their own.
bool is_hidden(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#');
}

bool is_source(std::string_view name) {
    constexpr std::array endings{".cpp", ".cc",  ".cxx", ".c",   ".hpp", ".hh",    ".hxx",
                                 ".h",   ".inl", ".inc", ".ipp", ".tpp", ".cmake", "CMakeLists.txt"};
    return !is_hidden(name) && std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

bool may_hold_sources(const fs::path& folder) {
    std::error_code unknown;
    return !is_hidden(folder.filename().string()) && folder.filename() != "CMakeFiles" &&
           !exists(folder / "CMakeCache.txt", unknown);
}

} // namespace

SourceWatch::SourceWatch(fs::path root)
    : root_(std::move(root)), events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC), "watch for changes to files") {
    add_tree(root_);
}

bool SourceWatch::add_tree(const fs::path& folder) {
    const int watch = inotify_add_watch(events_.number(), folder.c_str(),
                                        IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ONLYDIR);
    if (watch < 0) {
        const int failure = errno;
        if (folders_.empty()) throw system_failure(concat("watch ", folder.string()), failure);
        if (failure == ENOSPC && !std::exchange(warned_, true))
            log::warning("cannot watch ", folder.string(), " or more folders; raise fs.inotify.max_user_watches");
        return false;
    }
    folders_[watch] = folder;

    bool has_source = false;
    std::error_code gone;
    for (fs::directory_iterator entry(folder, gone); entry != fs::directory_iterator(); entry.increment(gone)) {
        if (!entry->is_directory(gone))
            has_source |= is_source(entry->path().filename().string());
        else if (!entry->is_symlink(gone) && may_hold_sources(entry->path()))
            has_source |= add_tree(entry->path());
    }
    return has_source;
}

bool SourceWatch::hear(int watch, std::uint32_t mask, std::string_view name) {
    if ((mask & IN_Q_OVERFLOW) != 0) return add_tree(root_);
    if ((mask & IN_IGNORED) != 0) folders_.erase(watch);
    const auto folder = folders_.find(watch);
    if (folder == folders_.end()) return false;
    if ((mask & IN_ISDIR) == 0) return is_source(name);
    const fs::path inner = folder->second / name;
    return (mask & (IN_CREATE | IN_MOVED_TO)) != 0 && may_hold_sources(inner) && add_tree(inner);
}

bool SourceWatch::changed() {
    bool any = false;
    std::array<char, 4096> buffer{};
    ssize_t count = 0;
    while ((count = read(events_.number(), buffer.data(), buffer.size())) > 0) {
        for (const char* at = buffer.data(); at < buffer.data() + count;) {
            inotify_event event{};
            std::memcpy(&event, at, sizeof event);
            any |= hear(event.wd, event.mask, event.len == 0 ? "" : at + sizeof event);
            at += sizeof event + event.len;
        }
    }
    return any;
}

} // namespace weft::detail
