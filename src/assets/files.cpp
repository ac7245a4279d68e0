#include <weft/assets/files.hpp>

#include "near_miss.hpp"

#include <weft/core/text.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace weft {
namespace {

namespace fs = std::filesystem;

class File {
public:
    File(const fs::path& path, int flags) : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() {
        if (descriptor_ >= 0) ::close(descriptor_);
    }

    explicit operator bool() const { return descriptor_ >= 0; }
    [[nodiscard]] int descriptor() const { return descriptor_; }

    [[nodiscard]] bool write(std::span<const std::byte> bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR) return false;
            if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
        }
        return true;
    }

    /// Some file systems have nothing to sync, which is no failure.
    [[nodiscard]] bool sync() const { return ::fsync(descriptor_) == 0 || errno == EINVAL; }

    /// It lasts until the file is closed or the program ends, however that happens.
    [[nodiscard]] bool try_lock() const { return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

    [[nodiscard]] bool is_named(const fs::path& path) const {
        struct stat own{};
        struct stat named{};
        return ::fstat(descriptor_, &own) == 0 && ::lstat(path.c_str(), &named) == 0 && own.st_dev == named.st_dev &&
               own.st_ino == named.st_ino;
    }

private:
    int descriptor_;
};

std::string cause(int code) {
    switch (code) {
    case EISDIR: return "it is a folder, not a file";
    case EACCES: return "permission denied";
    default: return std::generic_category().message(code);
    }
}

Error cannot_read(const fs::path& path, int code) {
    if (code == ENOENT) return Error(concat(path.string(), ": no such file", detail::near_miss(path.string())));
    return Error(concat(path.string(), ": cannot be read: ", cause(code)));
}

Error cannot_write(const fs::path& path, int code) {
    return Error(
        concat(path.string(), ": cannot be written: ", code == ENOENT ? "its folder does not exist" : cause(code)));
}

/// A writer holds a lock on its temporary file, so one that can be locked was left by a program that was killed.
void remove_if_abandoned(const fs::path& temporary) {
    const File file(temporary, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (file && file.try_lock() && file.is_named(temporary)) ::unlink(temporary.c_str());
}

Result<> replace_file(const fs::path& path, std::span<const std::byte> bytes, const struct stat* old) {
    std::error_code unresolved;
    fs::path target = fs::canonical(path, unresolved);
    if (unresolved) target = path;
    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";

    for (int attempt = 0;; ++attempt) {
        // Every writer tries the same names, and so meets what another left without listing the folder.
        const fs::path temporary = folder / concat(".weft-", attempt, ".tmp");
        remove_if_abandoned(temporary);
        const File file(temporary, O_WRONLY | O_CREAT | O_EXCL);
        if (!file && errno == EEXIST) continue;
        if (!file) return cannot_write(path, errno);
        // Until it is locked, another writer may take it for abandoned. Where there are no locks, none does.
        if (file.try_lock() ? !file.is_named(temporary) : errno == EWOULDBLOCK) continue;

        if (old != nullptr) ::fchmod(file.descriptor(), old->st_mode & 0777U);
        if (!file.write(bytes) || !file.sync() || ::rename(temporary.c_str(), target.c_str()) != 0) {
            const int code = errno;
            ::unlink(temporary.c_str());
            return cannot_write(path, code);
        }
        // The rename survives a power cut only once the folder is synced.
        const File listing(folder, O_RDONLY | O_DIRECTORY);
        if (listing && !listing.sync()) return cannot_write(path, errno);
        return {};
    }
}

} // namespace

Result<std::vector<std::byte>> read_file(const fs::path& path, std::size_t limit) {
    if (path.empty()) return Error("cannot read a file with an empty name");
    const File file(path, O_RDONLY);
    struct stat status{};
    if (!file || ::fstat(file.descriptor(), &status) != 0) return cannot_read(path, errno);
    if (S_ISDIR(status.st_mode)) return cannot_read(path, EISDIR);
    const auto stated = static_cast<std::size_t>(status.st_size);
    if (stated > limit)
        return Error(concat(path.string(), ": is too large: ", stated, " bytes, and the limit is ", limit));

    // Pipes state no size and files can grow, so only a read of nothing marks the end.
    std::vector<std::byte> bytes(stated + 1);
    std::size_t filled = 0;
    for (;;) {
        if (filled == bytes.size()) bytes.resize(filled + std::min(filled + 4096, limit - filled) + 1);
        const ssize_t count = ::read(file.descriptor(), &bytes[filled], bytes.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return cannot_read(path, errno);
        if (count > 0) filled += static_cast<std::size_t>(count);
        if (filled > limit) return Error(concat(path.string(), ": is too large: the limit is ", limit, " bytes"));
    }
    bytes.resize(filled);
    return bytes;
}

Result<> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    if (path.empty()) return Error("cannot write a file with an empty name");
    struct stat old{};
    if (::stat(path.c_str(), &old) != 0) return replace_file(path, bytes, nullptr);
    if (S_ISREG(old.st_mode)) {
        // A rename would replace even a file that its owner made read-only.
        if (::access(path.c_str(), W_OK) != 0) return cannot_write(path, errno);
        return replace_file(path, bytes, &old);
    }

    const File device(path, O_WRONLY);
    if (!device || !device.write(bytes)) return cannot_write(path, errno);
    return {};
}

} // namespace weft
