#pragma once

#include "scratch_folder.hpp"

#include <csignal>
#include <fcntl.h>
#include <optional>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace support {

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

struct Outcome {
    int exit_code = 0; ///< Or minus the signal that ended it.
    std::string output;
    std::string errors;
};

/// A program that a test starts. It is stopped with the test, if it has not ended by then.
class Process {
public:
    /// The command may begin with what `env` takes, such as `NAME=VALUE`.
    Process(std::vector<std::string> command, const std::filesystem::path& folder) {
        command.insert(command.begin(), {"env", "-C", folder.string()});
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for (std::string& word : command) arguments.push_back(word.data());
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (logs_ / "output").c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (logs_ / "errors").c_str(), O_WRONLY | O_CREAT, 0600);
        const int failure = posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&files);
        if (failure != 0) throw weft::Error("cannot start a process");
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { stop(); }

    /// So far.
    [[nodiscard]] std::string output() const { return contents_of(logs_ / "output"); }
    [[nodiscard]] std::string errors() const { return contents_of(logs_ / "errors"); }

    [[nodiscard]] bool running() { return !reap(WNOHANG); }

    Outcome wait() {
        while (!reap(0)) {
        }
        return {WIFEXITED(*status_) ? WEXITSTATUS(*status_) : -WTERMSIG(*status_), output(), errors()};
    }

    /// Asks it to end, and waits.
    Outcome stop(int signal = SIGTERM) {
        if (running()) kill(id_, signal);
        return wait();
    }

private:
    bool reap(int options) {
        int status = 0;
        if (!status_ && waitpid(id_, &status, options) == id_) status_ = status;
        return status_.has_value();
    }

    ScratchFolder logs_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

} // namespace support
