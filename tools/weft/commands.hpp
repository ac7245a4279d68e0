#pragma once

// Each sub-command is a function in a file of its own, and a line in main.cpp's table.

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

namespace tool {

struct Arguments {
    std::vector<std::string_view> operands;
    std::map<std::string_view, std::string_view> options; ///< Those given, such as "--frame", and their values.

    [[nodiscard]] std::string_view option(std::string_view flag, std::string_view fallback = {}) const {
        const auto found = options.find(flag);
        return found != options.end() ? found->second : fallback;
    }
};

// Each gets as many operands as its line says, returns the exit code, and throws `weft::Error` for trouble.
int new_game(const Arguments& arguments);
int inspect(const Arguments& arguments);
int diff(const Arguments& arguments);
int render(const Arguments& arguments);

/// A file's contents. `-` is standard input.
[[nodiscard]] std::vector<std::byte> read_input(std::string_view path);
/// Throws if standard output does not take it all.
void print(std::string_view text);

} // namespace tool
