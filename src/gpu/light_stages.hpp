#pragma once

#include <string_view>

/// The fragment stages for pictures of linear light with no upper bound.
namespace weft::gpu::detail::post {

inline constexpr std::string_view light_common = R"(
uniform float gain;
uniform float exposure;
uniform float dither;

float peak_of(vec3 amount) { return max(amount.r, max(amount.g, amount.b)); }

// One infinity or NaN would spread over the whole of a bloom.
vec3 finite(vec3 amount) { return min(mix(vec3(0.0), amount, greaterThan(amount, vec3(0.0))), 60000.0); }

vec4 glowing() { return at(0.0, 0.0) + vec4(gain * textureLod(other, place, 0.0).rgb, 0.0); }

// The shoulder of the Khronos PBR Neutral curve. Its toe is left out, since that darkens what is not shiny.
vec3 shoulder(vec3 amount) {
    const float knee = 0.8;
    const float room = 1.0 - knee;
    float peak = max(peak_of(amount), knee);
    float eased = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(eased), amount * (eased / peak), 1.0 / (0.15 * (peak - eased) + 1.0));
}

vec4 for_screen(vec4 color) {
    float alpha = clamp(color.a, 0.0, 1.0);
    vec3 amount = shoulder(finite(color.rgb * (exposure / max(alpha, 0.001))));
    vec3 curved = 1.055 * pow(max(amount, 0.003), vec3(1.0 / 2.4)) - 0.055;
    vec3 encoded = mix(12.92 * amount, curved, greaterThan(amount, vec3(0.0031308)));
    // Less than half a step either way, so a colour that the screen has is left alone.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(encoded + noise * dither * (0.9 / 255.0), 1.0) * alpha;
}
)";

// Weighing each pixel against its brightness keeps a lone spark from flashing as it crosses pixels (Karis, 2013).
inline constexpr std::string_view light_bright = R"(
uniform float threshold;

vec4 excess(vec4 color) {
    vec3 amount = finite(color.rgb);
    float peak = peak_of(amount);
    float over = max(peak - threshold, 0.0);
    float eased = over * over / (over + 0.25);
    return vec4(amount * (eased / max(peak, 0.0001)), 1.0) / (1.0 + 0.25 * eased);
}

void main() {
    vec4 sum = excess(at(-0.5, -0.5)) + excess(at(0.5, -0.5)) + excess(at(-0.5, 0.5)) + excess(at(0.5, 0.5));
    result = sum / sum.a;
}
)";

// Four filtered reads weigh sixteen pixels by 1, 3, 3, 1 each way.
inline constexpr std::string_view light_gather = R"(
void main() {
    result = (at(-0.75, -0.75) + at(0.75, -0.75) + at(-0.75, 0.75) + at(0.75, 0.75)) / 4.0;
}
)";

inline constexpr std::string_view light_enlarge = R"(
uniform float share;

void main() {
    vec4 sum = at(-0.6, -0.6) + at(0.6, -0.6) + at(-0.6, 0.6) + at(0.6, 0.6);
    result = mix(textureLod(other, place, 0.0), sum / 4.0, share);
}
)";

inline constexpr std::string_view light_glow = "void main() { result = glowing(); }";
inline constexpr std::string_view tone = "void main() { result = for_screen(at(0.0, 0.0)); }";
inline constexpr std::string_view glow_and_tone = "void main() { result = for_screen(glowing()); }";

} // namespace weft::gpu::detail::post
