#pragma once

// Each sub-command is a function in a file of its own, and a line in main.cpp's table.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace tool {

using Arguments = std::span<const std::string_view>;

// Each gets as many arguments as its line says, returns the exit code, and throws `weft::Error` for trouble.
int inspect(Arguments arguments);
int diff(Arguments arguments);

/// A file's contents. `-` is standard input.
[[nodiscard]] std::vector<std::byte> read_input(std::string_view path);
/// Throws if standard output does not take it all.
void print(std::string_view text);

} // namespace tool
