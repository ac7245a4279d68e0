#include "shader_library.hpp"

#include "glsl.hpp"

#include <weft/core/log.hpp>

#include <array>
#include <bit>
#include <utility>

namespace weft::detail::draw3d {
namespace {

constexpr std::string_view without_shader = "drawing without it";

// A file goes into both stages, so what only fragments may use must at least compile among vertices.
constexpr std::string_view fragment_stand_ins = R"(
#define discard
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
)";

std::string define_if(bool wanted, std::string_view name) {
    return wanted ? concat("#define ", name, '\n') : "";
}

} // namespace

gpu::Shader& ShaderLibrary::prepare(const Pass& pass, const Recipe& recipe, const Variant& variant) {
    Key key{.recipe = std::bit_cast<std::uintptr_t>(&recipe), .variant = variant};
    key.shadow_pass = pass.kind == PassKind::Shadow;
    key.simple_shading = pass.simple_shading;
    const bool takes_light = !key.shadow_pass && (variant.lit || variant.file);
    key.shadows = takes_light && pass.has_shadows;
    // On a GPU an empty loop costs less than the pause to compile another variant when the first lamp comes in view.
    key.lamps = takes_light && (pass.has_lamps || !pass.simple_shading);

    gpu::Shader* shader = variant.file ? with_file(recipe, key) : nullptr;
    if (shader == nullptr) {
        key.variant.file = {};
        auto known = plain_.find(key);
        if (known == plain_.end())
            known = plain_.emplace(key, compile(recipe, key, {.name = std::string(recipe.name)}).value()).first;
        shader = &known->second;
    }
    shader->set("weft_to_clip", pass.to_clip);
    return *shader;
}

void ShaderLibrary::end_picture() {
    ++picture_;
    std::erase_if(files_, [&](const auto& file) {
        // One that is broken now stays, or its last good version would be lost and its error logged again.
        const Entry& entry = file.second;
        return picture_ - entry.last_used > pictures_kept_unused && !entry.broken;
    });
}

gpu::Shader* ShaderLibrary::with_file(const Recipe& recipe, const Key& key) {
    Entry& entry = files_[key.variant.file];
    if (!entry.contents.id() || entry.contents.unloaded()) {
        entry = {.contents = load_live_file(assets_, key.variant.file, without_shader)};
        // The file is small, and a frame without its shader would flash.
        entry.contents.wait();
    }
    entry.last_used = picture_;
    if (const std::uint32_t version = entry.contents.version(); std::exchange(entry.version, version) != version)
        reload(entry, recipe, key);
    if (!entry.good) return nullptr;

    const auto [known, is_new] = entry.programs.try_emplace(key);
    std::optional<gpu::Shader>& program = known->second;
    if (is_new) {
        if (Result<gpu::Shader> shader = compile(recipe, key, *entry.good))
            program = *std::move(shader);
        else if (!std::exchange(entry.broken, true))
            log::warning(shader.error().what(), "; ", without_shader);
    }
    return program ? &*program : nullptr;
}

void ShaderLibrary::reload(Entry& entry, const Recipe& recipe, Key key) {
    // A shadow pass calls too little of the file to try it.
    if (std::exchange(key.shadow_pass, false)) {
        key.shadows = true;
        key.lamps = !key.simple_shading;
    }
    Result<ShaderFile> file = read_shader_file(*entry.contents.get());
    Result<gpu::Shader> shader = file ? compile(recipe, key, *file) : file.error();
    entry.broken = !shader;
    if (!shader) {
        log::warning(shader.error().what(), "; ", entry.good ? "keeping the last good version" : without_shader);
        return;
    }
    entry.good = *std::move(file);
    entry.programs.clear();
    entry.programs.emplace(key, *std::move(shader));
}

Result<gpu::Shader> ShaderLibrary::compile(const Recipe& recipe, const Key& key, const ShaderFile& file) const {
    const Cover cover = key.variant.cover;
    const bool needs_surface = !key.shadow_pass || cover == Cover::Cutout || file.discards;
    std::string shared =
        concat(define_if(key.shadow_pass, "SHADOW_PASS"), define_if(key.simple_shading, "SIMPLE_SHADING"),
               define_if(key.lamps, "WEFT_LAMPS"), define_if(needs_surface, "WEFT_SURFACE"),
               define_if(!key.variant.lit, "WEFT_UNLIT"), define_if(cover == Cover::Cutout, "WEFT_CUTOUT"),
               define_if(cover == Cover::Blended, "WEFT_BLENDED"), define_if(cover == Cover::Additive, "WEFT_ADDITIVE"),
               define_if(file.has_displace, "WEFT_DISPLACE_HOOK"), define_if(file.has_surface, "WEFT_SURFACE_HOOK"),
               define_if(file.has_finish, "WEFT_FINISH_HOOK"));
    for (std::size_t bit = 0; bit < recipe.options.size(); ++bit)
        shared += define_if(((key.variant.options >> bit) & 1U) != 0, recipe.options[bit]);
    shared += concat(glsl::common, glsl::sky, glsl::lighting);

    const std::string vertex =
        concat("#define VERTEX_STAGE\n", shared, glsl::vertex_library, recipe.vertex, fragment_stand_ins);
    const std::string fragment =
        concat(define_if(key.shadows, "WEFT_SHADOWS"), shared, glsl::fragment_library, recipe.fragment);
    std::vector<const char*> samplers{"weft_shadow_map"};
    samplers.insert(samplers.end(), recipe.samplers.begin(), recipe.samplers.end());
    constexpr std::array blocks{"weft_Frame"};
    return gpu::Shader::compile(device_, {.name = file.name,
                                          .vertex = file.has_displace ? std::string_view(file.glsl) : "",
                                          .fragment = file.glsl,
                                          .samplers = samplers,
                                          .fragment_prelude = fragment,
                                          .vertex_prelude = vertex,
                                          .blocks = blocks});
}

} // namespace weft::detail::draw3d
