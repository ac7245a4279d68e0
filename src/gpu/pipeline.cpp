#include "device_state.hpp"

#include <epoxy/gl.h>

#include <array>
#include <utility>

namespace weft::gpu::detail {
namespace {

template <class Setting>
bool changes(std::optional<Setting>& known, const Setting& wanted) {
    return std::exchange(known, wanted) != wanted;
}

void turn(GLenum feature, bool on) {
    if (on)
        glEnable(feature);
    else
        glDisable(feature);
}

} // namespace

void Pipeline::set_viewport(Region rows) {
    if (changes(viewport_, rows)) glViewport(rows.position.x, rows.position.y, rows.size.x, rows.size.y);
}

void Pipeline::set_scissor(Region rows) {
    if (!changes(scissor_, rows)) return;
    glScissor(rows.position.x, rows.position.y, rows.size.x, rows.size.y);
    glEnable(GL_SCISSOR_TEST);
}

void Pipeline::set_blend(Blend blend) {
    if (!changes(blend_, blend)) return;
    turn(GL_BLEND, blend != Blend::Replace);
    switch (blend) {
    case Blend::Replace: break;
    case Blend::Premultiplied: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
    case Blend::Multiply: glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); break;
    case Blend::Add: glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE); break;
    }
}

void Pipeline::set_depth(const Depth& depth) {
    if (!changes(depth_, depth)) return;
    constexpr std::array<GLenum, 6> tests{GL_ALWAYS, GL_LESS, GL_LEQUAL, GL_EQUAL, GL_GEQUAL, GL_GREATER};
    // With the test off, nothing is written either.
    turn(GL_DEPTH_TEST, depth.test != DepthTest::Always || depth.write);
    glDepthFunc(tests.at(static_cast<std::size_t>(depth.test)));
    glDepthMask(depth.write ? GL_TRUE : GL_FALSE);
    turn(GL_POLYGON_OFFSET_FILL, depth.bias != 0 || depth.slope_bias != 0);
    glPolygonOffset(depth.slope_bias, depth.bias);
}

void Pipeline::set_cull(Cull cull, bool in_window) {
    if (changes(in_window_, in_window)) glFrontFace(in_window ? GL_CCW : GL_CW);
    if (!changes(cull_, cull)) return;
    turn(GL_CULL_FACE, cull != Cull::None);
    glCullFace(cull == Cull::Front ? GL_FRONT : GL_BACK);
}

void Pipeline::set_alpha_to_coverage(bool on) {
    if (changes(alpha_to_coverage_, on)) turn(GL_SAMPLE_ALPHA_TO_COVERAGE, on);
}

void Pipeline::set_srgb(bool on) {
    if (changes(srgb_, on)) turn(GL_FRAMEBUFFER_SRGB, on);
}

// A program that is deleted while in use keeps its name until another is used, so the name cannot go stale.
void Pipeline::set_program(unsigned program) {
    if (changes(program_, program)) glUseProgram(program);
}

} // namespace weft::gpu::detail
