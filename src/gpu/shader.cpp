#include <weft/gpu/shader.hpp>

#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <array>

namespace weft::gpu {
namespace {

using LogReader = void (*)(GLuint, GLsizei, GLsizei*, GLchar*);

std::string log_of(GLuint object, LogReader read) {
    std::array<GLchar, 8192> buffer{};
    read(object, buffer.size(), nullptr, buffer.data());
    std::string log = buffer.data();
    log.erase(log.find_last_not_of("\r\n ") + 1);
    return log;
}

Result<> attach(GLuint program, GLenum stage, std::string_view name, std::string_view body) {
    const char* version =
        epoxy_is_desktop_gl()
            ? "#version 330 core\n"
            : "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
    const std::string text = concat(version, "#line 1\n", body);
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
    return Error(concat(name, ": the ", stage == GL_VERTEX_SHADER ? "vertex" : "fragment",
                        " stage does not compile: ", log_of(shader, glGetShaderInfoLog)));
}

} // namespace

Result<Shader> Shader::compile(const Device& device, const ShaderSource& source) {
    Shader shader(device);
    const GLuint program = shader.program_.use();
    if (auto stage = attach(program, GL_VERTEX_SHADER, source.name, source.vertex); !stage) return stage.error();
    if (auto stage = attach(program, GL_FRAGMENT_SHADER, source.name, source.fragment); !stage) return stage.error();

    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE)
        return Error(concat(source.name, ": the stages do not link: ", log_of(program, glGetProgramInfoLog)));

    glUseProgram(program);
    GLint unit = 0;
    for (const char* sampler : source.samplers) glUniform1i(glGetUniformLocation(program, sampler), unit++);
    return shader;
}

void Shader::set(const char* uniform, float value) {
    const GLuint program = program_.use();
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, uniform), value);
}

void Shader::set(const char* uniform, Vec2 value) {
    const GLuint program = program_.use();
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, uniform), value.x, value.y);
}

} // namespace weft::gpu
