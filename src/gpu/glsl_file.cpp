#include <weft/gpu/detail/glsl_file.hpp>

#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::gpu::detail {

Result<std::string> tidy_glsl(std::string text, std::string_view name) {
    if (text.find('\0') != std::string::npos) return Error(concat(name, ": is not text in UTF-8; save it as that"));
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    // Web pages indent with no-break spaces, and some drivers refuse all that is not ASCII, even in a comment.
    for (std::size_t at = 0; (at = text.find("\xc2\xa0", at)) != std::string::npos;) text.replace(at, 2, "  ");
    std::ranges::replace_if(text, [](unsigned char byte) { return byte >= 0x80; }, '?');
    for (std::size_t at = 0; (at = text.find("#version", at)) != std::string::npos; ++at) {
        const std::size_t before = std::string_view(text).substr(0, at).find_last_not_of(" \t");
        if (before == std::string::npos || text[before] == '\n') text.erase(at, text.find_first_of("\r\n", at) - at);
    }
    return text + '\n';
}

} // namespace weft::gpu::detail
