// A picture made with the GPU layer alone: two squares that pass through each other, one of them glowing.
#include <weft/gpu.hpp>

#include <array>

namespace gpu = weft::gpu;

constexpr auto vertex_stage = R"(
layout(location = 0) in vec2 corner;
uniform mat4 to_clip;
void main() { gl_Position = to_clip * vec4(corner, 0.0, 1.0); })";
constexpr auto fragment_stage = R"(
uniform vec3 light;
out vec4 result;
void main() { result = vec4(light, 1.0); })";

int main() {
    const auto window = weft::Window::open({.hidden = true}).value();
    gpu::Device device(window);
    auto shader = gpu::Shader::compile(device, {.vertex = vertex_stage, .fragment = fragment_stage}).value();

    gpu::Mesh square(device, sizeof(weft::Vec2), std::array{gpu::Attribute{gpu::AttributeType::Vec2}});
    constexpr std::array<weft::Vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    square.set_vertices(std::as_bytes(std::span(corners)));
    square.set_indices(std::array{0U, 1U, 2U, 0U, 2U, 3U});

    const gpu::Region all{{}, {400, 400}};
    const gpu::Target scene(device, all.size,
                            {.color = device.light_format(), .depth = gpu::DepthBuffer::Hidden, .samples = 4});
    device.clear(&scene, all, weft::Vec4{0.01F, 0.02F, 0.05F, 1});
    const weft::Mat4 camera = weft::Mat4::scaling({1, gpu::clip_up(&scene), 1}) *
                              weft::Mat4::perspective(0.8F, 1, 0.1F, 20) * weft::Mat4::look_at({0, 2, 4}, {});
    for (const auto& [angle, light] : {std::pair{0.6F, weft::Vec3{4, 1.5F, 0.2F}}, {-0.6F, {0.1F, 0.3F, 0.6F}}}) {
        shader.set("to_clip", camera * weft::Mat4::rotation(weft::Quat::from_axis_angle({0, 1, 0}, angle)));
        shader.set("light", light);
        device.draw(shader, square,
                    {.target = &scene, .viewport = all, .depth = {gpu::DepthTest::Less, true}, .index_count = 6});
    }
    device.resolve(scene);

    const gpu::Target shown(device, all.size);
    gpu::PostChain chain(device);
    chain.begin(scene.texture(), {&shown, all}, 2);
    chain.apply(weft::Bloom{.threshold = 1, .intensity = 0.3F});
    chain.apply(gpu::ToneMap{});
    weft::save_png(device.read(&shown), "squares.png").value();
}
