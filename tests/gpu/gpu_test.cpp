#include <weft/gpu.hpp>

#include <support/errors.hpp>
#include <support/pixels.hpp>

#include <array>

namespace {

namespace gpu = weft::gpu;
using support::blue, support::error_from, support::green, support::mentions, support::red, weft::Vec2;

constexpr std::string_view vertex_stage = R"(layout(location = 0) in vec2 corner;
out vec2 at;
void main() { at = corner; gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); })";
constexpr std::string_view fragment_stage = R"(uniform sampler2D image;
uniform float gain;
in vec2 at;
out vec4 result;
void main() { result = texture(image, at) * gain; })";

weft::Window hidden_window() {
    return weft::Window::open({.size = {8, 8}, .hidden = true}).value();
}

gpu::Mesh square(const gpu::Device& device) {
    gpu::Mesh mesh(device, sizeof(Vec2), std::array{gpu::Attribute{gpu::AttributeType::Vec2, 0}});
    const std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    mesh.set_vertices(std::as_bytes(std::span(corners)));
    mesh.set_indices(std::array{0U, 1U, 2U, 0U, 2U, 3U});
    return mesh;
}

class Gpu : public testing::Test {
protected:
    weft::Window window = hidden_window();
    gpu::Device device{window};
};

TEST_F(Gpu, ATextureDrawnIntoATargetReadsBackTheSameWayUp) {
    weft::Image image({2, 2}, red);
    image.at(1, 0) = green;
    image.at(0, 1) = blue;
    gpu::Texture written(device, {2, 2});
    written.write({{}, {2, 2}}, std::as_bytes(image.pixels()));
    gpu::Texture copied(device, {2, 2});
    copied.copy_from(written);

    auto shader = gpu::Shader::compile(device, {.vertex = vertex_stage, .fragment = fragment_stage}).value();
    shader.set("gain", 1.0F);
    const gpu::Target target(device, {2, 2});
    const std::array<const gpu::Texture*, 1> textures{&copied};
    device.draw(shader, square(device),
                {.target = &target, .viewport = {{}, {2, 2}}, .textures = textures, .index_count = 6});
    EXPECT_EQ(device.read(&target), image);
    EXPECT_EQ(device.draw_calls(), 1U);
}

TEST_F(Gpu, RegionsOfTheWindowCountFromItsTopLeft) {
    device.clear(nullptr, {{}, {8, 8}}, blue);
    device.clear(nullptr, {{1, 0}, {3, 2}}, red);
    EXPECT_EQ(support::ink_bounds(device.read(nullptr), blue), (weft::Rect{{1, 0}, {3, 2}}));
}

TEST_F(Gpu, ABrokenShaderNamesItselfTheStageAndTheLine) {
    const auto broken =
        gpu::Shader::compile(device, {.name = "glow", .vertex = vertex_stage, .fragment = "\n\nvoid main() { oops; }"});
    EXPECT_THAT(broken.error().what(), mentions("glow:3: error", "oops"));
    const auto unlinked = gpu::Shader::compile(device, {.vertex = vertex_stage, .fragment = "void other() {}"});
    EXPECT_THAT(unlinked.error().what(), mentions("do not link", "main"));
}

TEST_F(Gpu, MisuseThrowsBeforeTheDriverSeesIt) {
    gpu::Texture texture(device, {2, 2});
    const std::array<std::byte, 4> pixel{};
    EXPECT_THAT(error_from([&] { gpu::Texture(device, {0, 2}); }), mentions("0 x 2"));
    EXPECT_THAT(error_from([&] { texture.write({{2, 0}, {1, 1}}, pixel); }), mentions("not inside"));
    EXPECT_THAT(error_from([&] { texture.write({{}, {2, 2}}, pixel); }), mentions("16 bytes, not 4"));
    EXPECT_THAT(error_from([&] { texture.copy_from(gpu::Texture(device, {3, 1})); }), mentions("at least as large"));
    const auto shader = gpu::Shader::compile(device, {.vertex = vertex_stage, .fragment = fragment_stage}).value();
    EXPECT_THAT(error_from([&] { device.draw(shader, square(device), {.index_count = 9}); }), mentions("runs past"));
    gpu::Mesh mapped = square(device);
    EXPECT_EQ(mapped.map_vertices(100).size(), 100U);
    EXPECT_THAT(error_from([&] { device.draw(shader, mapped, {}); }), mentions("unmap_vertices"));
}

TEST_F(Gpu, TwoDevicesKeepApartAndOutliveTheirWindows) {
    const gpu::Target mine(device, {1, 1});
    gpu::Device other(hidden_window());
    const gpu::Target theirs(other, {1, 1});
    device.clear(&mine, {{}, {1, 1}}, red);
    other.clear(&theirs, {{}, {1, 1}}, green);
    EXPECT_EQ(device.read(&mine).at(0, 0), red);
    EXPECT_EQ(other.read(&theirs).at(0, 0), green);
    EXPECT_THAT(error_from([&] { (void)other.read(&mine); }), mentions("other than the one that made it"));
}

} // namespace
