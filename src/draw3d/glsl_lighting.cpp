#include "glsl.hpp"

namespace weft::detail::draw3d::glsl {

const std::string_view lighting = R"(
#ifdef WEFT_SHADOWS
uniform highp sampler2DShadow weft_shadow_map;

// `at` and `normal` are on the sun's axes.
float weft_cascade_light(vec3 at, vec3 normal, float index) {
    const float radii_deep = 64.0;
    vec4 cascade = frame.cascades * vec4(equal(vec4(index), vec4(0.0, 1.0, 2.0, 3.0)));
    float texel = 2.0 * cascade.w / frame.shadow_size;
    // Just enough off the surface that the four texels around it cannot be in front.
    at += normal * texel * (0.3 + 1.1 * (abs(normal.x) + abs(normal.y))) - cascade.xyz;
    vec2 place = clamp(at.xy / texel + 0.5 * frame.shadow_size, 3.0, frame.shadow_size - 3.0);
    float depth = (at.z / cascade.w - 1.0) / radii_deep + 1.0;
    vec2 scale = 1.0 / (frame.shadow_size * vec2(frame.cascade_count, 1.0));
    vec2 corner = vec2(index * frame.shadow_size, 0.0);
#ifdef SIMPLE_SHADING
    return textureLod(weft_shadow_map, vec3((corner + place) * scale, depth), 0.0);
#else
    // A tent four texels wide, in four filtered reads. Each is compared with the surface's own depth there.
    vec2 slope = normal.xy / max(-normal.z, 0.1) * texel / (cascade.w * radii_deep);
    vec2 t = fract(place + 0.5);
    vec2 before = 3.0 - 2.0 * t;
    vec2 after = 1.0 + 2.0 * t;
    vec4 steps = vec4((2.0 - t) / before - 1.0 - t, t / after + 1.0 - t);
    place += corner;
#define weft_tap(by) textureLod(weft_shadow_map, vec3((place + by) * scale, depth + dot(by, slope)), 0.0)
    return (before.y * (before.x * weft_tap(steps.xy) + after.x * weft_tap(steps.zy)) +
            after.y * (before.x * weft_tap(steps.xw) + after.x * weft_tap(steps.zw))) / 16.0;
#endif
}
#endif

float sun_visibility(Surface s) {
    float light = 1.0;
#ifdef WEFT_SHADOWS
    float depth = dot(s.offset, frame.forward);
    float index = dot(step(frame.cascade_ends, vec4(depth)), vec4(1.0));
    if (index < frame.cascade_count) {
        vec3 at = mat3(frame.to_shadow) * s.offset;
        vec3 normal = mat3(frame.to_shadow) * s.plain_normal;
        // A leaf that is lit from behind is lifted towards the sun too.
        normal = normal.z > 0.0 ? -normal : normal;
        float end = dot(frame.cascade_ends, vec4(equal(vec4(index), vec4(0.0, 1.0, 2.0, 3.0))));
        float fade = weft_saturate(1.0 - (end - depth) / max(0.15 * abs(end), 1e-6));
        light = weft_cascade_light(at, normal, index);
        if (fade > 0.0) {
            float next = 1.0;
            if (index + 1.0 < frame.cascade_count) next = weft_cascade_light(at, normal, index + 1.0);
            light = mix(light, next, fade);
        }
    }
#endif
    return light * smoothstep(0.05, 0.6, s.sky_light);
}

vec3 ambient_light(vec3 normal) { return mix(frame.ambient_below, frame.ambient_above, 0.5 + 0.5 * normal.y); }

// The share of light from `to_light` that goes to the eye, such that white facing the light gives 1.
vec3 weft_reflectance(Surface s, vec3 to_light) {
    float facing = weft_saturate(dot(s.normal, to_light));
#ifdef SIMPLE_SHADING
    return s.color.rgb * facing;
#else
    // GGX, with Hammon's fit of Smith's masking, and Schlick's Fresnel.
    vec3 between = weft_unit(to_light + s.to_eye);
    float aligned = weft_saturate(dot(s.normal, between));
    float seen = max(abs(dot(s.normal, s.to_eye)), 1e-3);
    float spread = max(s.roughness * s.roughness, 0.004);
    float peak = spread / (1.0 - aligned * aligned * (1.0 - spread * spread));
    float masking = 0.5 / mix(2.0 * facing * seen, facing + seen, spread);
    float grazing = 1.0 - weft_saturate(dot(between, to_light));
    float squared = grazing * grazing;
    vec3 fresnel = mix(mix(vec3(0.04), s.color.rgb, s.metalness), vec3(1.0), squared * squared * grazing);
    return (s.color.rgb * (1.0 - s.metalness) + fresnel * min(peak * peak * masking, 200.0)) * facing;
#endif
}

vec3 lamp_light(Surface s) {
    vec3 sum = vec3(0.0);
#ifdef WEFT_LAMPS
    for (int index = 0; index < frame.lamp_count; ++index) {
        vec3 to_lamp = frame.lamps[index].position.xyz - s.offset;
        float squared = dot(to_lamp, to_lamp);
        float reach = squared * frame.lamps[index].position.w;
        if (reach < 1.0) {
            vec4 light = frame.lamps[index].light;
            vec4 axis = frame.lamps[index].axis;
            to_lamp = weft_unit(to_lamp);
            float window = (1.0 - reach * reach) * weft_saturate(axis.w - dot(axis.xyz, to_lamp) * light.w);
            sum += light.rgb * weft_reflectance(s, to_lamp) * (window * window / max(squared, 0.01));
        }
    }
#endif
    return sum;
}

vec3 weft_surroundings(Surface s) {
    vec3 around = ambient_light(s.normal) * s.sky_light + s.added_light;
#ifdef SIMPLE_SHADING
    return s.color.rgb * around;
#else
    vec3 mirrored = reflect(-s.to_eye, s.normal);
    vec3 sharp = weft_over_ground(weft_air(mirrored), mirrored, 1.0, s.roughness * s.roughness * 2.0);
    sharp = mix(sharp, frame.fog_color.rgb, frame.fog_color.a) * frame.reflection;
    vec3 image = mix(sharp, ambient_light(mirrored), smoothstep(0.15, 0.9, s.roughness)) * s.sky_light + s.added_light;
    // Karis's fit of the reflectance over all directions.
    vec4 fit = s.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * abs(dot(s.normal, s.to_eye)))) * fit.x + fit.y;
    vec2 terms = vec2(-1.04, 1.04) * edge + fit.zw;
    vec3 shine = mix(vec3(0.04), s.color.rgb, s.metalness) * terms.x + max(terms.y, 0.0);
    return s.color.rgb * (1.0 - s.metalness) * (1.0 - shine) * around + shine * image;
#endif
}

vec3 lighting(Surface s) {
    s.roughness = weft_saturate(s.roughness);
    s.metalness = weft_saturate(s.metalness);
    vec3 light = s.glow + weft_surroundings(s) * s.occlusion + lamp_light(s);
    if (dot(s.normal, frame.to_sun) > 0.0)
        light += frame.sun_light * weft_reflectance(s, frame.to_sun) * sun_visibility(s);
    return light;
}
)";

} // namespace weft::detail::draw3d::glsl
