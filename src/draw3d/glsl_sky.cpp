#include "glsl.hpp"

namespace weft::detail::draw3d::glsl {

const std::string_view sky = R"(
// The air alone, which goes on below the horizon as it is there.
vec3 weft_air(vec3 direction) {
    float low = 1.0 - weft_saturate(direction.y);
    float haze = low * low;
    haze *= haze * low;
    vec3 color = mix(frame.zenith, frame.horizon, haze);

    float away = max(1.0 - dot(direction, frame.to_sun), 0.0);
    float toward = 1.0 - 0.5 * away;
    toward *= toward;
    toward *= toward;
    vec3 sunset = mix(vec3(0.75, 0.28, 0.26), vec3(1.0, 0.36, 0.07), haze * toward);
    color = mix(color, sunset, frame.dusk * haze * (0.12 + 0.83 * toward));
    return color + frame.sun_halo * (0.035 * toward * toward + 0.6 / (1.0 + 220.0 * away) + 1.6 / (1.0 + 2600.0 * away));
}

vec3 weft_over_ground(vec3 air, vec3 direction, float shown, float blur) {
    return mix(air, frame.ground, shown * smoothstep(-blur, 0.1 + blur, -direction.y));
}

vec3 sky_color(vec3 direction) { return weft_over_ground(weft_air(direction), direction, 1.0, 0.0); }

// At most one star in each cell of a grid on each face of a cube.
vec3 weft_stars(vec3 direction) {
    vec3 size = abs(direction);
    int face = size.y >= max(size.x, size.z) ? 0 : size.x >= size.z ? 1 : 2;
    vec3 turned = face == 0 ? direction.xzy : face == 1 ? direction.zyx : direction;
    vec2 cell = floor(turned.xy / abs(turned.z) * 36.0);
    uint bits = weft_hash(ivec2(cell) + ivec2(face * 80, turned.z > 0.0 ? 0 : 100));
    vec4 chance = vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;

    vec3 star = normalize(vec3((cell + 0.25 + 0.5 * chance.xy) / 36.0, sign(turned.z)));
    float rank = chance.w * chance.w;
    rank *= rank;
    rank *= rank;
    // Never smaller than a pixel, or it would flicker as the camera turns.
    float radius = max(0.0011 + 0.0011 * rank, frame.pixel_size * 1.1);
    float spot = weft_saturate(1.0 - distance(turned, star) / radius);
    float twinkle = 0.85 + 0.15 * sin(frame.seconds * (1.5 + 2.0 * chance.x) + 40.0 * chance.y);
    float brightness = (0.06 * step(0.4, chance.w) + 1.5 * rank) * twinkle * min(0.0025 / radius, 1.0);
    return mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.88, 0.72), chance.z) * spot * spot * brightness;
}

vec3 weft_with_disc(vec3 color, vec3 air, vec3 direction) {
    vec3 across = (direction - frame.to_sun) / frame.sun_size;
    float reach = length(across);
    float edge = frame.pixel_size / frame.sun_size;
    if (reach > 1.0 + edge) return color;

    vec3 side = weft_unit(cross(frame.to_sun, vec3(0.02, 0.1, 1.0)));
    vec2 at = vec2(dot(across, side), dot(across, cross(side, frame.to_sun)));
    float seas = smoothstep(0.42, 0.68, 0.7 * value_noise(at * 2.1 + 7.3) + 0.3 * value_noise(at * 5.3 + 31.0));
    float shade = mix(1.0, 1.0 - 0.48 * seas, frame.moon) * (1.0 - 0.25 * min(reach * reach, 1.0));
    return mix(color, air + frame.sun_disc * shade, weft_saturate((1.0 - reach) / edge + 0.5));
}

vec3 weft_with_clouds(vec3 color, vec3 air, vec3 direction) {
    vec2 at = direction.xz / (direction.y + 0.16) * 1.7 + frame.cloud_drift;
    // A turn and a stretch in whole numbers, so that the drift wraps without a jump.
    const mat2 octave = mat2(2.0, 1.0, -1.0, 2.0);
    vec2 second = octave * at + 17.0;
    vec2 third = octave * second + 5.0;
    vec2 fourth = octave * third;
    float bulk = 0.52 * value_noise(at) + 0.26 * value_noise(second);
    float fine = 0.12 * value_noise(third) + 0.065 * value_noise(fourth) + 0.035 * value_noise(octave * fourth);
    float depth = bulk + fine - mix(0.8, 0.12, sqrt(frame.clouds) * 0.5 + frame.clouds * 0.5);
    if (depth <= 0.0) return color;

    // The side that faces the sun is the one where there is less cloud that way.
    vec2 sunward = weft_unit(frame.to_sun - direction).xz * 0.22;
    float beyond = 0.52 * value_noise(at + sunward) + 0.26 * value_noise(second + octave * sunward);
    float lit = weft_saturate(0.9 + 2.6 * (bulk - beyond) + 2.5 * (fine - 0.11) - 1.9 * depth);
    vec3 shade = mix(frame.horizon, frame.zenith, 0.25);
    shade = mix(shade, vec3(dot(shade, vec3(0.3))), 0.45);
    vec3 sun = min(frame.sun_light, vec3(1.6)) * mix(vec3(0.5, 0.48, 0.5), vec3(0.22), frame.moon);
    sun = mix(sun, vec3(0.95, 0.36, 0.16), 0.8 * frame.dusk);
    float lining = 1.0 / (1.0 + 40.0 * max(1.0 - dot(direction, frame.to_sun), 0.0));
    vec3 cloud = shade * (1.0 - 0.35 * frame.dusk) + (sun + frame.sun_halo * lining) * lit;
    float cover = smoothstep(0.0, 0.17, depth);
    float clear = smoothstep(0.01, 0.24, direction.y);
    return mix(color, mix(air, cloud, clear), cover * smoothstep(0.0, 0.08, direction.y));
}

// With `detail` at 0, it is without the sun, the stars and the clouds.
vec3 weft_backdrop(vec3 direction, float detail) {
    vec3 air = weft_air(direction);
    vec3 color = air;
    if (detail > 0.0 && direction.y > -0.02 && frame.orthographic == 0.0) {
        if (frame.stars > 0.0) color += weft_stars(direction) * frame.stars * smoothstep(0.0, 0.25, direction.y);
        if (frame.sun_size > 0.0) color = weft_with_disc(color, air, direction);
#ifndef SIMPLE_SHADING
        if (frame.clouds > 0.0 && direction.y > 0.0) color = weft_with_clouds(color, air, direction);
#endif
        color = mix(air, color, detail * smoothstep(-0.02, 0.01, direction.y));
    }
    return mix(weft_over_ground(color, direction, frame.ground_shown, 0.0), frame.fog_color.rgb, frame.fog_color.a);
}

float weft_fog(vec3 offset) {
    float away = frame.orthographic > 0.0 ? dot(offset, frame.forward) : length(offset);
    return smoothstep(0.0, 1.0, (away - frame.fog_start) * frame.fog_rate);
}

vec3 weft_fogged(vec3 color, Surface s) {
    float amount = weft_fog(s.offset);
    if (amount <= 0.0) return color;
    float lit = weft_saturate(max(max(frame.air_light, s.sky_light), frame.fog_color.a));
#ifdef SIMPLE_SHADING
    return mix(color, weft_backdrop(-s.to_eye, 0.0) * lit, amount);
#else
    // What is all but lost lets the clouds and the sun through, so that it leaves no outline against them.
    float detail = smoothstep(0.93, 1.0, amount);
    return mix(color, weft_backdrop(-s.to_eye, detail * detail) * lit, amount);
#endif
}
)";

} // namespace weft::detail::draw3d::glsl
