#pragma once

#include <weft/gpu.hpp>

#include <support/errors.hpp>
#include <support/pixels.hpp>

#include <array>

/// A device with no display, and a square that fills the picture, anticlockwise as it is shown.
class OnGpu : public testing::Test {
protected:
    OnGpu() {
        const std::array<weft::Vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
        sheet.set_vertices(std::as_bytes(std::span(corners)));
        sheet.set_indices(std::array{0U, 1U, 2U, 0U, 2U, 3U});
    }

    /// Shows an expression of `at`, which runs from (0, 0) at the top left to (1, 1).
    weft::gpu::Shader showing(const std::string& expression, std::string_view declarations = {}) {
        constexpr std::string_view vertex = R"(layout(location = 0) in vec2 corner;
            uniform float up, depth, lean;
            out vec2 at;
            void main() {
                at = corner * vec2(0.5, -0.5) + 0.5;
                gl_Position = vec4(corner.x + lean * (corner.y + 1.0), corner.y * up, depth * 2.0 - 1.0, 1.0);
            })";
        const std::string fragment = "in vec2 at; out vec4 result; void main() { result = " + expression + "; }";
        constexpr std::array blocks{"First", "Second"};
        return weft::gpu::Shader::compile(
                   device, {.vertex = vertex, .fragment = fragment, .fragment_prelude = declarations, .blocks = blocks})
            .value();
    }

    void cover(weft::gpu::Shader& shader, weft::gpu::Draw draw, float depth = 0.5F) {
        shader.set("up", weft::gpu::clip_up(draw.target));
        shader.set("depth", depth);
        draw.viewport = {{}, draw.target == nullptr ? window.pixel_size() : draw.target->size()};
        if (draw.vertex_count == 0 && draw.index_count == 0) draw.index_count = 6;
        device.draw(shader, sheet, draw);
    }

    /// One pixel of an expression that samples `image`.
    weft::Color sample(const weft::gpu::Texture& image, const std::string& sampler, const std::string& expression) {
        weft::gpu::Shader shader = showing(expression, "uniform " + sampler + " image;");
        const weft::gpu::Target target(device, {1, 1});
        cover(shader, {.target = &target, .textures = std::array{&image}});
        return device.read(&target).at(0, 0);
    }

    weft::Window window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    weft::gpu::Device device{window};
    weft::gpu::Mesh sheet{device, sizeof(weft::Vec2), std::array{weft::gpu::Attribute{weft::gpu::AttributeType::Vec2}}};
};
