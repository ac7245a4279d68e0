#include "file_stamp.hpp"

#include <sys/stat.h>

#include <algorithm>

namespace weft::detail {
namespace {

using namespace std::chrono_literals;

std::chrono::nanoseconds since_epoch(const timespec& time) {
    // Archives hold dates that nanoseconds cannot count.
    constexpr std::int64_t furthest = 7'000'000'000;
    return std::chrono::seconds(std::clamp<std::int64_t>(time.tv_sec, -furthest, furthest)) +
           std::chrono::nanoseconds(time.tv_nsec);
}

bool recent(std::chrono::nanoseconds time) {
    // FAT counts in steps of two seconds. Finer file systems use the kernel's tick.
    const std::chrono::nanoseconds step = time % 1s == 0s ? 2100ms : 50ms;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return time > now - step && time < now + step;
}

} // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return {};
    return {status.st_dev, status.st_ino, status.st_size, since_epoch(status.st_mtim), since_epoch(status.st_ctim)};
}

bool FileStamp::fresh() const {
    return recent(modified) || recent(changed);
}

} // namespace weft::detail
