#pragma once

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace weft::detail {

/// For a system call that has just failed. `action` follows "cannot".
[[nodiscard]] inline Error system_failure(std::string_view action, int code = errno) {
    return Error(concat("cannot ", action, ": ", std::generic_category().message(code)));
}

/// Owns a file descriptor.
class FileHandle {
public:
    FileHandle() = default;
    /// Takes what a system call returned, and throws if that failed.
    FileHandle(int number, std::string_view action) : number_(number) {
        if (number < 0) throw system_failure(action);
    }
    FileHandle(FileHandle&& other) noexcept : number_(other.release()) {}
    FileHandle& operator=(FileHandle&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~FileHandle() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int number() const { return number_; }
    /// Leaves it open for good.
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

} // namespace weft::detail
