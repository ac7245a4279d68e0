#pragma once

#include "file_handle.hpp"

#include <string>
#include <vector>

namespace weft::detail {

/// A program that runs beside the game, in a process group of its own. Only the destructor waits for it.
class ChildProcess {
public:
    /// With `echo`, what it prints is also passed on to standard error. Throws if it cannot be started.
    ChildProcess(std::vector<std::string> command, bool echo);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Ends it, and all that it started.
    ~ChildProcess();

    /// Collects its output, and returns whether it has ended.
    [[nodiscard]] bool finished();
    /// Asks it to end. It has not finished until all that it started have let go of its output.
    void cancel();

    [[nodiscard]] bool succeeded() const { return status_ == 0; }
    /// Such as "exited with 1".
    [[nodiscard]] std::string ending() const;
    [[nodiscard]] const std::string& output() const { return output_; }

private:
    /// Returns whether there can be no more.
    bool read_output();

    FileHandle pipe_;
    pid_t id_ = 0; ///< Zero once it has ended.
    int status_ = -1;
    std::string output_;
    bool echo_;
    bool canceled_ = false;
};

} // namespace weft::detail
