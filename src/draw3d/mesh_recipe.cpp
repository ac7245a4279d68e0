#include "mesh_recipe.hpp"

#include <array>

namespace weft::detail::draw3d {
namespace {

constexpr std::string_view mesh_vertex_stage = R"(
layout(location = 0) in vec3 weft_in_position;
layout(location = 1) in vec3 weft_in_normal;
layout(location = 2) in vec2 weft_in_uv;
layout(location = 3) in vec4 weft_in_color;
layout(location = 4) in vec4 weft_in_row_x;
layout(location = 5) in vec4 weft_in_row_y;
layout(location = 6) in vec4 weft_in_row_z;
layout(location = 7) in vec4 weft_in_tint;
layout(location = 8) in vec4 weft_in_glow;
layout(location = 9) in vec4 weft_in_parameters;
layout(location = 10) in vec4 weft_in_light;
layout(location = 11) in vec4 weft_in_rest;

#ifdef WEFT_SURFACE
// Some are taken at the centroid, or a sample at an edge would get values from beyond the triangle.
out vec3 weft_offset; // For derivatives, which the centroid would spoil.
centroid out vec4 weft_inside;
centroid out vec3 weft_normal;
out vec2 weft_uv;
centroid out vec4 weft_color;
out vec3 weft_local;
flat out vec4 weft_glow;
flat out vec4 weft_parameters;
flat out vec4 weft_light;
flat out vec3 weft_rest;
#endif

void main() {
    vec3 x = weft_in_row_x.xyz;
    vec3 y = weft_in_row_y.xyz;
    vec3 z = weft_in_row_z.xyz;
    // Normals take the matrix of cofactors, which even a scale of zero has.
    float handed = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
    vec3 normal = weft_unit(weft_in_normal * mat3(cross(y, z), cross(z, x), cross(x, y))) * handed;
    vec4 color = vec4(from_srgb(weft_in_color.rgb), weft_in_color.a) * weft_in_tint;
    Vertex vertex = Vertex(vec3(0.0), normal, weft_in_uv * weft_in_rest.xy, color, weft_in_position);
    vec3 offset = vec4(weft_in_position, 1.0) * mat3x4(weft_in_row_x, weft_in_row_y, weft_in_row_z);
    offset = weft_place(vertex, offset, weft_in_parameters);
#ifdef WEFT_SURFACE
    weft_offset = offset;
    weft_inside = weft_weighted(offset);
    weft_normal = vertex.normal;
    weft_uv = vertex.uv;
    weft_color = vertex.color;
    weft_local = vertex.local;
    weft_glow = weft_in_glow;
    weft_parameters = weft_in_parameters;
    weft_light = weft_in_light;
    weft_rest = vec3(weft_in_rest.zw, handed);
#endif
}
)";

constexpr std::string_view mesh_fragment_stage = R"(
#ifdef WEFT_SURFACE
in vec3 weft_offset;
centroid in vec4 weft_inside;
centroid in vec3 weft_normal;
in vec2 weft_uv;
centroid in vec4 weft_color;
in vec3 weft_local;
flat in vec4 weft_glow;       // And roughness.
flat in vec4 weft_parameters;
flat in vec4 weft_light;      // And the sky's share.
flat in vec3 weft_rest;       // Metalness, the cutoff, and -1 if it is mirrored.

uniform sampler2D weft_color_map;
uniform sampler2D weft_glow_map;
uniform sampler2D weft_finish_map;
uniform sampler2D weft_normal_map;
uniform vec3 weft_part_glow;

// The tangents come from how the place and the uv change across the pixel. Green points up the image.
vec3 weft_bumped(vec3 normal, vec3 bump) {
    vec3 across = dFdx(weft_offset);
    vec3 down = dFdy(weft_offset);
    vec2 uv_across = dFdx(weft_uv);
    vec2 uv_down = dFdy(weft_uv);
    float turn = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);
    vec3 along_u = (across * uv_down.y - down * uv_across.y) * turn;
    vec3 along_v = (down * uv_across.x - across * uv_down.x) * turn;
    along_u = weft_unit(along_u - normal * dot(normal, along_u));
    along_v = weft_unit(along_v - normal * dot(normal, along_v));
    return weft_unit(along_u * bump.x - along_v * bump.y + normal * bump.z);
}

void main() {
    float weight = 1.0 / weft_inside.w;
    Surface s = weft_surface(weft_inside.xyz * weight, weft_unit(weft_normal * weight), weft_parameters);
    s.position = frame.eye + weft_offset;
    s.color = weft_color * weight;
    s.roughness = weft_glow.w;
    s.metalness = weft_rest.x;
    s.glow = weft_part_glow;
    s.added_light = weft_light.rgb;
    s.sky_light = weft_light.w;
    s.local = weft_local;
    s.uv = weft_uv;
#ifdef WEFT_COLOR_MAP
    vec4 texel = texture(weft_color_map, weft_uv);
#if defined(WEFT_CUTOUT) || defined(WEFT_BLENDED) || defined(WEFT_ADDITIVE)
    texel.rgb /= max(texel.a, 1e-3);
#endif
    s.color *= texel;
#endif
#ifdef WEFT_GLOW_MAP
    s.glow *= texture(weft_glow_map, weft_uv).rgb;
#endif
    s.glow += weft_glow.rgb;
#ifdef WEFT_FINISH_MAP
    vec2 factors = texture(weft_finish_map, weft_uv).gb;
    s.roughness *= factors.x;
    s.metalness *= factors.y;
#endif
#ifdef WEFT_NORMAL_MAP
    s.normal = weft_bumped(s.normal, texture(weft_normal_map, weft_uv).xyz * 2.0 - 1.0);
#endif
    float side = gl_FrontFacing ? weft_rest.z : -weft_rest.z;
    s.normal *= side;
    s.plain_normal *= side;
    weft_paint(s, weft_rest.y);
}
#else
void main() {}
#endif
)";

constexpr std::array mesh_samplers{"weft_color_map", "weft_glow_map", "weft_finish_map", "weft_normal_map"};
constexpr std::array mesh_options{"WEFT_COLOR_MAP", "WEFT_GLOW_MAP", "WEFT_FINISH_MAP", "WEFT_NORMAL_MAP"};

} // namespace

const Recipe mesh_recipe{"the mesh shader", mesh_vertex_stage, mesh_fragment_stage, mesh_samplers, mesh_options};

} // namespace weft::detail::draw3d
