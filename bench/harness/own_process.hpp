#pragma once

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <array>
#include <iostream>

#include <sys/wait.h>
#include <unistd.h>

namespace bench {

/// Calls `work(answer)` in a child process, which ends as it calls `answer(value)`, and returns that value.
template <class Value, class Work>
Value in_own_process(const char* purpose, const Work& work) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw weft::Error("cannot make a pipe");
    std::cout.flush();
    const ::pid_t child = ::fork();
    if (child == 0) {
        try {
            work([&](const Value& value) { ::_exit(::write(ends[1], &value, sizeof value) == sizeof value ? 0 : 1); });
        } catch (const std::exception& error) {
            std::cerr << "error: " << error.what() << '\n';
        }
        ::_exit(1);
    }
    ::close(ends[1]);
    Value value{};
    const bool answered = child > 0 && ::read(ends[0], &value, sizeof value) == sizeof value;
    ::close(ends[0]);
    if (child > 0) ::waitpid(child, nullptr, 0);
    if (!answered) throw weft::Error(weft::concat("the process that ", purpose, " failed"));
    return value;
}

} // namespace bench
