#include "line_painter.hpp"

#include "sky_painter.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace weft::detail::draw3d {
namespace {

constexpr std::string_view stroke_vertex_stage = R"(
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 from; // And the width.
layout(location = 2) in vec3 to;
layout(location = 3) in vec4 color;
uniform vec2 pixels;
out vec2 place;      // Along the line and across it, from its start.
flat out vec2 shape; // Its length and its radius.
flat out vec4 ink;

void main() {
    float span = distance(from.xy, to.xy);
    vec2 along = span > 1e-4 ? (to.xy - from.xy) / span : vec2(1.0, 0.0);
    shape = vec2(span, 0.5 * max(from.w, 1.0));
    ink = vec4(color.rgb, 1.0) * color.a * min(from.w, 1.0);
    place = vec2(max(corner.x, 0.0) * span, 0.0) + corner * (shape.y + 1.0);
    vec2 at = from.xy + along * place.x + vec2(-along.y, along.x) * place.y;
    float depth = span > 1.0 ? mix(from.z, to.z, place.x / span) : min(from.z, to.z);
    gl_Position = vec4(at / pixels * 2.0 - 1.0, clamp(depth, -1.0, 1.0), 1.0);
}
)";

constexpr std::string_view stroke_fragment_stage = R"(
in vec2 place;
flat in vec2 shape;
flat in vec4 ink;
out vec4 result;

void main() {
    float away = length(place - vec2(clamp(place.x, 0.0, shape.x), 0.0));
    result = ink * clamp(shape.y + 0.5 - away, 0.0, 1.0);
}
)";

constexpr std::string_view overlay_vertex_stage = R"(
layout(location = 0) in vec2 corner;
uniform float up;
out vec2 place;

void main() {
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner.x, -up * corner.y, 0.0, 1.0);
}
)";

constexpr std::string_view overlay_fragment_stage = R"(
uniform sampler2D lines;
in vec2 place;
out vec4 result;

void main() { result = texture(lines, place); }
)";

constexpr std::array overlay_samplers{"lines"};

gpu::Mesh stroke_quad(const gpu::Device& device, std::size_t segment_size) {
    using Type = gpu::AttributeType;
    constexpr std::array<gpu::Attribute, 1> of_vertex{{{Type::Vec2, 0}}};
    constexpr std::array<gpu::Attribute, 3> of_segment{{{Type::Vec4, 0}, {Type::Vec3, 16}, {Type::Color, 28}}};
    constexpr std::array<Vec2, 6> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}};
    gpu::Mesh mesh(device, sizeof(Vec2), of_vertex,
                   {.usage = gpu::Usage::Static, .instance_size = segment_size, .instance_attributes = of_segment});
    mesh.set_vertices(std::as_bytes(std::span(corners)));
    return mesh;
}

/// Cuts a line to where `dot(normal, point) + offset` is not negative. Returns whether any is left.
bool cut_line(DVec3& from, DVec3& to, DVec3 normal, double offset) {
    const double first = dot(normal, from) + offset;
    const double second = dot(normal, to) + offset;
    if (first < 0 && second < 0) return false;
    if (first < 0 || second < 0) (first < 0 ? from : to) = lerp(from, to, first / (first - second));
    return true;
}

gpu::Region pixels_around(const Rect& area, IVec2 limit) {
    const IVec2 first = floor_to_int(area.position);
    return gpu::intersection({first, floor_to_int(area.bottom_right()) + IVec2{1, 1} - first}, {{}, limit});
}

} // namespace

LinePainter::LinePainter(const gpu::Device& device)
    : device_(device), quad_(stroke_quad(device, sizeof(Segment))), triangle_(covering_triangle(device)),
      buffer_(device),
      stroke_(gpu::Shader::compile(device, {"the line shader", stroke_vertex_stage, stroke_fragment_stage}).value()),
      overlay_(gpu::Shader::compile(
                   device, {"the line overlay", overlay_vertex_stage, overlay_fragment_stage, overlay_samplers})
                   .value()) {}

std::optional<LinePainter::Segment> LinePainter::project(const LineCall& line, const Viewpoint& view, float scale) {
    const float width = limited(line.options.width * scale, 0, 1024);
    // On the view's axes, with z ahead. In doubles, a line as long as the world is still cut in the right place.
    const auto seen = [&](DVec3 point) {
        const DVec3 offset = point - view.eye;
        return DVec3{dot(offset, to_dvec3(view.right)), dot(offset, to_dvec3(view.up)),
                     dot(offset, to_dvec3(view.forward))};
    };
    DVec3 from = seen(line.from);
    DVec3 to = seen(line.to);
    const bool flat = view.orthographic();
    const float margin = (width + 2) * view.pixel_size();
    const DVec3 half = to_dvec3(Vec3{view.half.x + margin, view.half.y + margin, 0});
    const DVec3 slope = flat ? DVec3{} : half;
    const DVec3 offset = flat ? half : DVec3{};
    if (width == 0 || !cut_line(from, to, {0, 0, 1}, -static_cast<double>(view.camera.near_plane)) ||
        !cut_line(from, to, {0, 0, -1}, static_cast<double>(view.camera.far_plane)) ||
        !cut_line(from, to, {1, 0, slope.x}, offset.x) || !cut_line(from, to, {-1, 0, slope.x}, offset.x) ||
        !cut_line(from, to, {0, 1, slope.y}, offset.y) || !cut_line(from, to, {0, -1, slope.y}, offset.y))
        return std::nullopt;

    // A line that lies on a surface is brought forward by a few of its widths, or half of it would sink in.
    const float lift = 3 * std::max(width, 1.0F) * view.pixel_size();
    const auto placed = [&](DVec3 point) {
        const Vec3 at = to_vec3(point);
        const Vec2 across = Vec2{at.x, -at.y} / view.half / (flat ? 1 : at.z);
        const Vec2 pixel = (across + Vec2{1, 1}) * to_vec2(view.size) / 2;
        const float depth = flat ? at.z - lift : at.z * (1 - std::min(lift, 0.05F));
        return Vec3{pixel.x, pixel.y, view.projection.transform_point({0, 0, -depth}).z};
    };
    const Segment segment{placed(from), width, placed(to), line.options.color};
    if (!is_finite(segment.from) || !is_finite(segment.to)) return std::nullopt;
    return segment;
}

void LinePainter::draw(std::span<const LineCall> lines, const Viewpoint& view, float scale, const gpu::Target& scene,
                       const gpu::PostChain::Output& output) {
    segments_.clear();
    Rect inked;
    for (const bool on_top : {false, true}) {
        for (const LineCall& line : lines) {
            std::optional<Segment> segment = line.options.on_top == on_top ? project(line, view, scale) : std::nullopt;
            if (!segment) continue;
            auto& [from, width, to, color] = *segment;
            if (on_top) from.z = to.z = -1;
            inked = enclosing(inked, Rect::from_corners({from.x, from.y}, {to.x, to.y}).grown(width / 2 + 2));
            segments_.push_back(*segment);
        }
    }
    if (segments_.empty()) return;

    // Only the part that has lines is cleared and copied, since an outline around one thing is the usual case.
    inked = intersection(inked, Rect{{}, to_vec2(scene.size())});
    device_.clear(&scene, pixels_around(inked.grown(4 + 2 * scale), scene.size()), colors::transparent);
    buffer_.set(std::as_bytes(std::span(segments_)));
    stroke_.set("pixels", to_vec2(scene.size()));
    device_.draw(stroke_, quad_,
                 {.target = &scene,
                  .viewport = {{}, scene.size()},
                  .depth = {.test = gpu::DepthTest::LessOrEqual},
                  .vertex_count = 6,
                  .instances = &buffer_,
                  .instance_count = static_cast<std::uint32_t>(segments_.size())});
    device_.resolve(scene);
    lay_over(scene, inked, output);
}

void LinePainter::lay_over(const gpu::Target& scene, const Rect& inked, const gpu::PostChain::Output& output) {
    const Vec2 stretch = to_vec2(output.viewport.size) / to_vec2(scene.size());
    gpu::Region clip = pixels_around({inked.position * stretch, inked.size * stretch}, output.viewport.size);
    clip.position += output.viewport.position;
    const std::array textures{&scene.texture()};
    overlay_.set("up", gpu::clip_up(output.target));
    device_.draw(
        overlay_, triangle_,
        {.target = output.target, .viewport = output.viewport, .clip = clip, .textures = textures, .vertex_count = 3});
}

} // namespace weft::detail::draw3d
