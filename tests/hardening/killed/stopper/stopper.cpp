// Preloaded into a game, this holds it still just before its STOP_AT'th write, sync or rename of a file, so that a kill
// lands at a known place in a save.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

void take_step(std::string_view report) {
    static std::atomic<long> steps = 0;
    const char* stop_at = std::getenv("STOP_AT");
    if (stop_at == nullptr || ++steps != std::strtol(stop_at, nullptr, 10)) return;
    syscall(SYS_write, STDOUT_FILENO, report.data(), report.size());
    for (;;) pause();
}

bool is_own_file(int file) {
    struct stat status{};
    return file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" ssize_t write(int file, const void* bytes, std::size_t count) {
    if (!is_own_file(file)) return syscall(SYS_write, file, bytes, count);
    take_step("held before write\n");
    // Half at a time, so that there are steps all through the file.
    return syscall(SYS_write, file, bytes, (count + 1) / 2);
}

extern "C" int fsync(int file) {
    take_step("held before sync\n");
    return static_cast<int>(syscall(SYS_fsync, file));
}

extern "C" int rename(const char* from, const char* to) noexcept {
    take_step("held before rename\n");
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
