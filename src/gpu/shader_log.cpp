#include "shader_log.hpp"

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::gpu::detail {
namespace {

std::string_view take_any(std::string_view& text, std::string_view characters) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(taken.size());
    return taken;
}

// No standard says what a log looks like. For line 12, Mesa writes "0:12(5): error: ...", NVIDIA
// "0(12) : error C1008: ...", and most others "ERROR: 0:12: ...".
std::string placed(std::string_view entry, std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    std::string_view rest = entry;
    const std::string_view severity = take_any(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ: ");
    if (take_any(rest, digits).empty() || take_any(rest, ":(").empty()) return concat(name, ": ", entry);
    const std::string_view line = take_any(rest, digits);
    if (line.empty()) return concat(name, ": ", entry);
    take_any(rest, "()0123456789");
    take_any(rest, ": ");
    return concat(name, ':', line, ": ", severity, rest);
}

} // namespace

std::string with_file_and_line(std::string_view log, std::string_view name) {
    std::string rewritten;
    for (take_any(log, "\r\n "); !log.empty(); take_any(log, "\r\n ")) {
        const std::string_view entry = log.substr(0, log.find_first_of("\r\n"));
        log.remove_prefix(entry.size());
        rewritten += concat(rewritten.empty() ? "" : "\n", placed(entry, name));
    }
    return rewritten.empty() ? concat(name, ": the driver refuses it and does not say why") : rewritten;
}

} // namespace weft::gpu::detail
