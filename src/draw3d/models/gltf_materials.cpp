#include "gltf_materials.hpp"

#include "../space.hpp"

#include <algorithm>

namespace weft::detail::draw3d {
namespace {

using tinygltf::Value;

constexpr std::size_t max_model_pixels = std::size_t{1} << 29U;

const Value& member(const Value& object, const std::string& key) {
    static const Value none;
    return object.Has(key) ? object.Get(key) : none;
}

const Value& extension_of(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const Value none;
    const auto found = extensions.find(name);
    return found == extensions.end() ? none : found->second;
}

float number_or(const Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(std::clamp(value.GetNumberAsDouble(), -1e9, 1e9)) : fallback;
}

int index_or(const Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

Vec4 numbers_or(const Value& list, float fallback) {
    const auto at = [&](int index) {
        return static_cast<std::size_t>(index) < list.ArrayLen() ? number_or(list.Get(index), fallback) : fallback;
    };
    return {at(0), at(1), at(2), at(3)};
}

float share_of(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

Color color_of(const std::vector<double>& channels, float fallback) {
    const auto at = [&](std::size_t index) { return index < channels.size() ? share_of(channels[index]) : fallback; };
    return encode_color({at(0), at(1), at(2), channels.size() > 3 ? at(3) : 1});
}

gpu::Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return gpu::Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? gpu::Wrap::Mirror : gpu::Wrap::Repeat;
}

} // namespace

Color encode_color(Vec4 linear) {
    return srgb_of({linear.x, linear.y, linear.z}, linear.w);
}

const GltfMaterials::Use& GltfMaterials::use(int material, GltfPlace user) {
    const auto [found, added] = uses_.try_emplace(material, Use{model_->parts.size()});
    if (!added) return found->second;
    ModelPart& part = model_->parts.emplace_back();
    if (material >= 0) {
        const GltfPlace place{"materials", material};
        read(file_->entry(file_->model().materials, place, user), place, part, found->second);
    } else {
        part.material.roughness = 1;
        part.material.metalness = 1;
    }
    return found->second;
}

void GltfMaterials::read(const tinygltf::Material& source, GltfPlace place, ModelPart& part, Use& use) {
    bool mapped = false;
    const auto map = [&](int index, int uv_set, const Value& transform) -> std::optional<ModelTexture> {
        if (index < 0) return std::nullopt;
        if (!std::exchange(mapped, true)) {
            const Vec4 offset = numbers_or(member(transform, "offset"), 0);
            const Vec4 scale = numbers_or(member(transform, "scale"), 1);
            use.uv_set = index_or(member(transform, "texCoord"), uv_set);
            use.uv_transform = Affine2::from_parts({offset.x, offset.y}, -number_or(member(transform, "rotation"), 0),
                                                   {scale.x, scale.y});
        }
        return texture(index, place);
    };
    const auto map_info = [&](const auto& info) {
        return map(info.index, info.texCoord, extension_of(info.extensions, "KHR_texture_transform"));
    };

    Material& material = part.material;
    const tinygltf::PbrMetallicRoughness& metal = source.pbrMetallicRoughness;
    const Value& glossy = extension_of(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject() && metal.baseColorTexture.index < 0) {
        const Value& info = member(glossy, "diffuseTexture");
        material.color = encode_color(numbers_or(member(glossy, "diffuseFactor"), 1));
        material.roughness = std::clamp(1 - number_or(member(glossy, "glossinessFactor"), 1), 0.3F, 1.0F);
        part.color_texture = map(index_or(member(info, "index"), -1), index_or(member(info, "texCoord"), 0),
                                 member(member(info, "extensions"), "KHR_texture_transform"));
    } else {
        material.color = color_of(metal.baseColorFactor, 1);
        material.roughness = share_of(metal.roughnessFactor);
        material.metalness = share_of(metal.metallicFactor);
        part.color_texture = map_info(metal.baseColorTexture);
        part.finish_texture = map_info(metal.metallicRoughnessTexture);
    }
    part.glow_texture = map_info(source.emissiveTexture);
    part.normal_texture = map_info(source.normalTexture);

    material.glow = color_of(source.emissiveFactor, 0);
    material.glow_strength =
        number_or(member(extension_of(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1);
    material.lit = !source.extensions.contains("KHR_materials_unlit");
    material.double_sided = source.doubleSided;
    part.cutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
    if (source.alphaMode == "MASK")
        material.transparency = Transparency::Cutout;
    else if (source.alphaMode == "BLEND")
        material.transparency = Transparency::Blended;
    else
        material.color.a = 255;
}

ModelTexture GltfMaterials::texture(int index, GltfPlace user) {
    const GltfPlace place{"textures", index};
    const tinygltf::Texture& source = file_->entry(file_->model().textures, place, user);
    if (source.source < 0) file_->fail(place, "has no PNG or JPEG image");
    const auto [image, added] = images_.try_emplace(source.source, model_->images.size());
    if (added) pixels_ += model_->images.emplace_back(file_->image(source.source, place)).pixels().size();
    if (pixels_ > max_model_pixels)
        file_->fail(place, concat("brings the images to more than ", max_model_pixels, " pixels"));
    if (source.sampler < 0) return {image->second};

    const tinygltf::Sampler& sampler = file_->entry(file_->model().samplers, {"samplers", source.sampler}, place);
    return {image->second,
            sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? ImageFilter::Nearest : ImageFilter::Linear,
            wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)};
}

} // namespace weft::detail::draw3d
