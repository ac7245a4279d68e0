#include "near_miss.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace weft::detail {
namespace {

namespace fs = std::filesystem;

/// Covers the Latin, Greek and Cyrillic alphabets.
unsigned lower_case(unsigned letter) {
    const auto within = [&](unsigned first, unsigned last) { return letter >= first && letter <= last; };
    if (within('A', 'Z') || (within(0xC0, 0xDE) && letter != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
        return letter + 0x20;
    if (within(0x400, 0x40F)) return letter + 0x50;
    if (within(0x100, 0x137) || within(0x14A, 0x177)) return letter | 1U;
    if (within(0x139, 0x148) || within(0x179, 0x17E)) return letter + (letter & 1U);
    return letter;
}

std::string lower_case(std::string text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        const unsigned first = static_cast<unsigned char>(text[i]);
        if (first < 0x80) {
            text[i] = static_cast<char>(lower_case(first));
        } else if ((first & 0xE0U) == 0xC0 && i + 1 < text.size()) {
            const unsigned second = static_cast<unsigned char>(text[i + 1]);
            const unsigned letter = lower_case((first & 0x1FU) << 6U | (second & 0x3FU));
            text[i] = static_cast<char>(0xC0U | letter >> 6U);
            text[++i] = static_cast<char>(0x80U | (letter & 0x3FU));
        }
    }
    return text;
}

/// Each name in the path, followed by one forward slash.
std::string even_slashes(std::string_view path) {
    std::string even;
    for (const char letter : concat(path, '/')) {
        if (letter != '/' && letter != '\\')
            even += letter;
        else if (!even.empty() && even.back() != '/')
            even += '/';
    }
    return even;
}

/// The real spelling under `folder` of `wanted`, which is in lower case with even slashes. One name on disk may match
/// several of its parts: an archive made on Windows can unpack to files with backslashes in their names.
std::optional<std::string> spelling_of(std::string_view wanted, const fs::path& folder) {
    std::vector<std::string> names{".", ".."};
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        names.push_back(entry->path().filename().string());
    std::ranges::sort(names);

    for (const std::string& name : names) {
        const std::string start = lower_case(even_slashes(name));
        if (start.empty() || !wanted.starts_with(start) || !fs::exists(folder / name, error)) continue;
        if (start.size() == wanted.size()) return name;
        if (const auto rest = spelling_of(wanted.substr(start.size()), folder / name)) return concat(name, '/', *rest);
    }
    return std::nullopt;
}

std::string hint(std::string_view path, const fs::path& folder, std::string_view prefix) {
    const std::optional<std::string> found = spelling_of(lower_case(even_slashes(path)), folder);
    if (!found) return "";
    const std::string real = concat(prefix, *found);
    const bool letters = even_slashes(real) != even_slashes(path);
    const bool slashes = lower_case(real) != lower_case(std::string(path));
    if (!letters && !slashes) return "";
    return concat("; there is '", real, "', which differs only in ", letters ? "letter case" : "",
                  letters && slashes ? " and " : "", slashes ? "slashes" : "");
}

} // namespace

std::string near_miss(std::string_view path, const fs::path& folder) {
    return hint(path, folder, "");
}

std::string near_miss(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') ? hint(path, "/", "/") : hint(path, ".", "");
}

} // namespace weft::detail
