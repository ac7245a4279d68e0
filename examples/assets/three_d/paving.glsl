// Rings of flagstones round the origin, and a band of light that runs along one joint. Edit it while the example runs.

const float tau = 6.2831853;

void surface(inout Surface s) {
    float radius = length(s.position.xz);
    float ring = floor(radius);
    float turn = atan(s.position.z, s.position.x + 1e-6) / tau + 0.5;
    float stones = 6.0 * ring + 3.0;
    float along = turn * stones + 0.37 * ring;

    float to_joint = min(0.5 - abs(fract(radius) - 0.5), (0.5 - abs(fract(along) - 0.5)) * tau * radius / stones);
    float blur = fwidth(radius) + 0.01;
    float face = smoothstep(0.02 - blur, 0.02 + blur, to_joint);
    float shade = value_noise(vec2(mod(floor(along), stones), ring)) * 0.3 + value_noise(s.position.xz * 7.0) * 0.12;
    s.color.rgb *= mix(0.2, 0.4 + shade, face);
    s.roughness = mix(1.0, 0.45 + shade, face);

    float band = 1.0 - smoothstep(0.03 - blur, 0.03 + blur, abs(radius - 2.0));
    s.glow += vec3(0.15, 0.7, 1.0) * band * (2.0 + 1.6 * sin(turn * tau * 3.0 - seconds * 2.0));
}
