#include "shader_file.hpp"

#include <weft/core/text.hpp>
#include <weft/gpu/detail/glsl_file.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace weft::detail::draw3d {
namespace {

struct Token {
    std::string_view text;
    std::size_t offset = 0;
    int depth = 0; ///< Of the braces around it.
};

/// Words and single marks, without the comments.
std::vector<Token> tokens_of(std::string_view glsl) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    std::vector<Token> tokens;
    int depth = 0;
    for (std::size_t at = 0; (at = glsl.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
        const std::string_view rest = glsl.substr(at);
        if (rest.starts_with("//")) {
            at = glsl.find('\n', at);
        } else if (rest.starts_with("/*")) {
            at = std::min(glsl.find("*/", at + 2), glsl.size()) + 2;
        } else {
            const std::string_view text = rest.substr(0, std::max<std::size_t>(rest.find_first_not_of(letters), 1));
            depth += static_cast<int>(text == "{") - static_cast<int>(text == "}");
            tokens.push_back({text, at, depth});
            at += text.size();
        }
    }
    return tokens;
}

/// Whether the tokens start as `form` does, in which the parameters may have any names.
bool starts_as(std::span<const Token> tokens, std::string_view form) {
    std::size_t next = 0;
    for (const Token& wanted : tokens_of(form)) {
        while (next < tokens.size() && (tokens[next].text == "in" || tokens[next].text == "const")) ++next;
        const bool any_name = wanted.text == "v" || wanted.text == "s" || wanted.text == "color";
        if (next == tokens.size() || (!any_name && tokens[next].text != wanted.text)) return false;
        ++next;
    }
    return true;
}

} // namespace

Result<ShaderFile> read_shader_file(const FileContents& file) {
    Result<std::string> text = gpu::detail::tidy_glsl(file.bytes, file.name);
    if (!text) return text.error();
    ShaderFile read{.name = file.name, .glsl = *std::move(text)};

    struct Hook {
        std::string_view name;
        std::string_view form;
        bool* defined = nullptr;
    };
    const std::array hooks{Hook{"displace", "void displace(inout Vertex v)", &read.has_displace},
                           Hook{"surface", "void surface(inout Surface s)", &read.has_surface},
                           Hook{"finish", "vec4 finish(vec4 color, Surface s)", &read.has_finish}};
    const std::string_view glsl = read.glsl;
    const std::vector<Token> tokens = tokens_of(glsl);
    for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
        const Token& token = tokens[index];
        read.discards = read.discards || token.text == "discard";
        const auto* const hook = std::ranges::find(hooks, token.text, &Hook::name);
        if (hook == hooks.end() || token.depth != 0 || tokens[index + 1].text != "(") continue;
        if (!starts_as(std::span(tokens).subspan(index - 1), hook->form))
            return Error(concat(file.name, ':', 1 + std::ranges::count(glsl.substr(0, token.offset), '\n'), ": '",
                                hook->name, "' must have the form '", hook->form, "'"));
        *hook->defined = true;
    }
    if (!read.has_displace && !read.has_surface && !read.has_finish)
        return Error(concat(file.name, ":1: there is no function '", hooks[0].form, "', '", hooks[1].form, "' or '",
                            hooks[2].form, "'"));
    return read;
}

} // namespace weft::detail::draw3d
