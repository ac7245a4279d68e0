#include "quad_batch.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace weft::detail {
namespace {

// The numbers of shapes and text sit in a table, not in the vertices, so that sprites do not pay for them.
constexpr std::size_t style_table_width = 256;
constexpr std::uint32_t indices_per_quad = 6;

constexpr std::string_view vertex_stage = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 source;
layout(location = 2) in vec4 color;
layout(location = 3) in uint style;
uniform sampler2D styles;
uniform vec2 to_clip;
out vec2 at;
flat out vec4 tint;
flat out vec4 numbers;
flat out uint fill;

void main() {
    int index = int(style >> 2u);
    numbers = texelFetch(styles, ivec2(index & 255, index >> 8), 0);
    fill = style & 3u;
    at = source;
    tint = color;
    gl_Position = vec4(position * to_clip - sign(to_clip), 0.0, 1.0);
}
)";

constexpr std::string_view fragment_stage = R"(
uniform sampler2D atlas;
uniform vec2 texel_size;
in vec2 at;
flat in vec4 tint;
flat in vec4 numbers;
flat in uint fill;
out vec4 result;

const uint region = 1u, box = 2u, glyph = 3u;

// How much of a pixel is covered by a band that runs inward from an edge this far away.
float band(float outside, float width) {
    return clamp(0.5 - outside, 0.0, 1.0) - clamp(0.5 - outside - width, 0.0, 1.0);
}

void main() {
    vec4 texel = textureLod(atlas, (fill == region ? clamp(at, numbers.xy, numbers.zw) : at) * texel_size, 0.0);
    if (fill == box) {
        vec2 past = abs(at) - numbers.xy + numbers.z;
        texel = vec4(band(length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - numbers.z, numbers.w));
    } else if (fill == glyph) {
        texel = vec4(band(texel.r * numbers.x - numbers.y, 2.0 * numbers.y));
    }
    result = texel * tint;
}
)";

gpu::Texture make_style_table(const gpu::Device& device, std::size_t rows) {
    return {device, {style_table_width, static_cast<int>(rows)}, {.format = gpu::Format::Rgba32Float}};
}

} // namespace

Result<gpu::Shader> QuadBatch::compile_shader(const gpu::Device& device) {
    constexpr std::array samplers{"atlas", "styles"};
    return gpu::Shader::compile(
        device,
        {.name = "the canvas shader", .vertex = vertex_stage, .fragment = fragment_stage, .samplers = samplers});
}

gpu::Mesh QuadBatch::make_mesh(const gpu::Device& device) {
    constexpr std::array attributes{gpu::Attribute{gpu::AttributeType::Vec2, offsetof(Vertex, position)},
                                    gpu::Attribute{gpu::AttributeType::Vec2, offsetof(Vertex, source)},
                                    gpu::Attribute{gpu::AttributeType::Color, offsetof(Vertex, color)},
                                    gpu::Attribute{gpu::AttributeType::Uint, offsetof(Vertex, style)}};
    return {device, sizeof(Vertex), attributes};
}

QuadBatch::QuadBatch(const gpu::Device& device, gpu::Shader shader)
    : device_(device), shader_(std::move(shader)), mesh_(make_mesh(device)), style_table_(make_style_table(device, 1)) {
}

void QuadBatch::begin(gpu::Region viewport, std::size_t most_quads) {
    vertices_ = mesh_.map_vertices(most_quads * quad_bytes);
    viewport_ = viewport;
    view_size_ = to_vec2(viewport.size);
    count_ = 0;
    styles_.clear();
    runs_.assign(1, {});
}

Style QuadBatch::add_style(Fill fill, Vec4 numbers) {
    if (styles_.empty() || styles_.back() != numbers) styles_.push_back(numbers);
    return static_cast<Style>((styles_.size() - 1) << 2U | static_cast<std::size_t>(fill));
}

void QuadBatch::switch_to(const gpu::Texture* texture) {
    if (runs_.back().texture == nullptr)
        runs_.back().texture = texture;
    else
        runs_.push_back({texture, count_});
}

void QuadBatch::upload_indices() {
    if (count_ * indices_per_quad <= mesh_.index_count()) return;
    const std::size_t quads = std::bit_ceil(count_);
    std::vector<std::uint32_t> indices;
    indices.reserve(quads * indices_per_quad);
    for (std::uint32_t first = 0; first < quads * 4; first += 4)
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) indices.push_back(first + corner);
    mesh_.set_indices(indices);
}

void QuadBatch::upload_styles() {
    const std::size_t rows = (styles_.size() + style_table_width - 1) / style_table_width;
    if (rows == 0) return;
    if (rows > static_cast<std::size_t>(style_table_.size().y))
        style_table_ = make_style_table(device_, std::bit_ceil(rows));
    styles_.resize(rows * style_table_width);
    style_table_.write({{}, {style_table_width, static_cast<int>(rows)}}, std::as_bytes(std::span(styles_)));
}

RenderStats QuadBatch::draw(const gpu::Target* target) {
    mesh_.unmap_vertices();
    if (count_ == 0) return {};
    upload_styles();
    upload_indices();
    shader_.set("to_clip", Vec2{2, target == nullptr ? -2.0F : 2.0F} / view_size_);

    const std::uint64_t calls_before = device_.draw_calls();
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const auto [texture, first] = runs_[i];
        const std::size_t end = i + 1 < runs_.size() ? runs_[i + 1].first : count_;
        if (texture != nullptr) shader_.set("texel_size", Vec2{1, 1} / to_vec2(texture->size()));
        const std::array<const gpu::Texture*, 2> textures{texture, &style_table_};
        device_.draw(shader_, mesh_,
                     {.target = target,
                      .viewport = viewport_,
                      .textures = textures,
                      .first_index = static_cast<std::uint32_t>(first) * indices_per_quad,
                      .index_count = static_cast<std::uint32_t>(end - first) * indices_per_quad});
    }
    return {.draw_calls = device_.draw_calls() - calls_before, .quads = count_};
}

} // namespace weft::detail
