#pragma once

// Buffers, textures, shaders, targets and post-processing, within what OpenGL 3.3 core and OpenGL ES 3.0 share.

#include <weft/gpu/buffer.hpp>
#include <weft/gpu/device.hpp>
#include <weft/gpu/draw.hpp>
#include <weft/gpu/mesh.hpp>
#include <weft/gpu/post_chain.hpp>
#include <weft/gpu/post_effects.hpp>
#include <weft/gpu/shader.hpp>
#include <weft/gpu/target.hpp>
#include <weft/gpu/texture.hpp>
