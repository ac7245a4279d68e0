#include <weft/gpu/shader.hpp>

#include "shader_log.hpp"

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <array>

namespace weft::gpu {
namespace {

using LogReader = void (*)(GLuint, GLsizei, GLsizei*, GLchar*);

std::string log_of(GLuint object, LogReader read) {
    std::array<GLchar, 8192> buffer{};
    read(object, buffer.size(), nullptr, buffer.data());
    return buffer.data();
}

Result<> attach(GLuint program, GLenum stage, std::string_view name, std::string_view prelude, std::string_view body) {
    const char* version =
        epoxy_is_desktop_gl()
            ? "#version 330 core\n"
            : "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
              "precision highp sampler2DArray;\nprecision highp sampler2DShadow;\n";
    const std::string text = concat(version, prelude, "\n#line 1\n", body);
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    // Once attached, it lasts exactly as long as the program.
    glAttachShader(program, shader);
    glDeleteShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return {};
    return Error(concat(detail::with_file_and_line(log_of(shader, glGetShaderInfoLog), name),
                        stage == GL_VERTEX_SHADER ? " (in the vertex stage)" : ""));
}

} // namespace

Result<Shader> Shader::compile(const Device& device, const ShaderSource& source) {
    Shader shader(device);
    const GLuint program = shader.program_.use();
    if (auto stage = attach(program, GL_VERTEX_SHADER, source.name, source.vertex_prelude, source.vertex); !stage)
        return stage.error();
    if (auto stage = attach(program, GL_FRAGMENT_SHADER, source.name, source.fragment_prelude, source.fragment); !stage)
        return stage.error();

    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE)
        return Error(detail::with_file_and_line(
            concat("the stages do not link: ", log_of(program, glGetProgramInfoLog)), source.name));

    shader.program_.use_program();
    GLint unit = 0;
    for (const char* sampler : source.samplers) glUniform1i(glGetUniformLocation(program, sampler), unit++);
    for (GLuint slot = 0; slot < source.blocks.size(); ++slot)
        if (const GLuint block = glGetUniformBlockIndex(program, source.blocks[slot]); block != GL_INVALID_INDEX)
            glUniformBlockBinding(program, block, slot);
    return shader;
}

} // namespace weft::gpu
