#include <weft/gpu/shader.hpp>

#include <weft/core/math.hpp>
#include <weft/core/text.hpp>

#include <epoxy/gl.h>

#include <algorithm>
#include <array>

namespace weft::gpu {
namespace {

UniformSlot slot_for(GLenum type) {
    using enum UniformSlot::Kind;
    struct Family {
        UniformSlot::Kind kind;
        std::array<GLenum, 4> types;
    };
    constexpr std::array<Family, 5> families{
        {{Float, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}},
         {Whole, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
         {Whole, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}},
         {Unsigned, {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4}},
         {Sampler, {GL_SAMPLER_2D}}}};
    for (const auto& [kind, types] : families)
        if (const auto* const found = std::ranges::find(types, type); found != types.end())
            return {.kind = kind, .components = static_cast<int>(found - types.begin()) + 1};
    return {};
}

bool is_float(GLuint program, const char* uniform) {
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program, 1, &uniform, &index);
    GLint type = 0;
    if (index != GL_INVALID_INDEX) glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    return type == GL_FLOAT;
}

template <class Value>
const GLfloat* first_float(std::span<const Value> values) {
    return reinterpret_cast<const GLfloat*>(values.data());
}

} // namespace

const Shader::Known& Shader::locate(const char* uniform) {
    program_.use_program();
    const std::string_view name = uniform;
    const auto place =
        std::ranges::lower_bound(known_, name, {}, [](const Known& known) -> std::string_view { return known.name; });
    if (place != known_.end() && place->name == name) return *place;
    const GLuint program = program_.use();
    return *known_.insert(place, {uniform, glGetUniformLocation(program, uniform), is_float(program, uniform)});
}

void Shader::set(const char* uniform, float value) {
    const GLint location = locate(uniform).location;
    glUniform1f(location, value);
}

void Shader::set(const char* uniform, Vec2 value) {
    const GLint location = locate(uniform).location;
    glUniform2f(location, value.x, value.y);
}

void Shader::set(const char* uniform, Vec3 value) {
    const GLint location = locate(uniform).location;
    glUniform3f(location, value.x, value.y, value.z);
}

void Shader::set(const char* uniform, Vec4 value) {
    const GLint location = locate(uniform).location;
    glUniform4f(location, value.x, value.y, value.z, value.w);
}

void Shader::set(const char* uniform, IVec3 value) {
    const GLint location = locate(uniform).location;
    glUniform3i(location, value.x, value.y, value.z);
}

void Shader::set(const char* uniform, std::span<const float> values) {
    const GLint location = locate(uniform).location;
    glUniform1fv(location, static_cast<GLsizei>(values.size()), values.data());
}

void Shader::set(const char* uniform, std::span<const Vec3> values) {
    const GLint location = locate(uniform).location;
    glUniform3fv(location, static_cast<GLsizei>(values.size()), first_float(values));
}

void Shader::set(const char* uniform, std::span<const Vec4> values) {
    const GLint location = locate(uniform).location;
    glUniform4fv(location, static_cast<GLsizei>(values.size()), first_float(values));
}

void Shader::set(const char* uniform, std::span<const Mat4> values) {
    const GLint location = locate(uniform).location;
    glUniformMatrix4fv(location, static_cast<GLsizei>(values.size()), GL_FALSE, first_float(values));
}

void Shader::set(const char* uniform, const Mat4& value) {
    set(uniform, std::span(&value, 1));
}

void Shader::set(const char* uniform, int value) {
    const Known& known = locate(uniform);
    if (known.is_float)
        glUniform1f(known.location, static_cast<float>(value));
    else
        glUniform1i(known.location, value);
}

std::vector<UniformSlot> Shader::uniforms() const {
    const GLuint program = program_.use();
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<UniformSlot> slots;
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<GLchar, 1024> spelling{};
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveUniform(program, index, spelling.size(), nullptr, &elements, &type, spelling.data());
        const std::string_view name = spelling.data();

        for (GLint element = 0; element < elements; ++element) {
            UniformSlot slot = slot_for(type);
            slot.name = name.ends_with("[0]") ? concat(name.substr(0, name.size() - 2), element, ']') : concat(name);
            slot.location = glGetUniformLocation(program, slot.name.c_str());
            if (slot.location < 0) continue;
            std::array<GLfloat, 16> value{};
            glGetUniformfv(program, slot.location, value.data());
            slot.value = {value[0], value[1], value[2], value[3]};
            slots.push_back(std::move(slot));
        }
    }
    return slots;
}

void Shader::set(const UniformSlot& slot, Vec4 value) {
    program_.use_program();
    const auto send = [&](const auto& functions, auto convert) {
        const std::array parts{convert(value.x), convert(value.y), convert(value.z), convert(value.w)};
        functions.at(static_cast<std::size_t>(slot.components - 1))(slot.location, 1, parts.data());
    };
    switch (slot.kind) {
    case UniformSlot::Kind::Float:
        send(std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}, [](float part) { return part; });
        break;
    case UniformSlot::Kind::Whole:
    case UniformSlot::Kind::Sampler:
        send(std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv},
             [](float part) { return math::to_int(part); });
        break;
    case UniformSlot::Kind::Unsigned:
        send(std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv},
             [](float part) { return static_cast<GLuint>(std::max(math::to_int(part), 0)); });
        break;
    case UniformSlot::Kind::Other: break;
    }
}

} // namespace weft::gpu
