#include "quad_batch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::uint32_t indices_per_quad = 6;

static_assert(std::endian::native == std::endian::little, "the shader takes a colour's red from the low byte");

} // namespace

QuadBatch::QuadBatch(const gpu::Device& device, gpu::Shader shader)
    : device_(device), mesh_(device, 0, {}), quads_(device, gpu::Format::Rgba32Uint),
      forms_(device, gpu::Format::Rgba32Float) {
    shaders_[static_cast<std::size_t>(Repertoire::Shapes)] = std::move(shader);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < quads_per_instance * 4; first += 4)
        for (const std::uint32_t corner : {0U, 1U, 3U, 0U, 3U, 2U}) indices.push_back(first + corner);
    mesh_.set_indices(indices);
}

void QuadBatch::begin(const gpu::Target* target, gpu::Region viewport) {
    target_ = target;
    viewport_ = viewport;
    view_ = {{}, to_vec2(viewport.size)};
    restart({.state = {.clip = {{}, viewport.size}}});
}

void QuadBatch::set_shaders(ShaderCache& cache, const EffectList& effects) {
    shader_cache_ = &cache;
    effects_ = &effects;
}

void QuadBatch::restart(const Run& run) {
    quads_.clear();
    forms_.clear();
    runs_.assign(1, run);
    ++generation_;
}

void QuadBatch::set_state(const QuadState& state) {
    if (state == runs_.back().state) return;
    view_ = {to_vec2(state.clip.position), to_vec2(state.clip.size)};
    if (runs_.back().first == quads_.size()) runs_.pop_back();
    if (runs_.empty() || state != runs_.back().state) runs_.push_back({.state = state, .first = quads_.size()});
}

void QuadBatch::switch_to(const gpu::Texture* texture) {
    if (runs_.back().texture == nullptr || runs_.back().first == quads_.size())
        runs_.back().texture = texture;
    else
        runs_.push_back({.state = runs_.back().state, .texture = texture, .first = quads_.size()});
}

Rect QuadBatch::waiting_bounds() const {
    Vec2 low = view_.bottom_right();
    Vec2 high = view_.position;
    for (std::size_t i = 0; i < quads_.size(); ++i) {
        const Vec4 sides = forms_[static_cast<std::size_t>(quads_[i].form) >> 4U];
        const Vec2 middle = quads_[i].origin + Vec2{sides.x + sides.z, sides.y + sides.w} / 2;
        const Vec2 reach = Vec2{math::abs(sides.x) + math::abs(sides.z), math::abs(sides.y) + math::abs(sides.w)} / 2;
        low = {std::min(low.x, middle.x - reach.x), std::min(low.y, middle.y - reach.y)};
        high = {std::max(high.x, middle.x + reach.x), std::max(high.y, middle.y + reach.y)};
    }
    return {view_.clamp(low), view_.clamp(high) - view_.clamp(low)};
}

ReadyShader QuadBatch::shader_for(const Run& run) {
    if (run.state.shader != 0) {
        const ShaderUse& use = effects_->shaders[run.state.shader - 1];
        if (const ReadyShader ready = shader_cache_->prepare(*effects_, use, ShaderRole::Calls); ready.shader)
            return ready;
    }
    std::optional<gpu::Shader>& shader = shaders_[static_cast<std::size_t>(run.repertoire)];
    return {shader ? &*shader : &shader.emplace(compile_quad_shader(device_, run.repertoire).value())};
}

void QuadBatch::flush() {
    if (quads_.size() == 0) return;
    std::array<const gpu::Texture*, quad_samplers.size() + most_shader_images> textures{nullptr, &quads_.upload(),
                                                                                        &forms_.upload()};

    const std::uint64_t calls_before = device_.draw_calls();
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Run& run = runs_[i];
        const std::size_t end = i + 1 < runs_.size() ? runs_[i + 1].first : quads_.size();
        if (end == run.first) continue;
        const ReadyShader ready = shader_for(run);
        gpu::Shader& shader = *ready.shader;
        std::ranges::copy(ready.images, textures.begin() + quad_samplers.size());
        shader.set("to_clip", Vec2{2, target_ == nullptr ? -2.0F : 2.0F} / to_vec2(viewport_.size));
        if (run.texture != nullptr) shader.set("texel_size", Vec2{1, 1} / to_vec2(run.texture->size()));
        shader.set("first_and_last", Vec2{static_cast<float>(run.first), static_cast<float>(end - 1)});
        textures[0] = run.texture;
        const auto count = static_cast<std::uint32_t>(end - run.first);
        device_.draw(shader, mesh_,
                     {.target = target_,
                      .viewport = viewport_,
                      .clip = gpu::Region{viewport_.position + run.state.clip.position, run.state.clip.size},
                      .blend = run.state.blend,
                      .textures = std::span(textures).first(quad_samplers.size() + ready.images.size()),
                      .index_count = std::min(count, quads_per_instance) * indices_per_quad,
                      .instance_count = (count + quads_per_instance - 1) / quads_per_instance});
    }
    stats_.draw_calls += device_.draw_calls() - calls_before;
    stats_.quads += quads_.size();
    restart({.state = runs_.back().state});
}

RenderStats QuadBatch::take_stats() {
    return std::exchange(stats_, {});
}

} // namespace weft::detail
