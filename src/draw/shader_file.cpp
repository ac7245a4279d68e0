#include "shader_file.hpp"

#include "quad_shader.hpp"

#include <weft/core/text.hpp>
#include <weft/gpu/detail/glsl_file.hpp>
#include <weft/gpu/post_chain.hpp>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

// The engine blends premultiplied colours, but a file sees straight ones, as everywhere else in the interface.
constexpr std::string_view shared_stage = R"(
out vec4 result;

// Added light can be brighter than its alpha, which straight alpha can show only by covering more.
float strength(vec4 color) { return max(max(color.r, color.g), max(color.b, color.a)); }
vec4 straight(vec4 color) { return vec4(color.rgb / max(strength(color), 1e-6), strength(color)); }
vec4 premultiplied(vec4 color) { return vec4(clamp(color.rgb, 0.0, 1.0), 1.0) * clamp(color.a, 0.0, 1.0); }
)";

constexpr std::string_view calls_stage = R"(
bool is_image() { return (style & fill_bits) <= fill_region; }

vec2 image_size() { return form(style, 1).zw; }

vec4 image(vec2 uv) {
    if (uv != clamp(uv, 0.0, 1.0)) return vec4(0.0);
    if (!is_image()) return straight(tint);
    vec4 source = form(style, 1);
    vec2 place = clamp(source.xy + uv * source.zw, numbers.xy, numbers.zw);
    if ((style & sharp_bit) != 0u) place = floor(place) + 0.5;
    return straight(tint * textureLod(atlas, place * texel_size, 0.0));
}

// Where `uv` runs from 0 to 1, in the units of `at`.
vec4 uv_area() {
    uint fill = style & fill_bits;
    if (fill == fill_box) return vec4(-numbers.xy, 2.0 * numbers.xy);
    if (fill >= fill_polygon) return form(style, 3 + int(numbers.x));
    return form(style, fill == fill_mask || fill == fill_solid ? 2 : 1);
}

void main() {
    vec4 area = uv_area();
    vec2 uv = (at - area.xy) / area.zw;
    vec4 plain = quad_color();
    // Shapes and text keep their outlines, whatever the file returns.
    float cover = is_image() ? sign(strength(tint)) : strength(plain) / max(strength(tint), 1e-6);
    result = premultiplied(shade(straight(is_image() ? plain : tint), clamp(uv, 0.0, 1.0))) * cover;
    // This is how a tint says that it adds light.
    if (tint.a == 0.0) result.a = 0.0;
}
)";

constexpr std::string_view post_stage = R"(
uniform sampler2D picture;
in vec2 place;

vec2 image_size() { return vec2(textureSize(picture, 0)); }
vec4 image(vec2 uv) { return straight(textureLod(picture, uv, 0.0)); }

void main() {
    result = premultiplied(shade(image(place), place));
}
)";

constexpr std::string_view own_prefix = "games_own_";
constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// The names that the engine's GLSL declares outside any function.
std::set<std::string_view> global_names(std::string_view glsl) {
    std::set<std::string_view> names;
    int depth = 0;
    bool in_value = false;
    while (!glsl.empty()) {
        const std::size_t length = std::min(glsl.find_first_not_of(word_letters), glsl.size());
        if (glsl.starts_with("//")) {
            glsl.remove_prefix(std::min(glsl.find('\n'), glsl.size()));
        } else if (length > 0) {
            const std::size_t next = glsl.find_first_not_of(' ', length);
            if (depth == 0 && !in_value && next < glsl.size() && glsl.substr(next, 1).find_first_of(";,=([") == 0)
                names.insert(glsl.substr(0, length));
            glsl.remove_prefix(length);
        } else {
            const char mark = glsl.front();
            if (mark == '(' || mark == '{') ++depth;
            if (mark == ')' || mark == '}') --depth;
            if (depth == 0 && (mark == '=' || mark == ',' || mark == ';')) in_value = mark == '=';
            glsl.remove_prefix(1);
        }
    }
    for (const char* shared : {"layout", "shade", "image", "image_size"}) names.erase(shared);
    return names;
}

std::string without_prefix(std::string text) {
    for (std::size_t at = 0; (at = text.find(own_prefix, at)) != std::string::npos;) text.erase(at, own_prefix.size());
    return text;
}

} // namespace

bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && word_letters.find(text[at]) != std::string_view::npos;
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + word.size())) return true;
    return false;
}

Result<ShaderProgram> compile_shader_file(const gpu::Device& device, const FileContents& file, ShaderRole role) {
    Result<std::string> text = gpu::detail::tidy_glsl(file.bytes, file.name);
    if (!text) return text.error();
    if (!has_word(*text, "shade"))
        return Error(concat(file.name, ":1: there is no function 'vec4 shade(vec4 color, vec2 uv)'"));

    const bool post = role == ShaderRole::Post;
    constexpr std::array post_samplers{"picture"};
    const auto samplers = post ? std::span<const char* const>(post_samplers) : quad_samplers;
    const std::string vertex = post ? std::string(gpu::PostChain::vertex_stage) : quad_vertex_stage();
    std::string prelude = concat("vec4 shade(vec4 color, vec2 uv);\n", post ? "" : quad_fragment_library(),
                                 shared_stage, post ? post_stage : calls_stage);

    // GLSL has one namespace, so where the file uses a name of the engine's, such as `tint`, it gets another.
    const std::string engine = concat(vertex, prelude, "uniform vec2 texel;");
    const std::set<std::string_view> taken = global_names(engine);
    for (const std::string_view name : taken) prelude += concat("#define ", name, ' ', own_prefix, name, '\n');

    Result<gpu::Shader> shader = gpu::Shader::compile(
        device,
        {.name = file.name, .vertex = vertex, .fragment = *text, .samplers = samplers, .fragment_prelude = prelude});
    if (!shader) return Error(without_prefix(shader.error().what()));

    std::vector<gpu::UniformSlot> uniforms = shader->uniforms();
    std::erase_if(uniforms, [&](const gpu::UniformSlot& slot) { return taken.contains(slot.name); });
    for (gpu::UniformSlot& slot : uniforms) slot.name = without_prefix(slot.name);
    const auto images = std::ranges::count(uniforms, gpu::UniformSlot::Kind::Sampler, &gpu::UniformSlot::kind);
    if (static_cast<std::size_t>(images) > most_shader_images)
        return Error(concat(file.name, ": samples ", images, " images, and the limit is ", most_shader_images));
    return ShaderProgram{*std::move(shader), std::move(uniforms), *std::move(text), samplers.size()};
}

} // namespace weft::detail
