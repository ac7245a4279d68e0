#include "shader_cache.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

using SlotKind = gpu::UniformSlot::Kind;

constexpr std::string_view no_shader = "drawing without it";

bool fits(const UniformValue& value, const gpu::UniformSlot& slot) {
    if (slot.kind == SlotKind::Other) return false;
    if (slot.kind == SlotKind::Sampler) return value.kind == UniformValue::Kind::Image;
    switch (value.kind) {
    case UniformValue::Kind::Number: return slot.components == 1;
    case UniformValue::Kind::Vec2: return slot.components == 2;
    case UniformValue::Kind::Vec3: return slot.components == 3;
    case UniformValue::Kind::Vec4: return slot.components == 4;
    case UniformValue::Kind::Color: return slot.components >= 3 && slot.kind == SlotKind::Float;
    case UniformValue::Kind::Image: return false;
    }
    return false;
}

const char* what_fits(const gpu::UniformSlot& slot) {
    constexpr std::array by_components{"takes a number", "takes a Vec2", "takes a Vec3 or a Color",
                                       "takes a Vec4 or a Color"};
    if (slot.kind == SlotKind::Other) return "has a type that cannot be set";
    if (slot.kind == SlotKind::Sampler) return "takes an image";
    return by_components[static_cast<std::size_t>(slot.components - 1)];
}

} // namespace

ReadyShader ShaderCache::prepare(const EffectList& effects, const ShaderUse& use, ShaderRole role) {
    Entry& entry = current(use.file, role);
    if (!entry.program) return {};
    ShaderProgram& program = *entry.program;
    const auto given = std::span(effects.uniforms).subspan(use.first, use.count);
    for (const StoredUniform& uniform : given) check(entry, effects.name_of(uniform), uniform.value);

    std::size_t image_count = 0;
    for (const gpu::UniformSlot& slot : program.uniforms) {
        UniformValue value{.numbers = slot.value};
        for (const StoredUniform& uniform : given)
            if (effects.name_of(uniform) == slot.name && fits(uniform.value, slot)) value = uniform.value;
        if (slot.kind == SlotKind::Sampler) {
            value.numbers.x = static_cast<float>(program.engine_textures + image_count);
            textures_[image_count++] = value.image ? &images_->texture_of(value.image) : nullptr;
        }
        program.shader.set(slot, value.numbers);
    }
    return {&program.shader, std::span(textures_).first(image_count)};
}

ShaderCache::Entry& ShaderCache::current(AssetId id, ShaderRole role) {
    Entry& entry = entries_[{id, role}];
    if (!entry.file.id() || entry.file.unloaded()) {
        entry = {.file = load_live_file(assets_, id, no_shader)};
        // The file is small, and a frame without its shader would flash.
        entry.file.wait();
    }
    const std::uint32_t version = entry.file.version();
    if (std::exchange(entry.version, version) == version) return entry;

    if (Result<ShaderProgram> program = compile_shader_file(device_, *entry.file.get(), role)) {
        entry.program = *std::move(program);
        entry.warned.clear();
    } else {
        log::warning(program.error().what(), "; ", entry.program ? "keeping the last good version" : no_shader);
    }
    return entry;
}

void ShaderCache::check(Entry& entry, std::string_view name, const UniformValue& value) {
    const ShaderProgram& program = *entry.program;
    const auto slot = std::ranges::find(program.uniforms, name, &gpu::UniformSlot::name);
    const bool used = slot != program.uniforms.end();
    // Compilers remove a uniform that does nothing, which is no mistake.
    const bool right = used ? fits(value, *slot) : has_word(program.text, name.substr(0, name.find_first_of("[.")));
    if (right || entry.warned.contains(name)) return;
    entry.warned.emplace(name);
    log::warning(entry.file.id().path(), ": the uniform '", name, "' ", used ? what_fits(*slot) : "is not declared",
                 "; ignoring its value");
}

} // namespace weft::detail
