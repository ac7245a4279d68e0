#include "model_cache.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <cstddef>

namespace weft::detail::draw3d {
namespace {

Box bounds_of(std::span<const Vertex3> vertices) {
    Vec3 low{math::infinity, math::infinity, math::infinity};
    Vec3 high = -low;
    for (const Vertex3& vertex : vertices) {
        const Vec3 at = vertex.position;
        if (!is_finite(at)) continue;
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    return {(low + high) / 2, (high - low) / 2};
}

gpu::Mesh mesh_of(const gpu::Device& device, const ModelPart& part) {
    using Type = gpu::AttributeType;
    constexpr std::array<gpu::Attribute, 4> of_vertex{{{Type::Vec3, offsetof(Vertex3, position)},
                                                       {Type::Vec3, offsetof(Vertex3, normal)},
                                                       {Type::Vec2, offsetof(Vertex3, uv)},
                                                       {Type::Color, offsetof(Vertex3, color)}}};
    std::array<gpu::Attribute, sizeof(MeshInstance) / sizeof(Vec4)> of_instance;
    for (std::size_t index = 0; index < of_instance.size(); ++index)
        of_instance[index] = {Type::Vec4, index * sizeof(Vec4)};
    gpu::Mesh mesh(
        device, sizeof(Vertex3), of_vertex,
        {.usage = gpu::Usage::Static, .instance_size = sizeof(MeshInstance), .instance_attributes = of_instance});
    mesh.set_vertices(std::as_bytes(std::span(part.vertices)));
    mesh.set_indices(part.indices);
    return mesh;
}

} // namespace

LoadedModel* ModelCache::get(const Mesh& mesh, const Calls& calls, bool wait) {
    if (!mesh.model) {
        // A damaged save may hold any number.
        const Primitive shape = mesh.primitive > Primitive::Torus ? Primitive::Cube : mesh.primitive;
        LoadedModel& loaded = primitives_[shape];
        if (!loaded.source) {
            loaded = upload(std::make_shared<const Model>(make_model(shape)));
            loaded.closed = shape != Primitive::Plane;
        }
        return &loaded;
    }

    // A file may reload at any moment, so it is asked for only once a picture.
    LoadedModel& loaded = models_[mesh.model];
    if (loaded.last_used != picture_) {
        const auto given = calls.models.find(mesh.model);
        std::shared_ptr<const Model> source =
            given != calls.models.end() ? given->second : files_.get(mesh.model, wait);
        if (source != loaded.source) loaded = source ? upload(std::move(source)) : LoadedModel{};
        loaded.name = mesh.model;
        loaded.last_used = picture_;
    }
    if (loaded.source) return &loaded;
    if (!files_.failed(mesh.model)) return nullptr;
    if (!placeholder_) {
        placeholder_ = upload(std::make_shared<const Model>(make_model(Primitive::Cube)));
        placeholder_->placeholder = true;
    }
    return &*placeholder_;
}

const gpu::Texture* ModelCache::texture(LoadedModel& model, const ModelTexture& texture, Sampling sampling) {
    sampling.filter = texture.filter;
    sampling.wrap_u = texture.wrap_u;
    sampling.wrap_v = texture.wrap_v;
    const auto [known, is_new] = model.textures.try_emplace({texture.image, sampling});
    std::optional<gpu::Texture>& held = known->second;
    if (is_new) {
        const std::string name = concat(model.name.path(), ": image ", texture.image);
        if (Result<gpu::Texture> made = make_texture(device_, model.source->images.at(texture.image), sampling, name))
            held = *std::move(made);
        else
            log::warning(made.error().what(), "; drawing without it");
    }
    return held ? &*held : nullptr;
}

void ModelCache::end_picture() {
    ++picture_;
    std::erase_if(models_, [&](const auto& model) {
        const bool unused = picture_ - model.second.last_used > pictures_kept_unused;
        if (unused) files_.forget(model.first);
        return unused;
    });
}

LoadedModel ModelCache::upload(std::shared_ptr<const Model> model) const {
    LoadedModel loaded{.source = std::move(model)};
    for (const ModelPart& part : loaded.source->parts)
        if (!part.indices.empty()) loaded.parts.push_back({&part, mesh_of(device_, part), bounds_of(part.vertices)});
    return loaded;
}

} // namespace weft::detail::draw3d
