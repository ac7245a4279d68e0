// Parts red from blue towards the edges, as a cheap lens does.
uniform float amount;

vec4 shade(vec4 color, vec2 uv) {
    vec2 shift = (uv - 0.5) * length(uv - 0.5) * amount;
    return vec4(image(uv + shift).r, color.g, image(uv - shift).b, color.a);
}
