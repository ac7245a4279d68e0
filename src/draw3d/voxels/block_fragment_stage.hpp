#pragma once

#include <string_view>

namespace weft::detail::draw3d {

// `LandLight` does for meshes what `weft_take_land_light` does here.
inline constexpr std::string_view block_fragment_stage = R"(
int block_tile;

#ifdef WEFT_SURFACE
in vec3 weft_offset;
centroid in vec4 weft_inside;
in vec2 weft_uv;
flat in vec4 weft_tile;
flat in vec4 weft_face;
#ifdef SIMPLE_SHADING
in vec3 weft_shade;
#else
in vec2 weft_corner;
flat in vec4 weft_sky;
flat in vec4 weft_torch;
flat in vec4 weft_nook;
#endif
#ifdef WEFT_DISPLACE_HOOK
in vec4 weft_color;
#endif

uniform sampler2DArray weft_tiles;
uniform vec4 weft_chunk;
uniform vec3 weft_eye_cell;
uniform vec3 weft_eye_within;
uniform vec4 weft_block_light; // And how much of it is lost in full sky light.
uniform vec3 weft_block_core;
uniform vec3 weft_darkness;
uniform vec4 weft_parameters;

// A small flame must be the brighter to bloom as much.
#ifdef WEFT_PROPS
const float weft_glow_strength = 6.0;
#else
const float weft_glow_strength = 2.5;
#endif

// Without `shrinks` it keeps to the first level, as what is two texels wide must.
vec4 weft_texel(vec2 uv, bool shrinks) {
#ifdef SIMPLE_SHADING
#ifdef WEFT_PROPS
    return texture(weft_tiles, vec3(uv, weft_tile.z), shrinks ? 0.0 : -16.0);
#else
    return texture(weft_tiles, vec3(uv, weft_tile.z));
#endif
#else
    vec2 across = dFdx(uv) * float(shrinks);
    vec2 down = dFdy(uv) * float(shrinks);
    // Texels are flat squares, filtered only over the one pixel where they meet.
    float side = float(textureSize(weft_tiles, 0).x);
    vec2 seam = floor(uv * side + 0.5);
    uv = (seam + clamp((uv * side - seam) / clamp(fwidth(uv) * side, 1e-4, 1.0), -0.5, 0.5)) / side;
#if !defined(WEFT_DISPLACE_HOOK) && !defined(WEFT_WATER)
    // A sample at an edge is shaded from beyond it, where the tile would start again.
    uv = clamp(uv, vec2(0.0), weft_tile.xy - 0.001);
#endif
    return textureGrad(weft_tiles, vec3(fract(uv), weft_tile.z), across, down);
#endif
}

vec3 weft_land_shade() {
#ifdef SIMPLE_SHADING
    return clamp(weft_shade, 0.0, 1.0);
#else
    // From all four corners, since two triangles would show their diagonal.
    vec2 at = clamp(weft_corner, 0.0, 1.0);
    vec4 weights = vec4(1.0 - at.x, at.x, 1.0 - at.x, at.x) * vec4(1.0 - at.yy, at.yy);
    return vec3(dot(weft_sky, weights), dot(weft_torch, weights), dot(weft_nook, weights));
#endif
}

void weft_take_land_light(inout Surface s, float sky_level, float block_level) {
    float sky = sky_level * sky_level * (0.3 + 0.7 * sky_level);
    // Where no shadow map reaches, the sun goes with the first few levels, which puts shade under trees and roofs.
    float open = weft_saturate(sky_level * 3.4 - 2.4);
    s.sky_light = open * open;
#ifdef WEFT_SHADOWS
    s.sky_light = mix(sky, s.sky_light, smoothstep(0.7, 1.0, dot(s.offset, frame.forward) / frame.cascade_ends.w));
#endif
    float squared = block_level * block_level;
    // It pales towards its source.
    vec3 torch = (weft_block_light.rgb * (0.25 + 0.75 * squared) + weft_block_core * (squared * squared)) * squared;
    // Sunlit land lights the land beside it.
    vec3 bounce = frame.sun_light * (max(frame.to_sun.y, 0.0) * (0.2 - 0.13 * s.normal.y));
    s.added_light = ambient_light(s.normal) * (sky - s.sky_light) + bounce * sky + weft_darkness +
                    torch * (1.0 - weft_block_light.a * sky) * (1.0 - 0.7 * weft_tile.w);
}

#ifdef WEFT_WATER
// The slope of a few waves, each of which fits the land's period and a minute a whole number of times.
vec2 weft_ripples(vec2 world, float footprint) {
    const vec4 wave_x = vec4(11.0, -19.0, 37.0, -53.0) * (6.2831853 / 64.0);
    const vec4 wave_z = vec4(7.0, 14.0, -23.0, -61.0) * (6.2831853 / 64.0);
    float turn = fract(frame.seconds / 60.0) * 6.2831853;
    vec4 phase = wave_x * world.x + wave_z * world.y - vec4(11.0, 15.0, 21.0, 29.0) * turn;
    // Each bends the others, which hides their straight fronts. One that is finer than the pixels is left out.
    vec4 slope = cos(phase + 0.9 * sin(phase.yxxy + 1.7) + 0.6 * sin(phase.zzyz));
    slope *= vec4(0.03, 0.016, 0.008, 0.004) * clamp(1.0 - footprint * vec4(0.5, 1.0, 1.8, 3.2), 0.0, 1.0);
    // The noise repeats every 256 cells, and drifts a whole number of those before the clock wraps.
    vec2 drift = fract(frame.seconds / vec2(320.0, 480.0)) * 256.0;
    vec2 chop = vec2(value_noise(world * 4.0 + drift) - value_noise(world.yx * 4.0 - drift + 90.5),
                     value_noise(world * 4.0 - drift.yx + 40.5) - value_noise(world.yx * 4.0 + drift.yx + 170.0));
    return vec2(dot(slope, wave_x), dot(slope, wave_z)) + chop * 0.07 * weft_saturate(1.2 - 2.0 * footprint);
}

void weft_make_water(inout Surface s, float sky_level) {
    vec2 uv = weft_uv;
    uv.y -= fract(frame.seconds * (s.normal.y == 0.0 ? 0.5 : 0.0625));
#ifndef SIMPLE_SHADING
    vec2 world = weft_eye_cell.xz + weft_eye_within.xz + s.offset.xz;
    float footprint = length(fwidth(weft_offset.xz));
    vec2 slope = weft_ripples(world, footprint) * abs(s.normal.y);
    s.normal = weft_unit(s.normal - vec3(slope.x, 0.0, slope.y));
    s.roughness = 0.08 + 0.14 * weft_saturate(footprint);
    uv += slope * 0.8;
#endif
    s.color = weft_texel(uv, true);
    // Most of the light that enters it goes on down.
    s.color.rgb *= 0.55;
    if (!gl_FrontFacing) {
        s.normal = -s.normal;
        s.plain_normal = -s.plain_normal;
        // From below, the surface shines with the light that comes through it.
        vec3 above = frame.ambient_above + frame.sun_light * max(frame.to_sun.y, 0.0);
        s.glow = s.color.rgb * above * (max(weft_face.y, 0.0) * sky_level * sky_level * sky_level);
    }
    // At a slant it mirrors more, and the way through it is longer.
    float slant = 1.0 - abs(dot(s.normal, s.to_eye));
    s.color.a = mix(s.color.a, 1.0, slant * slant * slant);
}
#endif

void main() {
    block_tile = int(weft_tile.z);
    Surface s = weft_surface(weft_inside.xyz / weft_inside.w, weft_face.xyz, weft_parameters);
    s.position = frame.eye + weft_offset;
    s.uv = weft_uv;
    s.local = weft_offset + weft_eye_within - weft_chunk.xyz;
    vec3 shade = weft_land_shade();

#if defined(WEFT_WATER)
    weft_make_water(s, shade.x);
#elif defined(WEFT_PROPS)
    s.color = weft_texel(weft_uv, weft_face.w < 1.5);
    // A plant takes the light of the ground that it stands on.
    if (weft_face.w < 1.5) s.normal = vec3(0.0, 1.0, 0.0);
#elif defined(WEFT_LEAVES)
    s.color = weft_texel(weft_uv, true);
    // Leaves lie every way, and those inside are shaded by the rest.
    s.normal = weft_unit(s.normal + vec3(0.0, 0.5 * weft_face.w, 0.0));
#if !defined(SIMPLE_SHADING)
    if (!gl_FrontFacing) s.color.rgb *= 1.0 - 0.6 * weft_face.w;
#elif !defined(SHADOW_PASS)
    // With no inner faces a tree would be a shell, so its holes close one by one with distance.
    float closes_at = 5.0 + 12.0 * fract(dot(floor(weft_uv * 16.0), vec2(0.7548777, 0.5698403)));
    if (s.color.a < 0.5 && weft_face.w * dot(s.offset, s.offset) > closes_at * closes_at)
        s.color = vec4(s.color.rgb * 0.4, 1.0);
#endif
#else
    s.color = vec4(weft_texel(weft_uv, true).rgb, 1.0);
#endif
#ifdef WEFT_DISPLACE_HOOK
    s.color *= weft_color;
#endif

    // Only the bright parts of a glowing block shine: a torch's flame, and not its handle.
    float peak = max(s.color.r, max(s.color.g, s.color.b));
    s.glow += s.color.rgb * (weft_tile.w * weft_glow_strength * peak * peak);

    weft_take_land_light(s, shade.x, shade.y);
#ifdef WEFT_WATER
#ifdef SIMPLE_SHADING
    float slant = 1.0 - abs(dot(s.normal, s.to_eye));
    float mirror = slant * slant * slant * slant * 0.7;
    s.glow += mix(frame.horizon, frame.fog_color.rgb, frame.fog_color.a) * frame.reflection * mirror * s.sky_light;
    s.color.rgb *= 1.0 - mirror;
#endif
#else
    // Light that comes from all sides would leave the faces of a block all alike.
    float facing = dot(s.normal * s.normal, vec3(0.78, s.normal.y > 0.0 ? 1.0 : 0.65, 0.92));
    s.occlusion = facing * (1.0 - 0.55 * shade.z);
    s.color.rgb *= 1.0 - 0.4 * shade.z;
#endif
    weft_paint(s, 0.5);
}
#else
void main() {}
#endif
)";

} // namespace weft::detail::draw3d
