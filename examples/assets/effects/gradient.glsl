uniform vec4 top;
uniform vec4 bottom;

vec4 shade(vec4 color, vec2 uv) {
    return mix(top, bottom, uv.y) * color;
}
