#include "quad_shader.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

static_assert(quad_table_width == 1024, "`cell` has the width built in");
static_assert(quads_per_instance == 128, "the vertex stage has the count built in");

constexpr std::string_view common = R"(
uniform sampler2D forms;
const uint fill_image = 0u, fill_region = 1u, fill_mask = 2u, fill_solid = 3u, fill_box = 4u, fill_glyph = 5u;
const uint fill_polygon = 6u, fill_bits = 7u, sharp_bit = 8u;

ivec2 cell(int index) { return ivec2(index & 1023, index >> 10); }
vec4 form(uint style, int part) { return texelFetch(forms, cell(int(style >> 4u) + part), 0); }
)";

// Vertices are not stored: each finds its quad by its number. The last instance's spare quads have no area.
constexpr std::string_view vertex_stage = R"(
uniform highp usampler2D quads;
uniform vec2 to_clip;
uniform vec2 first_and_last;
out vec2 at;
flat out vec4 numbers;
flat out uint style;

void main() {
    int number = int(first_and_last.x) + gl_InstanceID * 128 + (gl_VertexID >> 2);
    int last = int(first_and_last.y);
    uvec4 quad = texelFetch(quads, cell(min(number, last)), 0);
    vec2 corner = number <= last ? vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) : vec2(0.0);
    style = quad.w;
    vec4 sides = form(style, 0);
    vec4 source = form(style, 1);
    vec2 inset = min(source.zw * 0.5, 0.5);
    bool image = (style & fill_bits) == fill_image || (style & fill_bits) == fill_mask;
    numbers = image ? vec4(source.xy + inset, source.xy + source.zw - inset) : form(style, image ? 1 : 2);
    // Where there is no blurring, an edge that runs through a pixel's centre must fall clearly to one side.
    at = source.xy + source.zw * corner + ((style & sharp_bit) != 0u ? 1.0 / 128.0 : 0.0);
    tint = vec4(uvec4(quad.z) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
    vec2 position = uintBitsToFloat(quad.xy) + sides.xy * corner.x + sides.zw * corner.y;
    gl_Position = vec4(position * to_clip - sign(to_clip), 0.0, 1.0);
}
)";

constexpr std::string_view fragment_library = R"(
uniform sampler2D atlas;
uniform vec2 texel_size;
in vec2 at;
flat in vec4 tint;
flat in vec4 numbers;
flat in uint style;

// How much of a pixel is covered by a band that runs inward from an edge this far away.
float band(float outside, float width) {
    return clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - width, 0.0, 1.0);
}

float box_cover() {
    vec2 past = abs(at) - numbers.xy + numbers.z;
    return band(length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - numbers.z, numbers.w);
}

// The nearest edge decides, so a pixel that several cover is still covered once.
float path_cover(bool polygon) {
    int count = int(numbers.x);
    float outside = 1e9;
    bool inside = false;
    for (int i = 0; i < count; ++i) {
        vec4 edge = form(style, 3 + i);
        vec2 along = edge.zw - edge.xy;
        vec2 from = at - edge.xy;
        float span = max(length(along), 1e-6);
        float ahead = dot(from, along) / span;
        float aside = along.x * from.y - along.y * from.x;
        float away = length(from - along * clamp(ahead / span, 0.0, 1.0));
        if (polygon) {
            if ((edge.y > at.y) != (edge.w > at.y) && (aside > 0.0) == (along.y > 0.0)) inside = !inside;
        } else {
            away -= numbers.y;
            if (i == 0 && numbers.z > 0.0) away = max(away, -ahead);
            if (i == count - 1 && numbers.w > 0.0) away = max(away, ahead - span);
        }
        outside = min(outside, away);
    }
    return polygon ? band(inside ? -outside : outside, numbers.y) : clamp(0.5 - outside, 0.0, 1.0);
}

vec4 quad_color() {
    uint fill = style & fill_bits;
    bool sharp = (style & sharp_bit) != 0u;
    if (!knows_shapes || fill <= fill_mask || fill == fill_glyph) {
        bool glyph = knows_shapes && fill == fill_glyph;
        vec2 place = glyph ? at : clamp(at, numbers.xy, numbers.zw);
        vec4 texel = textureLod(atlas, (sharp && !glyph ? floor(place) + 0.5 : place) * texel_size, 0.0);
        return glyph ? tint * band(texel.r * numbers.x - numbers.y, 2.0 * numbers.y) : tint * texel;
    }
    float cover = 1.0;
    if (fill == fill_box) cover = box_cover();
    if (knows_paths && fill >= fill_polygon) cover = path_cover(fill == fill_polygon);
    return tint * (sharp ? step(0.5, cover) : cover);
}
)";

constexpr std::string_view whole_image_fragment = R"(
uniform sampler2D atlas;
uniform vec2 texel_size;
in vec2 at;
in vec4 tint;

vec4 quad_color() { return tint * textureLod(atlas, at * texel_size, 0.0); }
)";

} // namespace

std::string quad_vertex_stage(Repertoire repertoire) {
    // Mesa fills no rectangles for a fragment stage that has a flat input.
    return concat(common, repertoire == Repertoire::WholeImages ? "" : "flat ", "out vec4 tint;", vertex_stage);
}

std::string quad_fragment_library(Repertoire repertoire) {
    if (repertoire == Repertoire::WholeImages) return std::string(whole_image_fragment);
    const auto knows = [&](Repertoire least) { return repertoire >= least ? "true" : "false"; };
    return concat("const bool knows_shapes = ", knows(Repertoire::Shapes), ", knows_paths = ", knows(Repertoire::Paths),
                  ";", common, fragment_library);
}

Result<gpu::Shader> compile_quad_shader(const gpu::Device& device, Repertoire repertoire) {
    const std::string vertex = quad_vertex_stage(repertoire);
    const std::string fragment =
        concat(quad_fragment_library(repertoire), "out vec4 result;\nvoid main() { result = quad_color(); }\n");
    return gpu::Shader::compile(
        device, {.name = "the canvas shader", .vertex = vertex, .fragment = fragment, .samplers = quad_samplers});
}

} // namespace weft::detail
