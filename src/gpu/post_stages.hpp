#pragma once

#include <string_view>

/// The fragment stages of the built-in effects. All colours are premultiplied.
namespace weft::gpu::detail::post {

inline constexpr std::string_view common = R"(
uniform sampler2D picture;
uniform sampler2D other;
uniform vec2 texel;
in vec2 place;
out vec4 result;

vec4 at(float x, float y) {
    return textureLod(picture, place + vec2(x, y) * texel, 0.0);
}

// Bloom sums light, of which a stored colour is about the square root. Summing colours would leave thin things with
// no glow and wash out large ones; storing light would show its eight bits in the dark.
vec3 light(vec4 color) { return color.rgb * color.rgb; }
vec4 stored(vec3 amount) { return vec4(sqrt(amount), 1.0); }
)";

inline constexpr std::string_view copy = R"(
void main() {
    result = at(0.0, 0.0);
}
)";

// Each pixel meets the threshold before the four are averaged, or a thin line would flicker as it moves.
inline constexpr std::string_view bright = R"(
uniform float threshold;

vec3 excess(vec4 color) {
    return light(color) * smoothstep(threshold, 1.0, max(color.r, max(color.g, color.b)));
}

void main() {
    vec3 sum = excess(at(-0.5, -0.5)) + excess(at(0.5, -0.5)) + excess(at(-0.5, 0.5)) + excess(at(0.5, 0.5));
    result = stored(sum / 4.0);
}
)";

inline constexpr std::string_view gather = R"(
vec3 row(float y) {
    return light(at(-1.5, y)) + 3.0 * (light(at(-0.5, y)) + light(at(0.5, y))) + light(at(1.5, y));
}

void main() {
    result = stored((row(-1.5) + 3.0 * (row(-0.5) + row(0.5)) + row(1.5)) / 64.0);
}
)";

inline constexpr std::string_view shrink = R"(
void main() {
    result = (4.0 * at(0.0, 0.0) + at(-1.0, -1.0) + at(1.0, -1.0) + at(-1.0, 1.0) + at(1.0, 1.0)) / 8.0;
}
)";

// The picture is the coarser level, and takes `share` of the finer one.
inline constexpr std::string_view enlarge = R"(
uniform float share;

void main() {
    vec3 sum = light(at(-0.6, -0.6)) + light(at(0.6, -0.6)) + light(at(-0.6, 0.6)) + light(at(0.6, 0.6));
    result = stored(mix(light(textureLod(other, place, 0.0)), sum / 4.0, share));
}
)";

// Light fills a share of the room that is left below white, so that colours ease into it and never clip.
inline constexpr std::string_view glow = R"(
uniform float gain;

void main() {
    vec4 color = at(0.0, 0.0);
    vec3 room = (1.0 - light(color)) * exp(-gain * light(textureLod(other, place, 0.0)));
    result = vec4(sqrt(max(1.0 - room, 0.0)), color.a);
}
)";

inline constexpr std::string_view gaussian = R"(
uniform vec2 along;
uniform float deviation;

void main() {
    vec4 sum = at(0.0, 0.0);
    float total = 1.0;
    for (float i = 1.0; i <= ceil(3.0 * deviation); i += 1.0) {
        float weight = exp(-0.5 * i * i / (deviation * deviation));
        sum += weight * (at(along.x * i, along.y * i) + at(-along.x * i, -along.y * i));
        total += 2.0 * weight;
    }
    result = sum / total;
}
)";

inline constexpr std::string_view vignette = R"(
uniform float radius;
uniform vec4 shade;

void main() {
    vec4 color = at(0.0, 0.0);
    float amount = shade.a * smoothstep(radius, 1.0, length(place - 0.5) * sqrt(2.0));
    result = vec4(mix(color.rgb, shade.rgb * color.a, amount), color.a);
}
)";

inline constexpr std::string_view grade = R"(
uniform float brightness;
uniform float contrast;
uniform float saturation;
uniform vec4 tint;

void main() {
    vec4 color = at(0.0, 0.0);
    vec3 rgb = mix(vec3(0.5 * color.a), color.rgb * brightness, contrast);
    rgb = mix(vec3(dot(rgb, vec3(0.2126, 0.7152, 0.0722))), rgb, saturation);
    result = vec4(rgb * mix(vec3(1.0), tint.rgb, tint.a), color.a);
}
)";

} // namespace weft::gpu::detail::post
