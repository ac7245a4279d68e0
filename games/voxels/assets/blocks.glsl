// Shades every block. Save it while the game runs, and the picture changes at once.
//
// parameters.x is the hour, from 0 to 24; y is 1 at night and 0 by day; z is 1 while the eye is under water.
// s.local is measured from the corner of the chunk, so what is made from it looks the same anywhere in the world, and
// must repeat every 32 blocks.

const float chunk_turn = 6.2831853 / 32.0;

void surface(inout Surface s) {
#ifndef SIMPLE_SHADING
    // No two neighbours are quite alike, which hides the grid of a wide field.
    vec3 cell = floor(s.local - 0.25 * s.plain_normal + 0.001);
    if (s.color.a == 1.0) s.color.rgb *= 0.95 + 0.1 * value_noise(cell.xz + cell.y * vec2(37.0, 17.0));

    // The surface throws a moving net of light on what is under water.
    if (parameters.z > 0.0) {
        vec2 wave = sin(s.local.xz * 14.0 * chunk_turn + sin(s.local.zx * 9.0 * chunk_turn + seconds) * 1.4 + seconds);
        s.color.rgb *= 0.85 + 0.7 * pow(abs(1.0 - 0.5 * abs(wave.x + wave.y)), 5.0) * (1.0 - parameters.y);
    }
#endif
    // Flames flicker.
    s.glow *= 1.0 + 0.06 * sin(11.0 * seconds) * sin(4.3 * seconds);
}

// Ideas to try, one at a time:
//
//     vec4 finish(vec4 color, Surface s) { return vec4(vec3(s.occlusion), 1.0); }              // the nooks alone
//     vec4 finish(vec4 color, Surface s) { return vec4(s.added_light, 1.0); }                  // torchlight alone
//     vec4 finish(vec4 color, Surface s) { return vec4(floor(color.rgb * 12.0) / 12.0, color.a); } // a poster
//
// Or, in surface(), a shower of rain:    s.roughness = 0.2; s.color.rgb *= 0.7;
// Or a fall of snow:                     if (s.normal.y > 0.5 && s.sky_light > 0.9) s.color.rgb = vec3(0.9);
