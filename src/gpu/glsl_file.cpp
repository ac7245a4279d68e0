#include <weft/gpu/detail/glsl_file.hpp>

#include <weft/assets/detail/text_file.hpp>

#include <algorithm>

namespace weft::gpu::detail {

Result<std::string> tidy_glsl(std::string text, std::string_view name) {
    weft::detail::TextFile file = weft::detail::decode_text(std::as_bytes(std::span(text)));
    if (!file.fault.empty()) return Error(file.fault_in(name));
    text = std::move(file.text);
    // Web pages indent with no-break spaces, and some drivers refuse all that is not ASCII, even in a comment.
    for (std::size_t at = 0; (at = text.find("\xc2\xa0", at)) != std::string::npos;) text.replace(at, 2, "  ");
    std::ranges::replace_if(text, [](unsigned char byte) { return byte >= 0x80; }, '?');
    for (std::size_t at = 0; (at = text.find("#version", at)) != std::string::npos; ++at) {
        const std::size_t before = std::string_view(text).substr(0, at).find_last_not_of(" \t");
        if (before == std::string::npos || text[before] == '\n') text.erase(at, text.find('\n', at) - at);
    }
    return text + '\n';
}

} // namespace weft::gpu::detail
