#include "child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

namespace weft::detail {

ChildProcess::ChildProcess(std::vector<std::string> command, bool echo) : echo_(echo) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw system_failure("make a pipe");
    pipe_ = FileHandle(ends[0], {});
    const FileHandle childs_end(ends[1], {});
    fcntl(pipe_.number(), F_SETFL, O_NONBLOCK);

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, childs_end.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, childs_end.number(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawnp(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) throw system_failure(concat("start ", command[0]), failure);
}

ChildProcess::~ChildProcess() {
    cancel();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
    while (!finished() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

bool ChildProcess::read_output() {
    std::array<char, 4096> buffer{};
    ssize_t count = 0;
    while ((count = read(pipe_.number(), buffer.data(), buffer.size())) > 0) {
        output_.append(buffer.data(), static_cast<std::size_t>(count));
        if (echo_ && !canceled_) std::fwrite(buffer.data(), 1, static_cast<std::size_t>(count), stderr);
    }
    return count == 0;
}

bool ChildProcess::finished() {
    if (id_ == 0) return true;
    if (!read_output() && canceled_) return false;
    if (waitpid(id_, &status_, WNOHANG) == 0) return false;
    id_ = 0;
    read_output();
    return true;
}

void ChildProcess::cancel() {
    if (id_ != 0 && !std::exchange(canceled_, true)) kill(-id_, SIGTERM);
}

std::string ChildProcess::ending() const {
    if (WIFSIGNALED(status_)) return concat("was ended by a signal (", strsignal(WTERMSIG(status_)), ')');
    return concat("exited with ", WEXITSTATUS(status_));
}

} // namespace weft::detail
