#include "sky_painter.hpp"

#include <array>

namespace weft::detail::draw3d {
namespace {

constexpr std::string_view sky_vertex_stage = R"(
layout(location = 0) in vec2 corner;
uniform vec3 right;
uniform vec3 down;
out vec3 ray;

void main() {
    ray = frame.forward + right * corner.x + down * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
)";

constexpr std::string_view sky_fragment_stage = R"(
in vec3 ray;

void main() { weft_result = vec4(weft_backdrop(normalize(ray), 1.0), 1.0); }
)";

constexpr Recipe sky_recipe{.name = "the sky shader", .vertex = sky_vertex_stage, .fragment = sky_fragment_stage};

} // namespace

gpu::Mesh covering_triangle(const gpu::Device& device) {
    constexpr std::array<gpu::Attribute, 1> layout{{{gpu::AttributeType::Vec2, 0}}};
    constexpr std::array<Vec2, 3> corners{{{-1, -1}, {3, -1}, {-1, 3}}};
    gpu::Mesh mesh(device, sizeof(Vec2), layout, {.usage = gpu::Usage::Static});
    mesh.set_vertices(std::as_bytes(std::span(corners)));
    return mesh;
}

void SkyPainter::draw(const Pass& pass) {
    const Viewpoint& view = *pass.view;
    const Vec2 spread = view.orthographic() ? Vec2{} : view.half;
    gpu::Shader& shader = shaders_->prepare(pass, sky_recipe, {.lit = false});
    shader.set("right", view.right * spread.x);
    shader.set("down", view.up * -spread.y);
    gpu::Draw draw = pass.draw;
    draw.depth = {.test = gpu::DepthTest::LessOrEqual};
    draw.vertex_count = 3;
    device_.draw(shader, triangle_, draw);
}

} // namespace weft::detail::draw3d
