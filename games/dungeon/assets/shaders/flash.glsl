// What has just been hit turns white.
uniform float amount;

vec4 shade(vec4 color, vec2 uv) {
    return vec4(mix(color.rgb, vec3(1.0), amount), color.a);
}
