#include "on_gpu.hpp"

#include <cstddef>

namespace {

namespace gpu = weft::gpu;
using support::blue, support::error_from, support::green, support::is_close_to, support::mentions, support::red;
using weft::Color, weft::Vec2, weft::Vec3, weft::Vec4;

template <class Item, std::size_t Count>
std::span<const std::byte> bytes_in(const std::array<Item, Count>& items) {
    return std::as_bytes(std::span(items));
}

using Textures = OnGpu;

TEST_F(Textures, AnSrgbOneIsReadAsLight) {
    gpu::Texture texture(device, {1, 1}, {.format = gpu::Format::Srgba8});
    texture.write({{}, {1, 1}}, bytes_in(std::array{Color{188, 0, 255, 188}}));
    EXPECT_THAT(sample(texture, "sampler2D", "texture(image, at)"), is_close_to({128, 0, 255, 188}));
}

TEST_F(Textures, EachLayerHasMipmapsOfItsOwn) {
    gpu::Texture array(device, {2, 1}, {.mipmaps = gpu::Mipmaps::Linear, .anisotropy = 1000, .layers = 2});
    EXPECT_EQ(array.levels(), 2);
    array.write({{}, {2, 1}}, bytes_in(std::array{green, green}));
    array.write({{}, {2, 1}}, bytes_in(std::array{red, blue}), {.layer = 1});
    array.make_mipmaps();
    const std::string smallest = "texelFetch(image, ivec3(0, 0, 1), 1)";
    EXPECT_THAT(sample(array, "sampler2DArray", smallest), is_close_to({128, 0, 128, 255}));
    array.write({{}, {1, 1}}, bytes_in(std::array{red}), {.layer = 1, .level = 1});
    EXPECT_EQ(sample(array, "sampler2DArray", smallest), red);
    EXPECT_EQ(sample(array, "sampler2DArray", "texture(image, vec3(at * 64.0, 0))"), green);

    const std::array pair{red, red};
    EXPECT_THAT(error_from([&] { array.write({{}, {2, 1}}, bytes_in(pair), {.layer = 2}); }), mentions("no layer 2"));
    EXPECT_THAT(error_from([&] { array.write({{}, {2, 1}}, bytes_in(pair), {.level = 1}); }), mentions("not inside"));
    EXPECT_THAT(error_from([&] { gpu::Texture(device, {1, 1}, {.layers = 1 << 20}); }), mentions("layers", "limit"));
}

TEST_F(Textures, EachAxisWrapsInItsOwnWay) {
    gpu::Texture texture(
        device, {2, 2},
        {.filter = weft::ImageFilter::Nearest, .wrap_u = gpu::Wrap::Repeat, .wrap_v = gpu::Wrap::Mirror});
    texture.write({{}, {2, 2}}, bytes_in(std::array{red, green, blue, weft::colors::white}));
    EXPECT_EQ(sample(texture, "sampler2D", "texture(image, vec2(1.25, 1.25))"), blue);
    EXPECT_EQ(sample(texture, "sampler2D", "texture(image, vec2(1.75, 1.75))"), green);
}

using Inputs = OnGpu;

TEST_F(Inputs, InstancesComeFromAnyPlaceInASharedBuffer) {
    struct Column {
        std::array<std::int16_t, 2> place;
        Color color;
    };
    constexpr std::array fields{gpu::Attribute{gpu::AttributeType::Shorts2, offsetof(Column, place)},
                                gpu::Attribute{gpu::AttributeType::Color, offsetof(Column, color)}};
    gpu::Mesh mesh(device, 4, std::array{gpu::Attribute{gpu::AttributeType::Bytes4}},
                   {.usage = gpu::Usage::Static, .instance_size = sizeof(Column), .instance_attributes = fields});
    mesh.set_vertices(bytes_in(std::array<Color, 3>{{{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 200, 0, 0}}}));
    gpu::Buffer columns(device);
    columns.set(bytes_in(std::array<Column, 3>{{{{-2, 0}, red}, {{-1, 0}, red}, {{1, 0}, blue}}}));
    columns.write(sizeof(Column) + offsetof(Column, color), bytes_in(std::array{green}));

    const gpu::ShaderSource source{
        .vertex = "void main() { tint = color; gl_Position = vec4(vec2(ivec2(corner.xy) + place) / 2.0, 0, 1); "
                  "gl_Position.y -= 1.0; }",
        .fragment = "in vec4 tint; out vec4 result; void main() { result = tint; }",
        .vertex_prelude = "layout(location = 0) in uvec4 corner; layout(location = 1) in ivec2 place; "
                          "layout(location = 2) in vec4 color; out vec4 tint;"};
    const gpu::Shader shader = gpu::Shader::compile(device, source).value();
    const gpu::Target target(device, {4, 1});
    gpu::Draw draw{.target = &target, .viewport = {{}, {4, 1}}, .vertex_count = 3};
    EXPECT_THAT(error_from([&] { device.draw(shader, mesh, draw); }), mentions("without Draw::instances"));
    draw.instances = &columns;
    draw.first_instance = 1;
    draw.instance_count = 2;
    device.draw(shader, mesh, draw);
    const weft::Image image = device.read(&target);
    EXPECT_THAT(image.pixels(), testing::ElementsAre(Color{0, 0, 0, 0}, green, Color{0, 0, 0, 0}, blue));

    draw.first_instance = 2;
    EXPECT_THAT(error_from([&] { device.draw(shader, mesh, draw); }), mentions("2 instances from 2 runs past"));
    draw.vertex_count = 4;
    EXPECT_THAT(error_from([&] { device.draw(shader, mesh, draw); }), mentions("4 vertices from 0 runs past"));
    EXPECT_THAT(error_from([&] { columns.write(21, bytes_in(std::array{red})); }), mentions("not inside", "24"));
    EXPECT_THAT(error_from([&] { gpu::Mesh(device, 6, fields); }), mentions("not inside a vertex of 6"));
}

TEST_F(Inputs, SharedIndicesStandInForAMeshsOwnForOneDraw) {
    gpu::IndexBuffer upper_left(device);
    upper_left.set(std::array<std::uint16_t, 6>{0, 0, 0, 0, 2, 3});
    const gpu::Target target(device, {4, 4});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    cover(reds, {.target = &target, .indices = &upper_left, .first_index = 3, .index_count = 3});
    EXPECT_EQ(device.read(&target).at(0, 0), red);
    EXPECT_EQ(device.read(&target).at(3, 3).a, 0);
    cover(reds, {.target = &target});
    EXPECT_EQ(device.read(&target).at(3, 3), red);
}

TEST_F(Inputs, SomeVerticesCanBeChangedAndDrawnAsLines) {
    sheet.write_vertices(sizeof(Vec2), bytes_in(std::array{Vec2{-1, 0.25F}, Vec2{1, 0.25F}}));
    const gpu::Target target(device, {4, 4});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    cover(reds, {.target = &target, .topology = gpu::Topology::Lines, .first_vertex = 1, .vertex_count = 2});
    EXPECT_EQ(support::ink_bounds(device.read(&target), {0, 0, 0, 0}), (weft::Rect{{0, 1}, {4, 1}}));
}

TEST_F(Inputs, UniformsOfEveryKindAndBlocksReachTheShader) {
    gpu::Shader shader =
        showing("vec4((turn * vec4(along, 1)).x, float(count + cell.z) * scale, list[1].y, b.x - a.x)",
                "uniform mat4 turn; uniform vec3 along; uniform int count; uniform ivec3 cell;"
                "uniform float scale; uniform vec4 list[2];"
                "layout(std140) uniform Second { vec4 b; }; layout(std140) uniform First { vec4 a; };");
    gpu::Shader other = showing("vec4(scale)", "uniform float scale;");
    shader.set("turn", weft::Mat4::translation({5, 0, 0}));
    shader.set("along", Vec3{2, 0, 0});
    shader.set("count", 3);
    shader.set("cell", weft::IVec3{0, 0, 4});
    other.set("scale", 100);
    shader.set("scale", 2);
    shader.set("list", std::array{Vec4{}, Vec4{0, 9, 0, 0}, Vec4{}});
    shader.set("unused", 1.0F);
    gpu::Buffer first(device);
    gpu::Buffer second(device);
    first.set(bytes_in(std::array{Vec4{1, 0, 0, 0}}));
    second.set(bytes_in(std::array{Vec4{21, 0, 0, 0}}));

    const gpu::Target target(device, {1, 1}, {.color = gpu::Format::Rgba32Float});
    const std::array<const gpu::Buffer*, 2> blocks{&first, &second};
    cover(shader, {.target = &target, .blend = gpu::Blend::Replace, .blocks = blocks});
    EXPECT_EQ(device.read_floats(target).at(0), (Vec4{7, 14, 9, 20}));
}

} // namespace
