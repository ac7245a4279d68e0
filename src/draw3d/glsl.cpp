#include "glsl.hpp"

namespace weft::detail::draw3d::glsl {

const std::string_view common = R"(
struct weft_Lamp {
    vec4 position; // And 1 over its range squared.
    vec4 light;    // And its cone's scale.
    vec4 axis;     // And its cone's offset.
};

layout(std140) uniform weft_Frame {
    vec3 eye;           float seconds;
    vec3 forward;       float orthographic;
    vec3 to_sun;        float sun_size;
    vec3 sun_light;     float moon;
    vec3 sun_disc;      float dusk;
    vec3 sun_halo;      float pixel_size;
    vec3 zenith;        float stars;
    vec3 horizon;       float clouds;
    vec3 ground;        float ground_shown;
    vec3 ambient_above; float reflection;
    vec3 ambient_below; int lamp_count;
    vec4 fog_color;
    float fog_start;    float fog_rate;    vec2 cloud_drift;
    mat4 to_shadow;
    mat4 cascades;
    vec4 cascade_ends;
    float cascade_count; float shadow_size; float air_light; float padding;
    weft_Lamp lamps[64];
} frame;

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 local;
};

struct Surface {
    vec4 color;
    vec3 normal;
    float roughness;
    float metalness;
    vec3 glow;
    float occlusion;
    float sky_light;
    vec3 added_light;

    vec3 position;
    vec3 local;
    vec2 uv;
    vec2 pixel;
    vec3 offset;
    vec3 to_eye;
    vec3 plain_normal;
};

float seconds;
vec4 parameters;

float weft_saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 weft_unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

vec3 from_srgb(vec3 color) {
    return mix(pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), color / 12.92, step(color, vec3(0.04045)));
}

// In whole numbers, since a hash made of sines differs from one GPU to the next.
uint weft_hash(ivec2 cell) {
    uint bits = uint(cell.x & 255) * 0x9e3779b1u + uint(cell.y & 255) * 0x85ebca77u + 0x165667b1u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return (bits ^ (bits >> 13)) * 0x297a2d39u;
}

float weft_chance(ivec2 cell) { return float(int(weft_hash(cell) >> 8)) / 16777216.0; }

float value_noise(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 t = fract(at);
    t = t * t * (3.0 - 2.0 * t);
    return mix(mix(weft_chance(cell), weft_chance(cell + ivec2(1, 0)), t.x),
               mix(weft_chance(cell + ivec2(0, 1)), weft_chance(cell + ivec2(1, 1)), t.x), t.y);
}
)";

const std::string_view vertex_library = R"(
uniform mat4 weft_to_clip;
void displace(inout Vertex vertex);

// For a centroid varying. llvmpipe divides those by the w of the pixel's middle, and dividing by the fourth part undoes
// that. It is 1, in a form that is not folded away.
vec4 weft_weighted(vec3 offset) { return vec4(offset, step(-1e38, offset.x)); }

vec3 weft_place(inout Vertex vertex, vec3 offset, vec4 given) {
    seconds = frame.seconds;
    parameters = given;
    vertex.position = frame.eye + offset;
#ifdef WEFT_DISPLACE_HOOK
    // Only the change is taken, since the offset is the more precise.
    vec3 before = vertex.position;
    displace(vertex);
    offset += vertex.position - before;
#endif
    gl_Position = weft_to_clip * vec4(offset, 1.0);
#ifdef SHADOW_PASS
    gl_Position.z = max(gl_Position.z, -1.0);
#endif
    return offset;
}
)";

const std::string_view fragment_library = R"(
out vec4 weft_result;
void surface(inout Surface s);
vec4 finish(vec4 color, Surface s);

Surface weft_surface(vec3 offset, vec3 normal, vec4 given) {
    seconds = frame.seconds;
    parameters = given;
    vec3 to_eye = frame.orthographic > 0.0 ? -frame.forward : -weft_unit(offset);
    return Surface(vec4(1.0), normal, 1.0, 0.0, vec3(0.0), 1.0, 1.0, vec3(0.0),
                   frame.eye + offset, vec3(0.0), vec2(0.0), gl_FragCoord.xy, offset, to_eye, normal);
}

void weft_paint(Surface s, float cutoff) {
#ifdef WEFT_SURFACE_HOOK
    surface(s);
    s.normal = weft_unit(s.normal);
#endif
#ifdef WEFT_CUTOUT
    if (s.color.a < cutoff) discard;
#endif
#ifndef SHADOW_PASS
#ifdef WEFT_UNLIT
    vec4 color = vec4(s.color.rgb + s.glow, s.color.a);
#else
    vec4 color = vec4(lighting(s), s.color.a);
#endif
#ifdef WEFT_FINISH_HOOK
    color = finish(color, s);
#endif
    // One pixel that is infinite or no number would spread over the picture as it blooms.
    color = clamp(mix(vec4(0.0), color, greaterThan(color, vec4(0.0))), vec4(0.0), vec4(vec3(4096.0), 1.0));
#if defined(WEFT_ADDITIVE)
    weft_result = vec4(color.rgb * color.a * (1.0 - weft_fog(s.offset)), 0.0);
#elif defined(WEFT_BLENDED)
    weft_result = vec4(weft_fogged(color.rgb, s), 1.0) * color.a;
#else
    weft_result = vec4(weft_fogged(color.rgb, s), 1.0);
#endif
#endif
}
)";

} // namespace weft::detail::draw3d::glsl
