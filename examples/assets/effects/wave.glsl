// Ripples an image like a flag. Edit this while the example runs.
uniform float time;

vec4 shade(vec4 color, vec2 uv) {
    float phase = uv.x * 9.0 - time * 4.0;
    vec4 moved = image(uv + vec2(0.0, 0.05 * sin(phase)));
    return vec4(moved.rgb * (0.85 + 0.15 * cos(phase)), moved.a);
}
