#pragma once

#include <string_view>

namespace weft::detail::draw3d {

// A vertex has no attributes. Its number says which corner of which quad it is.
inline constexpr std::string_view block_vertex_stage = R"(
uniform highp usampler2D weft_quads;
uniform sampler2DArray weft_tiles;
uniform vec4 weft_chunk;     // Its lowest corner from the eye's cell, and the number of its first quad.
uniform vec3 weft_eye_cell;  // Wrapped.
uniform vec3 weft_eye_within;
uniform float weft_last_layer;
uniform float weft_plant_reach;
uniform vec4 weft_parameters;
int block_tile;

#ifdef WEFT_SURFACE
out vec3 weft_offset;
centroid out vec4 weft_inside; // The same, but never from beyond the quad.
out vec2 weft_uv;
flat out vec4 weft_tile; // The quad's size, its layer and its glow.
flat out vec4 weft_face; // Its normal, and what kind it is.
#ifdef SIMPLE_SHADING
out vec3 weft_shade;     // Sky light, block light and occlusion.
#else
out vec2 weft_corner;
flat out vec4 weft_sky;  // At each corner.
flat out vec4 weft_torch;
flat out vec4 weft_nook;
#endif
#ifdef WEFT_DISPLACE_HOOK
out vec4 weft_color;
#endif
#endif

vec3 weft_wind(vec3 world) {
    const float wave = 6.2831853 / 64.0;
    float turn = fract(frame.seconds / 60.0) * 6.2831853;
    float gust = 0.6 + 0.4 * sin(dot(world.xz, vec2(2.0, 1.0) * wave) - 7.0 * turn);
    vec3 phase = world * mat3(7.0, 3.0, 4.0, 13.0, 9.0, -11.0, -5.0, 6.0, 9.0) * wave - vec3(19.0, 29.0, 23.0) * turn;
    return sin(phase) * vec3(1.0, 0.4, 0.7) * gust;
}

// How far up its tile the picture of a post reaches.
float weft_post_height(float layer) {
    int side = textureSize(weft_tiles, 0).x;
    int row = 0;
    while (row < side && texelFetch(weft_tiles, ivec3(side / 2, row, int(layer)), 0).a < 0.5) ++row;
    return 1.0 - float(row) / float(side);
}

void main() {
    int number = int(weft_chunk.w) + (gl_VertexID >> 2);
    uvec4 quad = texelFetch(weft_quads, ivec2(number & 255, number >> 8), 0);
    const uvec4 bytes = uvec4(0u, 8u, 16u, 24u);
    ivec4 place = ivec4(quad.xxxx >> bytes & 255u);
    ivec4 traits = ivec4(quad.wwww >> bytes & 255u); // Occlusion, look, glow and flags.
    vec2 size = vec2(ivec2(quad.yy >> bytes.xy & 255u));
    block_tile = int(quad.y >> 16);
    float layer = min(float(block_tile), weft_last_layer);
    vec4 sky = vec4(ivec4(quad.zzzz >> (bytes + 4u) & 15u)) / 15.0;
    vec4 torch = vec4(ivec4(quad.zzzz >> bytes & 15u)) / 15.0;
    vec4 nook = vec4(traits.xxxx >> ivec4(0, 2, 4, 6) & 3) / 3.0;

    int face = place.w;
    vec3 axis = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2)));
    vec3 along_u = vec3(1.0 - axis.x, 0.0, axis.x);
    vec3 along_v = vec3(0.0, 1.0 - axis.y, axis.y);
    float outward = float(face & 1);
    vec3 normal = axis * (2.0 * outward - 1.0);
    float kind = 0.0;

    int turn = gl_VertexID;
#ifdef SIMPLE_SHADING
    // The quad is cut between its two most alike corners, so that its shade is the same whichever way it lies.
    vec4 bright = sky + torch - nook;
    turn += int(abs(bright.x - bright.w) > abs(bright.y - bright.z));
#endif
    bool mirrored = face == 1 || face == 4;
    turn = (mirrored || face == 3 ? 4 - (turn & 3) : turn) & 3;
    vec2 corner = vec2(float(turn == 1 || turn == 2), float(turn >= 2));
    vec2 uv = vec2(mirrored ? 1.0 - corner.x : corner.x, axis.y > 0.0 ? corner.y : 1.0 - corner.y) * size;
    vec3 cell = vec3(place.xyz);
    vec3 within = axis * outward + along_u * corner.x * size.x + along_v * corner.y * size.y;
    vec3 world = weft_eye_cell + weft_chunk.xyz + cell;
    bool sways = (traits.w & 1) != 0;

#if defined(WEFT_PROPS)
    if (traits.y == 4) {
        vec3 wrapped = mod(world, 64.0);
        uint chance = weft_hash(ivec2(wrapped.xz + wrapped.y * vec2(3.0, 7.0)));
        vec2 scatter = vec2(ivec2(uvec2(chance >> 8, chance >> 16) & 255u)) / 255.0 - 0.5;
        vec2 across = vec2(0.7071, mirrored ? -0.7071 : 0.7071);
        // Plants shrink away before they become specks.
        float grown = weft_saturate(5.0 - 5.0 * length(weft_chunk.xyz + cell - weft_eye_within) / weft_plant_reach);
        within.xz = 0.5 + 0.22 * scatter + across * (corner.x - 0.5) * grown;
        within.y *= grown;
        if (sways) within.xz += weft_wind(world).xz * 0.1 * within.y;
        normal = vec3(-across.y, 0.0, across.x);
        nook = vec4(0.5, 0.5, 0.0, 0.0);
        kind = 1.0;
    } else {
        within.xz = (7.0 + 2.0 * within.xz) / 16.0;
        uv.x = (7.0 + 2.0 * uv.x) / 16.0;
        if (face == 3) {
            within.y = weft_post_height(layer);
            uv.y = 1.0 - within.y + uv.y / 8.0;
        }
        kind = 2.0;
    }
#elif defined(WEFT_WATER)
    if ((traits.w & 2) != 0 && face != 2 && within.y > 0.0) within.y -= 0.125;
#endif

    // Whole numbers are added first, so quads that share a corner agree on it to the bit.
    vec3 offset = (weft_chunk.xyz + cell + within) - weft_eye_within;
    float away = frame.orthographic > 0.0 ? 1.0 : max(abs(offset.x), max(abs(offset.y), abs(offset.z)));
#if defined(WEFT_CUBES) && !defined(SHADOW_PASS)
    // An edge that ends half way along another leaves pinholes, unless the two overlap by a sliver of a pixel.
    offset += (along_u * (corner.x - 0.5) + along_v * (corner.y - 0.5)) * (away * frame.pixel_size * 0.12);
#elif defined(WEFT_LEAVES)
    kind = float(sways);
#ifndef SIMPLE_SHADING
    // The inside of a face must not fight with the outside of its neighbour's.
    if (dot(normal, frame.orthographic > 0.0 ? frame.forward : offset) > 0.0) offset -= normal * (0.002 + 0.0002 * away);
    if (sways) offset += weft_wind(world + within) * 0.045;
#endif
#endif

    Vertex vertex = Vertex(vec3(0.0), normal, uv, vec4(1.0), cell + within);
    offset = weft_place(vertex, offset, weft_parameters);
#ifdef WEFT_SURFACE
    weft_offset = offset;
    weft_inside = weft_weighted(offset);
    weft_uv = vertex.uv;
    weft_tile = vec4(size, layer, float(traits.z) / 15.0);
    weft_face = vec4(vertex.normal, kind);
#ifdef SIMPLE_SHADING
    vec4 mine = vec4(equal(vec4(corner.x + 2.0 * corner.y), vec4(0.0, 1.0, 2.0, 3.0)));
    weft_shade = vec3(dot(sky, mine), dot(torch, mine), dot(nook, mine));
#else
    weft_corner = corner;
    weft_sky = sky;
    weft_torch = torch;
    weft_nook = nook;
#endif
#ifdef WEFT_DISPLACE_HOOK
    weft_color = vertex.color;
#endif
#endif
}
)";

} // namespace weft::detail::draw3d
