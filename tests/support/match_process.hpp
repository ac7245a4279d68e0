#pragma once

#include "eventually.hpp"
#include "process.hpp"

namespace support {

/// The words of `flags`, after those of `command`.
inline std::vector<std::string> with_flags(std::vector<std::string> command, const std::string& flags) {
    std::istringstream words(flags);
    for (std::string word; words >> word;) command.push_back(word);
    return command;
}

/// Waits until the process has logged it. False if it ends first.
inline bool comes_to_log(Process& process, std::string_view words) {
    const auto logged = [&] { return process.errors().find(words) != std::string::npos; };
    return eventually([&] { return logged() || !process.running(); }) && logged();
}

/// Where a host that was given `--bind 127.0.0.1` and port 0 is listening, once it is.
inline std::string address_of(Process& host) {
    constexpr std::string_view words = "listening on port ";
    if (!comes_to_log(host, words)) throw weft::Error("the host is not listening: " + host.errors());
    const std::string log = host.errors();
    return "127.0.0.1:" + std::to_string(std::stoi(log.substr(log.find(words) + words.size())));
}

} // namespace support
